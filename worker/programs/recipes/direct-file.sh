#!/bin/bash
# One .asc file that holds a kernel and the program that launches it.
# shellcheck source=worker/programs/recipes/shared.bash
. "${0%/*}/shared.bash"
cd "${2%/*}" || exit

if [ "$1" = build ]; then
    bisheng "$2" -o "${2%.asc}" "--npu-arch=$(architecture)"
else
    "${2%.asc}"
fi
