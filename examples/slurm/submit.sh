#!/bin/sh
# Plays an experiment as a Slurm job array, and merges the shards once all have succeeded.
#
#     submit.sh FILE SHARDS OUT [flags for urlab run...]
#     submit.sh study.toml 32 output/study --games 10M
#
# FILE and OUT must be on a file system that all nodes share. Set URLAB if `urlab` is not on the
# PATH. If tasks fail or run out of time, submit again, without --fresh: each shard goes on from
# its checkpoint.
set -eu
if [ $# -lt 3 ]; then
    echo "usage: $0 FILE SHARDS OUT [flags for urlab run...]" >&2
    exit 2
fi
file=$1 shards=$2 out=$3
shift 3
here=$(dirname "$0")
export URLAB="${URLAB:-urlab}"

# Some flags are for the merge job too. A task takes its threads from Slurm unless they are given.
merge_flags= previous= may_start_programs=
for flag; do
    shift
    case $previous in --threads) export URLAB_THREADS="$flag" previous=; continue ;; esac
    previous=$flag
    case $flag in
        --threads) continue ;;
        --threads=*) export URLAB_THREADS="${flag#*=}"; continue ;;
        --allow-mixed-programs | --json) merge_flags="$merge_flags $flag"; continue ;;
        --force | --quiet | -q) merge_flags="$merge_flags $flag" ;;
        --allow-external) may_start_programs=yes ;;
    esac
    set -- "$@" "$flag"
done

# A mistake should show now, and not after a wait in the queue.
plan=$("$URLAB" run "$file" --dry-run --json --shard "1/$shards" --threads "${URLAB_THREADS:-1}" "$@")
case $may_start_programs:$plan in
    :*'"programs": [
'*)
        echo "$file starts external programs; if you trust it, add --allow-external" >&2
        exit 2 ;;
esac

# On a federation of clusters, sbatch prints "job;cluster".
array=$(sbatch --parsable --export=ALL --array="1-$shards" \
    "$here/shard.sbatch" "$file" "$shards" "$out" "$@")
array=${array%%;*}
merge=$(sbatch --parsable --export=ALL --dependency="afterok:$array" --kill-on-invalid-dep=yes \
    "$here/merge.sbatch" "$shards" "$out" $merge_flags)
echo "Job $array plays $shards shards, and job ${merge%%;*} then merges them into $out."
