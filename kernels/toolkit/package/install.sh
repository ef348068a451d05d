#!/bin/sh
# Installs an operator package for the CPU model. A tar archive follows this script's last line.
set -e
vendor=@VENDOR@
target=

usage() {
    echo "usage: $0 [--quiet] [--install-path=FOLDER]" >&2
    echo "Without --install-path, source the toolkit's set_env.sh first." >&2
    echo "不指定 --install-path 时，请先 source 工具包的 set_env.sh。" >&2
    exit 2
}

while [ $# -gt 0 ]; do
    case $1 in
    --install-path=?*) target=${1#*=} ;;
    --install-path) [ $# -gt 1 ] || usage; shift; target=$1 ;;
    --quiet | --install | --force | --install-for-all) ;;
    *) usage ;;
    esac
    shift
done

folder=${target:-$ASCEND_OPP_PATH}
[ -n "$folder" ] || usage
mkdir -p -- "$folder"
LC_ALL=C sed '1,/^exit 0$/d' "$0" | tar --no-same-owner --no-overwrite-dir -xf - -C "$folder"

if [ -n "$target" ]; then
    echo "source $folder/vendors/$vendor/bin/set_env.bash"
fi
echo SUCCESS
exit 0
