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

# A mistake in the file should show now, and not after a wait in the queue.
"$URLAB" run "$file" --dry-run --shard "1/$shards" "$@" >/dev/null

# On a federation of clusters, sbatch prints "job;cluster".
array=$(sbatch --parsable --array="1-$shards" "$here/shard.sbatch" "$file" "$shards" "$out" "$@")
array=${array%%;*}
merge=$(sbatch --parsable --dependency="afterok:$array" --kill-on-invalid-dep=yes \
    "$here/merge.sbatch" "$shards" "$out")
echo "Job $array plays $shards shards, and job ${merge%%;*} then merges them into $out."
