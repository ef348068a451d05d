#!/bin/bash
# What only a kernel with cgroup v2's controllers can show of the services.
set -euo pipefail
trap 'echo "failed: $BASH_COMMAND"; journalctl -q --no-pager -n 40 -u npud -u "npu-worker@*"' ERR

worker() {
    systemctl show --property="$1" --value npu-worker@cpu
}

uname -r
npuctl login http://127.0.0.1:8080 </var/lib/npupool/admin.token
npuctl submit SinhCustom
group=/sys/fs/cgroup$(worker ControlGroup)
grep -w memory "$group"/npupool-sandbox.*/cgroup.subtree_control

echo "The kernel ends a job that takes too much memory, and its worker stays."
take='import mmap; mmap.mmap(-1, 9 << 29, flags=mmap.MAP_PRIVATE | mmap.MAP_POPULATE)'
npuctl exec SinhCustom --json --time-limit 300 -- python3 -c "$take" >job.json || true
grep -o memory_limit job.json
grep '^oom_kill [1-9]' "$group/memory.events"
[[ $(worker NRestarts) == 0 ]]

echo "The groups that a killed worker leaves do not keep the next one from having its own."
systemctl kill --kill-who main --signal KILL npu-worker@cpu
npuctl exec SinhCustom -- true
[[ $(worker NRestarts) == 1 ]]
grep -w memory "$group"/npupool-sandbox.*/cgroup.subtree_control
