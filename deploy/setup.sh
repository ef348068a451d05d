#!/bin/bash
# npupool-setup: what must be done on the machine itself, once the files are in place.
set -euo pipefail
umask 022

prefix=$(dirname "$(dirname "$(readlink -f "$0")")")
toolkit=$prefix/lib/npupool/ascend-toolkit/model
system=$prefix/lib/npupool/system
templates=$prefix/share/npupool/systemd
units=/etc/systemd/system
programs=(npuctl npud npu-worker npupool-setup npupool-slurm)
url=
token_file=
ca_file=

usage() {
    cat <<'EOF'
Usage: npupool-setup COMMAND [OPTIONS]

  headers  Precompile the toolkit's headers for this machine's compilers
  pool     Start the server and this machine's workers, as systemd services
  server   Start the server alone
  worker   Start workers for the pool that the options name
  remove   Stop the services and remove them. Settings and data stay.

  --server URL       The pool's address
  --token-file FILE  A copy of the server's worker.token
  --ca-file FILE     Trust this certificate authority for an https server
  --help             Show this help
EOF
}

fail() {
    echo "npupool-setup: $1" >&2
    exit "${2:-1}"
}

# A compiler takes a precompiled header only from its very own build, which in a bundle is the
# bundle's. The header remembers its path, and by that the worker knows an error to be in the toolkit.
precompile_headers() {
    if [[ -d $system ]]; then
        "$prefix/lib/npupool/bwrap" --ro-bind "$system/usr" /usr --symlink usr/lib /lib \
            --symlink usr/lib64 /lib64 --bind "$toolkit" /ascend-toolkit --proc /proc --dev /dev \
            --tmpfs /tmp --clearenv --setenv PATH /usr/bin \
            /ascend-toolkit/bin/npu-opbuild --precompile
    else
        PATH=/usr/bin:/bin "$toolkit/bin/npu-opbuild" --precompile
    fi
}

require_systemd() {
    [[ -d /run/systemd/system ]] ||
        fail "systemd is not running here. Run \`npud --data FOLDER --local-workers 2\` instead."
    ((EUID == 0)) ||
        fail "only root can add services. Use sudo, or run \`npud --data FOLDER --local-workers 2\`."
    [[ $prefix =~ ^[[:alnum:]/._+-]+$ && ! $prefix/ =~ ^/(home|root|tmp|var/tmp)/ ]] ||
        fail "services cannot run from $prefix. Install npupool in a folder such as /opt/npupool."
}

# Debian's packages bring their own users and units, and no templates.
add_units() {
    [[ -d $templates ]] || return 0
    install -D -m 644 "$templates/$1.sysusers" "/etc/sysusers.d/$1.conf"
    systemd-sysusers "$1.conf"
    for unit in "${@:2}"; do
        mkdir -p "$(dirname "$units/$unit")"
        sed "s|=/usr/bin/npu|=$prefix/bin/npu|" "$templates/$unit" >"$units/$unit"
    done
}

# The guide's commands, and sudo, find programs only in the usual folders.
link_programs() {
    [[ $prefix != /usr ]] || return 0
    for program in "${programs[@]}"; do
        [[ -e /usr/local/bin/$program ]] || ln -sf "$prefix/bin/$program" /usr/local/bin
    done
}

start() {
    link_programs
    systemctl daemon-reload
    systemctl enable --quiet "$1"
    systemctl restart "$1"
}

start_server() {
    [[ -e /etc/npupool/npud.conf ]] ||
        install -D -m 644 -t /etc/npupool "$prefix/share/npupool/npud.conf"
    add_units npupool-server npud.service
    start npud.service
    echo "The server runs, with the settings in /etc/npupool/npud.conf. To sign in as admin:"
    echo "  sudo cat /var/lib/npupool/admin.token | npuctl login http://127.0.0.1:8080"
}

start_workers() {
    precompile_headers
    "$prefix/bin/npu-worker" doctor
    add_units npupool-worker npupool-workers.target npu-worker@.service \
        npu-worker@npu.service.d/cards.conf
    start npupool-workers.target
}

name_pool() {
    install -D -m 600 /dev/stdin /etc/npupool/worker.token <<<"$(<"$token_file")"
    [[ -z $ca_file ]] || install -m 644 /dev/stdin /etc/npupool/worker-ca.pem <<<"$(<"$ca_file")"
    install -D -m 644 /dev/stdin "$units/npu-worker@.service.d/10-pool.conf" <<EOF
[Service]
Environment="SERVER=${url//%/%%}" TOKEN_FILE=/etc/npupool/worker.token
Environment=TRUST=${ca_file:+--ca-file=/etc/npupool/worker-ca.pem}
EOF
}

remove_services() {
    [[ -d $templates ]] || fail "these services came with packages. Remove those with apt-get."
    # The workers go first, as the server must hear the results of their last jobs.
    systemctl stop 'npu-worker@*'
    for unit in npupool-workers.target npud.service; do
        [[ ! -e $units/$unit ]] || systemctl disable --quiet --now "$unit"
    done
    rm -f /etc/sysusers.d/npupool-{server,worker}.conf "$units"/{npud,npu-worker@}.service \
        "$units"/{npupool-workers.target,npu-worker@npu.service.d/cards.conf}
    rm -rf /var/cache/npu-worker
    systemctl daemon-reload
    find /usr/local/bin -maxdepth 1 -lname "$prefix/bin/*" -delete
}

words=$(getopt --name npupool-setup --options h \
    --longoptions server:,token-file:,ca-file:,help -- "$@") || exit 2
eval "set -- $words"
while [[ $1 != -- ]]; do
    case $1 in
    --server) url=$2 ;;
    --token-file) token_file=$2 ;;
    --ca-file) ca_file=$2 ;;
    *) usage && exit ;;
    esac
    shift 2
done

command=${*:2}
[[ $command == worker || -z $url$token_file$ca_file ]] || fail "only \`worker\` takes options." 2
case $command in
headers)
    precompile_headers
    ;;
server)
    require_systemd
    start_server
    ;;
pool)
    require_systemd
    start_server
    start_workers
    ;;
worker)
    [[ $url =~ ^https?://[^[:space:]\"\\]+$ ]] || fail "give --server http://HOST:PORT." 2
    [[ -f $token_file && -s $token_file ]] || fail "give --token-file, a copy of worker.token." 2
    [[ -z $ca_file || -f $ca_file ]] || fail "--ca-file names no file." 2
    require_systemd
    name_pool
    start_workers
    ;;
remove)
    require_systemd
    remove_services
    ;;
*)
    usage >&2
    exit 2
    ;;
esac
