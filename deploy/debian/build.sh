#!/bin/bash
# `make deb`: has debhelper split an installed prefix into packages.
# Usage: build.sh BUILD_FOLDER OUTPUT_FOLDER
set -euo pipefail
umask 022

here=$(dirname "$0")
output=$2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

"$here/../install.sh" "$1" "$work/source/prefix"
cp -r "$here" "$work/source/debian"
# Each commit's packages are an upgrade of the last one's.
moment=$(git -C "$here" log -1 --format=@%ct 2>/dev/null || echo now)
cat >"$work/source/debian/changelog" <<EOF
npupool (0~$(date -u -d "$moment" +%Y%m%d.%H%M%S)) unstable; urgency=medium

  * Built by make deb.

 -- $(sed -n 's/^Maintainer: //p' "$here/control")  $(date -R -d "$moment")
EOF
(cd "$work/source" && env -u MAKEFLAGS debian/rules binary >"$work/log" 2>&1) ||
    { cat "$work/log" >&2 && exit 1; }

mkdir -p "$output"
rm -f "$output"/npupool-*.deb
mv "$work"/*.deb "$output"
ls "$output"/npupool-*.deb
