#!/bin/bash
# Stands in for the driver's npu-smi, with the files that lie beside it.
case $* in
info) cat "${0%/*}/listing.txt" ;;
"info -t board -i "*" -c "*) printf '\tChip Name : Ascend910\n\tNPU Name  : 9382\n' ;;
*) exit 1 ;;
esac
