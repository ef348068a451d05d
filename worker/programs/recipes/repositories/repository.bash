# shellcheck shell=bash
# What the recipes for operator repositories share. They are run as `RECIPE build|test PLACE
# FOLDER...`, with the folders that the operator needs, and start at the checkout's top.
# shellcheck source=worker/programs/recipes/shared.bash
. "${0%/*}/../shared.bash"
cd "$NPUPOOL_CHECKOUT" || exit

# shellcheck disable=SC2034 # The recipes use them.
PLACE=$(realpath --relative-to=. -- "$2") OPERATOR=${2##*/}
shopt -s nullglob

is_on_card() {
    [ "$NPUPOOL_BACKEND" = npu ]
}

# Prints the chip's family as the repositories' scripts spell it.
family() {
    case $NPUPOOL_SOC in
    Ascend950*) echo ascend950 ;;
    Ascend910_93*) echo ascend910_93 ;;
    Ascend310P*) echo ascend310p ;;
    Ascend310B*) echo ascend310b ;;
    Ascend910A) echo ascend910 ;;
    *) echo ascend910b ;;
    esac
}

# The build writes beside its archives, so it gets a folder of links to the staged ones.
run_own_build_script() {
    local archive
    mkdir -p "$HOME/third_party"
    for archive in "$NPUPOOL_DOWNLOADS"/*.tar.gz; do
        ln -sf -t "$HOME/third_party" "$archive"
    done
    echo "+ bash build.sh $*"
    bash build.sh "$@"
}

# compile_each FOLDER COMMAND... compiles the sources on standard input, one a line, into the folder.
compile_each() {
    local folder=$1 source
    shift
    mkdir -p "$folder"
    while IFS= read -r source; do
        printf '%s\0' "$source" -o "$folder/${source//\//-}.o"
    done | xargs -0 -r -n 3 -P 4 "$@" -c
}

# compile_host_code FOLDER FLAG... does so with the flags of the toolkit's precompiled header.
compile_host_code() {
    compile_each "$1" g++ -std=gnu++17 -fPIC -g1 -fvisibility=hidden -fno-strict-aliasing \
        -isystem "$ASCEND_HOME_PATH/include" -include npupool/host_prelude.h \
        -include npupool/special_functions.h -I. -Icommon/inc -Icommon/inc/op_api "${@:2}"
}
