#!/bin/bash
# compile.sh FOLDER
# Compiles the two C++ pieces of the harness into FOLDER, against the toolkit of the environment.
set -eu

folder=$1 sources=${0%/*}/sources

# Which of these hold the tiling classes differs from one release to the next.
libraries=()
for name in tiling_api register exe_graph graph_base graph platform c_sec unified_dlog ascendalog; do
    if compgen -G "$ASCEND_HOME_PATH/lib64/lib$name.*" >/dev/null; then
        libraries+=("-l$name")
    fi
done

compile() {
    local piece=$1 new_strings=$2
    g++ -std=c++17 -shared -fPIC "-D_GLIBCXX_USE_CXX11_ABI=$new_strings" -I "$sources" \
        -isystem "$ASCEND_HOME_PATH/include" "$sources/worker/programs/harness/$piece.cpp" \
        -o "$folder/lib$piece.so" -Wl,-z,defs -L "$ASCEND_HOME_PATH/lib64" "${libraries[@]}"
}

# Only the toolkit's own kind of std::string links. Most releases have the old one.
for piece in tiling_call replay; do
    compile "$piece" 0 || compile "$piece" 1
done
