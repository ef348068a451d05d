#!/bin/sh
# Starts as root with four capabilities, and runs its arguments as an ordinary user with none.
#
# A sandbox can mount a /proc only where a whole one is visible, and the runtime masks parts of it.
# Kubernetes lifts that only in a user namespace, where the chips' group would not be mapped.
set -eu
mount -t proc -o nosuid,nodev,noexec proc /proc
exec setpriv --reuid=10001 --regid=10001 --groups="$(stat -c %g "$DEVICE_NODE")" \
    --inh-caps=-all --bounding-set=-all --no-new-privs "$@"
