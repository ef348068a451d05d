#!/usr/bin/env bash
# Installs whatever is missing from the named groups of packages.txt.
set -euo pipefail

mapfile -t wanted < <(for group in "$@"; do
    awk -v group="$group" '$1 == group { print $2 }' "$(dirname "$0")/packages.txt"
done | sort -u)

if ! command -v dpkg-query >/dev/null; then
    echo "This system has no apt. Make sure that it has the equivalents of: ${wanted[*]}" >&2
    exit 0
fi

# A package also counts as installed if another provides it, as other builds of Node.js do npm.
mapfile -t missing < <(printf '%s\n' "${wanted[@]}" | grep -vxFf <(
    dpkg-query --show --showformat='${db:Status-Status} ${Package} ${Provides}\n' |
        awk -F '[ ,]+' '$1 == "installed" { for (i = 2; i <= NF; i++) print $i }'
))
[ "${#missing[@]}" -gt 0 ] || exit 0

echo "Installing ${missing[*]}"
as_root=()
[ "$(id -u)" -eq 0 ] || as_root=(sudo)
"${as_root[@]}" apt-get update -qq
"${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
