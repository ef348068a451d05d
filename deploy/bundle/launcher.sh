#!/bin/sh
# Runs a bundle's program with the bundle's loader and libraries, whatever the host's are.
# Programs find their files from /proc/self/exe, which is then the loader, so a link to the loader
# lies beside each. In a sandbox the bundle's system is /, and the loader finds it unaided.
launcher=$(readlink -f "$0")
folder=${launcher%/*}
name=${launcher##*/}
libraries=$folder/@LIBRARIES@

GCONV_PATH=$libraries/gconv exec "$folder/.$name" --library-path "$libraries" --argv0 "$0" \
    "$folder/.$name.elf" "$@"
