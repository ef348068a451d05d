#!/usr/bin/env bash
# npupool-slurm: watches a pool's queue, and asks Slurm for as many workers as it calls for.
# It only ever submits. Workers leave by themselves, so it keeps no state and may be restarted.
set -euo pipefail

usage() {
    cat <<'END'
Usage: npupool-slurm --server URL --token-file FILE [OPTION...] [-- NPU-WORKER OPTION...]

Submits npupool workers to Slurm while jobs wait. Each takes one chip.

  --server URL          The pool's address, as the compute nodes reach it
  --token-file FILE     A copy of worker.token that the compute nodes can read
  --ca-file FILE        Trust this certificate authority for an https server
  --backend npu|cpu     What the workers offer (npu)
  --soc NAME            Their chip, as in Ascend910B3. Jobs for others bring up no worker. (any)
  --max-workers N       Pending and running together (4)
  --jobs-per-worker N   Ask for one worker for each N unfinished jobs (4)
  --idle-seconds N      A worker leaves after this long without a job (120)
  --minutes N           The length of a worker's allocation (240)
  --drain-seconds N     A worker takes no job this close to its allocation's end (900)
  --poll-seconds N      How often to look at the queue (10)
  --sbatch OPTION       Pass this on to sbatch, as in --sbatch=--partition=npu. May be repeated.
END
}

refuse() {
    echo "npupool-slurm: $1 See npupool-slurm --help." >&2
    exit 2
}

declare -A settings=(
    [server]='' [token-file]='' [ca-file]='' [backend]=npu [soc]=any [max-workers]=4
    [jobs-per-worker]=4 [idle-seconds]=120 [minutes]=240 [drain-seconds]=900 [poll-seconds]=10
)
sbatch_options=()
worker_options=()
curl_options=(--silent --show-error --fail --max-time 30)

read_options() {
    local parsed
    parsed=$(getopt --name npupool-slurm --options h \
        --longoptions "$(printf '%s:,' "${!settings[@]}")sbatch:,help" -- "$@") || exit 2
    eval "set -- $parsed"
    while [ "$1" != -- ]; do
        case $1 in
        -h | --help) usage && exit ;;
        --sbatch) sbatch_options+=("$2") ;;
        *) settings[${1#--}]=$2 ;;
        esac
        shift 2
    done
    worker_options=("${@:2}")
}

check_settings() {
    local name
    [ "${settings[server]}" ] || refuse "--server is needed."
    [ -r "${settings[token-file]}" ] || refuse "--token-file must name a file that can be read."
    [[ ${settings[backend]} =~ ^(npu|cpu)$ ]] || refuse "--backend is npu or cpu."
    for name in max-workers jobs-per-worker idle-seconds minutes drain-seconds poll-seconds; do
        [[ ${settings[$name]} =~ ^[1-9][0-9]{0,5}$ ]] || refuse "--$name takes a number from 1."
    done
    # Slurm may send the signal to drain up to a minute early.
    local minutes=${settings[minutes]}
    [ "${settings[drain-seconds]}" -lt $((60 * (minutes - 1))) ] ||
        refuse "--minutes must be over a minute longer than --drain-seconds."
    command -v sbatch >/dev/null || refuse "Slurm's sbatch is not on PATH."
}

complete_options() {
    worker_options+=(--server "${settings[server]}" --idle-exit "${settings[idle-seconds]}"
        --token-file "$(realpath "${settings[token-file]}")")
    if [ "${settings[ca-file]}" ]; then
        worker_options+=(--ca-file "$(realpath "${settings[ca-file]}")")
        curl_options+=(--cacert "${settings[ca-file]}")
    fi
    [ "${settings[backend]}" = cpu ] || sbatch_options=(--gres=npu:1 "${sbatch_options[@]}")
}

# Adds up the series on standard input that a pattern matches, and fails if there is none.
add_up() {
    grep -iE "^npupool_$1" | awk '{ sum += $2 } END { print sum + 0 }'
}

count_workers() {
    squeue --me --noheader --name="$job_name" --format=%i "$@" | wc -l
}

submit_worker() {
    sbatch --job-name="$job_name" --nodes=1 --ntasks=1 --no-requeue \
        --time="${settings[minutes]}" --signal="B:USR1@${settings[drain-seconds]}" \
        --output="$job_name-%N.log" --open-mode=append "${sbatch_options[@]}" \
        "$prefix/share/npupool/slurm/worker.sh" "$prefix/bin/npu-worker" "${settings[backend]}" \
        "${worker_options[@]}"
}

top_up() {
    local backend=${settings[backend]} metrics unfinished startable workers pending wanted
    metrics=$(curl "${curl_options[@]}" "${settings[server]%/}/metrics") &&
        unfinished=$(add_up "jobs.*backend=\"($backend|any)\"" <<<"$metrics") &&
        workers=$(count_workers) && pending=$(count_workers --states=pending) || return
    startable=$(add_up "startable_jobs.*\"$backend\",soc=\"(Ascend)?${settings[soc]}\"" <<<"$metrics") ||
        refuse "The pool knows no chip ${settings[soc]} for --backend $backend."
    wanted=$(((unfinished + ${settings[jobs-per-worker]} - 1) / ${settings[jobs-per-worker]}))
    ((wanted <= ${settings[max-workers]})) || wanted=${settings[max-workers]}
    # A worker is submitted only for a job that it could start, and that no other is on its way to.
    for (( ; workers < wanted && pending < startable; workers++, pending++)); do
        submit_worker || return
    done
}

read_options "$@"
check_settings
complete_options
prefix=$(dirname "$(dirname "$(realpath "$0")")")
job_name=npupool-${settings[backend]}
[ "${settings[soc]}" = any ] || job_name+=-${settings[soc]}
while true; do
    top_up || echo "npupool-slurm: trying again in ${settings[poll-seconds]} s" >&2
    sleep "${settings[poll-seconds]}"
done
