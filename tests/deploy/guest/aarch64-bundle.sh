#!/bin/bash
# An ordinary user follows guide.sh with the bundle in /opt/npupool.
set -euo pipefail

uname -rm
[[ $(uname -m) == aarch64 && ! $(type -P g++ python3 bwrap) ]]
# Debian 11's kernel leaves this to the system's settings.
echo 1 >/proc/sys/kernel/unprivileged_userns_clone
chown -R 1000:1000 /opt/npupool /check
as_user=(setpriv --reuid 1000 --regid 1000 --clear-groups env HOME=/check)
"${as_user[@]}" /opt/npupool/bin/npupool-setup headers
"${as_user[@]}" bash guide.sh
