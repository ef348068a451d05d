#!/bin/bash
set -euo pipefail

[[ $(stat -f -c %T /sys/fs/cgroup) == cgroup2fs ]]
uname -r
export NPUPOOL_BUILD=/check/build NPUPOOL_TEST_CGROUP=/sys/fs/cgroup/tests
mkdir "$NPUPOOL_TEST_CGROUP"
echo '+memory +pids' >"$NPUPOOL_TEST_CGROUP/cgroup.subtree_control"
python3 -m pytest -q tests/sandbox --ignore tests/sandbox/test_doctor.py
