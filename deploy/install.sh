#!/bin/bash
# Copies a built tree into a prefix, in place of any that was installed there before.
# Usage: install.sh BUILD_FOLDER PREFIX
#        install.sh --remove PREFIX
set -euo pipefail
umask 022

build=$1
prefix=${2:?the prefix is empty}
deploy=$(dirname "$0")
completions=share/bash-completion/completions
programs=(npuctl npud npu-worker npupool-setup)

remove() {
    rm -rf "$prefix"/{lib/npupool,share/npupool,bin/npupool-slurm}
    for program in "${programs[@]}"; do
        rm -f "$prefix"/{"bin/$program","share/man/man1/$program.1","$completions/$program"}
    done
}

# Jobs run as another user than the one who built, whatever the umask was.
copy_tree() {
    mkdir -p "$2"
    tar --create --directory "$1" --exclude '*.gch' --exclude __pycache__ --mode 'a+rX,go-w' . |
        tar --extract --directory "$2" --no-same-owner
}

remove
[[ $build != --remove ]] || exit 0

copy_tree "$build/lib/npupool" "$prefix/lib/npupool"
copy_tree "$build/share/npupool" "$prefix/share/npupool"
copy_tree "$deploy/systemd" "$prefix/share/npupool/systemd"
copy_tree "$deploy/../docs" "$prefix/share/npupool/docs"
install -m 644 "$deploy/npud.conf" "$prefix/share/npupool"
install -D -t "$prefix/bin" "$build/bin/npupool-slurm"
for program in "${programs[@]}"; do
    install -D "$build/bin/$program" "$prefix/bin/$program"
    install -D -m 644 -t "$prefix/share/man/man1" "$build/share/man/man1/$program.1"
    install -D -m 644 "$deploy/completion.bash" "$prefix/$completions/$program"
done
