#!/bin/bash
# Process 1 of a machine that has no systemd. It does what check.service does.
export PATH=/usr/bin:/bin HOME=/root LANG=C.UTF-8
busybox mount -t proc proc /proc
busybox mount -t devtmpfs devtmpfs /dev
busybox ip link set lo up
cd /check && bash run.sh </dev/null && echo "result: success"
busybox poweroff -f
