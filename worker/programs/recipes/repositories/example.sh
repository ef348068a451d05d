#!/bin/bash
# One operator of ops-cv or its like, with the examples that call it through aclnn.
# shellcheck source=worker/programs/recipes/repositories/repository.bash
. "${0%/*}/repository.bash"

OWN_API=$PACKAGE/op_api/lib/libown_opapi.so

on_card() {
    if [ "$1" = test ]; then
        export LD_LIBRARY_PATH=$ASCEND_OPP_PATH/vendors/custom_cv/op_api/lib:$LD_LIBRARY_PATH
        run_own_build_script --run_example "$OPERATOR" eager cust --vendor_name=custom \
            "--soc=$(family)"
        return
    fi
    local options=("--soc=$(family)" "--ops=$OPERATOR" "--cann_3rd_lib_path=$HOME/third_party")
    [[ $PLACE != experimental/* ]] || options+=(--experimental)
    run_own_build_script --pkg "${options[@]}" || return
    local installers=(build_out/*.run)
    "${installers[0]}"
}

# An API that is written by hand becomes a library of its own, with the kernel launchers of the
# operators that it depends on. Its names come before the generated ones.
build_own_api() {
    local own=("$PLACE"/{,op_host/}op_api/aclnn_*.cpp) folder source includes=() launchers=()
    ((${#own[@]})) || return 0
    for folder in "$@"; do
        includes+=("-I$folder/op_api" "-I$folder/op_host/op_api")
        for source in "$folder"/{,op_host/}op_api/*.cpp; do
            [[ $source == */aclnn_*.cpp ]] || launchers+=("$source")
        done
    done
    printf '%s\n' "${own[@]}" "${launchers[@]}" | compile_host_code /tmp/api "${includes[@]}" &&
        g++ -shared /tmp/api/*.o -lnnopbase -lascendcl -lregister -lnpumodel -o "$OWN_API" &&
        cp -t "$PACKAGE/op_api/include" "$PLACE"/{,op_host/}op_api/aclnn_*.h
}

build_on_model() {
    local source shared=$NPUPOOL_CHECKOUT/common/inc
    for source in common/src/op_host/*.cpp; do
        ln -sfr "$source" "$PLACE/op_host/common_${source##*/}"
    done
    (cd "$PLACE" && CPLUS_INCLUDE_PATH=$shared:$shared/op_api:$NPUPOOL_CHECKOUT \
        build_and_install npu-opbuild .) && build_own_api "$@"
}

run_on_model() {
    local examples=("$PWD/$PLACE"/examples/test_aclnn_*.cpp) example libraries=()
    ((${#examples[@]})) || cannot_run "$OPERATOR has no examples/test_aclnn_*.cpp." \
        "$OPERATOR 没有 examples/test_aclnn_*.cpp。"
    [ ! -f "$OWN_API" ] || libraries=("$OWN_API")
    for example in "${examples[@]}"; do
        echo "Running ${example##*/}..."
        "$RECIPES/caller-file.sh" test "$example" "${libraries[@]}" || return
    done
}

if is_on_card; then
    on_card "$1"
elif [ "$1" = build ]; then
    build_on_model "${@:3}"
else
    run_on_model
fi
