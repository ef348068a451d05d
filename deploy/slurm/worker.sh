#!/usr/bin/env bash
# The batch script that npupool-slurm submits: worker.sh NPU-WORKER BACKEND OPTION...
set -euo pipefail

program=$1
backend=$2
shift 2

# Slurm numbers a node's devices from 0, in the order of its gres.conf, and gives a job only those
# numbers. slurmd prints the files as it reads them.
list_given_chips() {
    local indexes index ranges files
    indexes=$(scontrol --details show job "$SLURM_JOB_ID" |
        sed -nE 's/.* GRES=(.*,)?npu[^(,]*\(IDX:([-,0-9]+)\).*/\2/p')
    ranges=$(PATH=$PATH:/usr/sbin slurmd -G -N "$SLURMD_NODENAME" 2>&1 |
        sed -nE 's/.*Gres Name=npu .* File=(\S+).*/\1/p' | paste -sd,)
    [ "$indexes" ] && [ "$ranges" ] || return
    mapfile -t files < <(scontrol show hostnames "$ranges")
    for index in $(scontrol show hostnames "[$indexes]"); do
        [[ ${files[index]-} =~ /davinci([0-9]+)$ ]] || return
        echo "${BASH_REMATCH[1]}"
    done
}

# A name is used again by the next worker in its place, so the pool's list does not grow.
options=(--backend "$backend" --stop-on-sigcont --name "slurm-$SLURMD_NODENAME-cpu")
if [ "$backend" = npu ]; then
    if ! chips=$(list_given_chips | paste -sd,) || [ -z "$chips" ]; then
        echo "Cannot tell which chip Slurm gave job $SLURM_JOB_ID. \`slurmd -G\` must list" \
            "npu with File=/dev/davinciN on $SLURMD_NODENAME." >&2
        exit 1
    fi
    options+=(--chips "$chips" --name "slurm-$SLURMD_NODENAME-npu$chips")
fi

# This shell stays, because the warning of the allocation's end may also begin with a SIGCONT, and
# that one goes to the shell alone. It passes on a SIGTERM, which lets the worker finish its jobs.
"$program" "$@" "${options[@]}" &
worker=$!
trap 'kill -TERM "$worker"' USR1 TERM
while kill -0 "$worker" 2>/dev/null; do
    wait "$worker" && status=0 || status=$?
done
exit "${status-1}"
