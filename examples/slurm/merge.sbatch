#!/bin/sh
# The job that submit.sh starts after the array. Fit the next lines to your cluster.
#SBATCH --job-name=urlab-merge
#SBATCH --cpus-per-task=1
#SBATCH --mem=2G
#SBATCH --time=1:00:00
#SBATCH --output=urlab-%j.log
set -eu
shards=$1 out=$2
shift 2

exec "$URLAB" merge "$out"/shard-*-of-"$shards" --out "$out" \
    --threads "${URLAB_THREADS:-${SLURM_CPUS_PER_TASK:-1}}" "$@"
