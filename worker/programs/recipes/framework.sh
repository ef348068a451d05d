#!/bin/bash
# An operator project: op_host beside op_kernel. Builds its package and installs it.
# shellcheck source=worker/programs/recipes/shared.bash
. "${0%/*}/shared.bash"
cd "$2" || exit

# The samples are copied over a project that msopgen has written, and some keep its tiling header.
restore_tiling_header() {
    local header definition generated
    header=$(grep -ohPm 1 '^#include "\K\w+_tiling\.h(?=")' op_host/*.cpp | head -n 1)
    [ -n "$header" ] && [ -z "$(find . -name "$header" -print -quit)" ] || return 0
    generated=$(mktemp -d)
    for definition in ../*.json; do
        msopgen gen -i "$definition" -c ai_core-Ascend910B1 -lan cpp -out "$generated" &>/dev/null
        if [ -f "$generated/op_host/$header" ]; then
            echo "npupool: msopgen wrote op_host/$header. 已用 msopgen 生成 op_host/$header。"
            cp "$generated/op_host/$header" op_host/
            return
        fi
    done
}
restore_tiling_header

build_and_install bash build.sh
