#!/bin/bash
# `make bundle`: one archive that needs nothing of its host but a kernel and a shell.
# Usage: build.sh ARCH NATIVE_BUILD ARCH_BUILD SYSTEM OUTPUT_FOLDER
set -euo pipefail
umask 022

machine=$1 native_build=$2 build=$3 unpacked=$4 output=$5
here=$(dirname "$0")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
prefix=$work/npupool
system=$prefix/lib/npupool/system
libraries=$system/usr/lib/$machine-linux-gnu

# Scripts and manual pages are the same for every architecture.
if [[ ! $build -ef $native_build ]]; then
    cp -r "$native_build/share/man" "$build/share"
    cp "$native_build/bin/npupool-setup" "$build/bin"
fi
"$here/../install.sh" "$build" "$prefix"

# Of the documents, only the licences stay. Jobs link no static library but libc's and gtest's.
cp -a "$unpacked" "$system"
rm -rf "$system"/usr/share/{info,locale,man}
find "$system/usr/share/doc" ! -type d ! -name copyright -delete
find "$libraries" -name '*.a' -size +256k ! -regex '.*/lib\(c\|m-.*\|gtest\|gmock\)\.a' -delete

# The programs that run outside sandboxes.
cp "$system/usr/bin/bwrap" "$prefix/lib/npupool"
for program in "$prefix"/{bin/{npuctl,npud,npu-worker},lib/npupool/{bwrap,ascend-toolkit/model/bin/msopgen}}; do
    folder=${program%/*} name=${program##*/}
    mv "$program" "$folder/.$name.elf"
    ln "$libraries"/ld-linux-*.so.? "$folder/.$name"
    sed "s|@LIBRARIES@|$(realpath --relative-to "$folder" "$libraries")|" "$here/launcher.sh" >"$program"
    chmod +x "$program"
done

mkdir -p "$output"
tar --create --use-compress-program pigz --file "$output/npupool-$machine.tar.gz" --owner 0 --group 0 \
    --mode 'a+rX,go-w,a-s' --directory "$work" npupool
ls "$output/npupool-$machine.tar.gz"
