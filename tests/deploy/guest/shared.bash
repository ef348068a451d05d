# shellcheck shell=bash
# What the scripts that run in the machine share.
set -euo pipefail
trap 'echo "failed: $BASH_COMMAND"; journalctl -q --no-pager -n 40 -u npud -u "npu-worker@*"' ERR

# Runs the rest as an ordinary user, in that user's home.
as_learner() {
    id learner &>/dev/null || useradd --create-home learner
    (cd ~learner && runuser -u learner -- env HOME="$PWD" "$@")
}

# Has that user follow guide.sh, with the folder $1 on PATH.
follow_guide_as_learner() {
    as_learner cp -r /check/SinhCustom .
    as_learner PATH="$1:/usr/bin:/bin" timeout 900 \
        bash -ec 'trap "kill %1; wait" EXIT; source /check/guide.sh'
}

# Grades SinhCustom on the services, and then looks at how they run.
check_services() {
    local npuctl=$1 group
    "$npuctl" submit /check/SinhCustom
    [[ $(stat -c %U "/proc/$(systemctl show -P MainPID npud)") == npupool ]]
    [[ $(stat -c %U "/proc/$(systemctl show -P MainPID npu-worker@cpu)") == npupool-worker ]]
    group=/sys/fs/cgroup$(systemctl show -P ControlGroup npu-worker@cpu)
    grep -w memory "$group"/npupool-sandbox.*/cgroup.subtree_control
    [[ $(systemctl show -P NRestarts npu-worker@cpu) == 0 ]]
    [[ $(systemctl show -P ActiveState npu-worker@npu) == inactive ]]

    # A job that takes too much memory ends, and its worker does not.
    "$npuctl" exec /check/SinhCustom --json -- python3 -c "x = b'x' * (3 << 30)" >/check/job || true
    grep -o 'memory_limit' /check/job
    [[ $(systemctl show -P NRestarts npu-worker@cpu) == 0 ]]

    # The groups that a killed worker leaves do not keep the next one from starting.
    systemctl kill --kill-who main --signal KILL npu-worker@cpu
    "$npuctl" submit /check/SinhCustom
    grep -w memory "$group"/npupool-sandbox.*/cgroup.subtree_control
    systemd-analyze security --no-pager npud.service npu-worker@cpu.service | grep Overall
}
