#!/bin/bash
# Runs as process 1 of new namespaces, in a folder whose `root` holds a system, and boots that.
set -euo pipefail

mount --bind root root
cd root
mount -t proc proc proc
# A read-only /sys tells systemd that it has no devices to look after.
mount -t sysfs -o ro sysfs sys
mount -t cgroup2 cgroup2 sys/fs/cgroup
mount -t tmpfs -o mode=755 tmpfs dev
for device in null zero full random urandom tty; do
    touch "dev/$device"
    mount --bind "/dev/$device" "dev/$device"
done
mkdir dev/pts
mount -t devpts -o newinstance,ptmxmode=666,gid=5 devpts dev/pts
ln -s pts/ptmx dev/ptmx

pivot_root . .
PATH=/usr/bin:/bin
umount --lazy .
mount --make-rshared /
exec env -i container=other /lib/systemd/systemd
