#!/bin/bash
# Unpacks the Debian packages that npupool is built against and that its jobs use, for any
# architecture. None of their programs is run, so this needs no emulator.
# Usage: unpack-system.sh x86_64|aarch64 FOLDER PACKAGE...
set -euo pipefail

machine=$1
folder=$2
triplet=$machine-linux-gnu
declare -A debian_name=([x86_64]=amd64 [aarch64]=arm64)

# The cross-compiler and the system must agree on libstdc++, so both are of this release.
release=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)

rm -rf "$folder"
mkdir -p "$folder"/usr/{bin,sbin,lib,lib64}
ln -s -t "$folder" usr/{bin,sbin,lib,lib64}
mmdebstrap --quiet --variant=extract --skip=check/qemu --architectures="${debian_name[$machine]}" \
    --include="${*:3}" "$release" - |
    tar --extract --directory "$folder" --keep-directory-symlink --no-same-owner \
        --no-same-permissions --wildcards './usr' './bin' './sbin' './lib*'

# An absolute link would lead to the host's files.
cd "$folder"
find usr -type l -lname '/*' -printf '%p\0%l\0' | while read -rd '' link && read -rd '' target; do
    ln -sfnr ".$target" "$link"
done

# What the packages' own scripts would have linked with update-alternatives.
ln -s gcc usr/bin/cc
ln -s g++ usr/bin/c++
ln -s mawk usr/bin/awk
ln -s which.debianutils usr/bin/which
ln -sr -t "usr/lib/$triplet" "usr/lib/$triplet"/openblas-serial/lib{openblas.so.0,blas.so.3,lapack.so.3}
ln -sr -t "usr/include/$triplet" "usr/include/$triplet"/openblas-serial/{cblas,openblas_config}.h

# What a cross build of npu-cc links by. The packages that have these links are far larger.
for library in libclang-cpp libLLVM; do
    ln -sfr "usr/lib/$triplet/$library".so.19.* "usr/lib/llvm-19/lib/$library.so"
done

# Sandboxes cannot keep bytecode, and would compile NumPy at every import. It fits any architecture.
/usr/bin/python3 -m compileall -q -p / -x '/tests?/' --invalidation-mode unchecked-hash usr/lib/python3*
