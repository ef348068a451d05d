#!/bin/bash
# `make run`: starts a pool with a CPU-model worker, grades the sample, and serves until Ctrl-C.
# Usage: deploy/demo.sh BUILD_FOLDER [PORT]
set -euo pipefail

build=${1:?usage: deploy/demo.sh BUILD_FOLDER [PORT]}
preferred_port=${2:-8080}
sources=$(dirname "$0")/..
data=$build/demo/data
sample=$build/demo/SinhCustom.tar
server=

# Prints the English or the Chinese text, by the rule that npuctl follows.
say() {
    case ${LANGUAGE:-${LC_ALL:-${LC_MESSAGES:-${LANG:-}}}} in
    zh*) printf '%s\n' "$2" ;;
    *) printf '%s\n' "$1" ;;
    esac
}

# Sets `server` and `url`. Fails if npud ends before it listens.
start_server() {
    exec 3< <(NPUPOOL_LOG_LEVEL=warning \
        exec "$build/bin/npud" --data "$data" --listen "127.0.0.1:$1" --local-workers 2)
    server=$!
    read -r _ _ url <&3
}

stop_server() {
    if [[ $server ]] && kill "$server" 2>/dev/null; then
        wait "$server" || true
    fi
}

as_admin() {
    NPUCTL_SERVER=$url NPUCTL_TOKEN=$(<"$data/admin.token") "$build/bin/npuctl" "$@"
}

trap stop_server EXIT
trap 'exit 0' INT TERM

mkdir -p "$build/demo"
tar --create --file "$sample" --directory "$sources/kernels/problems/sinh" \
    --transform 's/^solution/SinhCustom/' solution

if ! start_server "$preferred_port"; then
    say "Trying a free port in place of $preferred_port." "改用空闲端口代替 $preferred_port。"
    start_server 0
fi

echo "\$ npuctl submit $sample"
if ! as_admin submit "$sample"; then
    say "The sample was not accepted. $build/bin/npu-worker doctor checks this machine." \
        "示例未能通过。可运行 $build/bin/npu-worker doctor 检查本机。" >&2
    exit 1
fi

echo
say "The pool is at $url. To sign in from another terminal:" \
    "资源池地址为 $url。在另一个终端中登录："
echo "  $build/bin/npuctl login $url --token-file $data/admin.token"
if [[ $(as_admin quota --json) =~ \"has_password\":[[:space:]]*true ]]; then
    say "In a browser, open that address and sign in as admin." "使用浏览器时，请打开该地址，以 admin 登录。"
else
    say "In a browser, open this link and choose a password for admin:" \
        "使用浏览器时，请打开此链接，为 admin 设置密码："
    echo "  $(as_admin admin user link admin --json | grep -o 'http[^"]*')"
fi
say "Press Ctrl-C to stop." "按 Ctrl-C 停止。"
wait "$server"
