#!/bin/sh
# One task of the array that submit.sh starts. Fit the next lines to your cluster.
#SBATCH --job-name=urlab-shard
#SBATCH --cpus-per-task=1
#SBATCH --mem=2G
#SBATCH --time=24:00:00
#SBATCH --requeue
#SBATCH --output=urlab-%A-%a.log
set -eu
file=$1 shards=$2 out=$3
shift 3

# A task that Slurm starts again goes on from its checkpoint, which --fresh would throw away.
if [ "${SLURM_RESTART_COUNT:-0}" -gt 0 ]; then
    for flag; do
        shift
        [ "$flag" = --fresh ] || set -- "$@" "$flag"
    done
fi

# With exec, Slurm's SIGTERM at the time limit reaches urlab, which then saves its games.
exec "$URLAB" run "$file" --shard "$SLURM_ARRAY_TASK_ID/$shards" --out "$out" \
    --threads "${URLAB_THREADS:-${SLURM_CPUS_PER_TASK:-1}}" "$@"
