#!/usr/bin/env bash
# One run for each seed, each with a private Ray on its own node:
#   sbatch deploy/slurm-array.sh [PRESET | FILE.toml] [GENERATIONS]
# Submit the same line again to continue the runs that ran out of time. Finished ones end at once.
#SBATCH --job-name=aalbot
#SBATCH --array=1-10
#SBATCH --nodes=1
#SBATCH --ntasks=1
#SBATCH --cpus-per-task=4
#SBATCH --mem-per-cpu=1500M
#SBATCH --time=04:00:00
#SBATCH --requeue
#SBATCH --open-mode=append
#SBATCH --signal=B:TERM@60
set -euo pipefail

config=${1:-movement}
generations=${2:-2000}

# With exec, the SIGTERM that comes a minute before the time limit reaches Aalbot, which saves the run.
exec aalbot evolve "$config" \
    --out "runs/$(basename "$config" .toml)-seed-$SLURM_ARRAY_TASK_ID" --resume-if-exists \
    --seed "$SLURM_ARRAY_TASK_ID" --generations "$generations" \
    --demes "$SLURM_CPUS_PER_TASK" --cores "$SLURM_CPUS_PER_TASK"
