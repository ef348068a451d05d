#!/bin/bash
# One operator of ops-cv or its like, with the examples that call it through aclnn.
# shellcheck source=worker/recipes/repository.bash
. "${0%/*}/repository.bash"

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

build_on_model() {
    local handwritten=("$PLACE"/op_api/aclnn_*.cpp "$PLACE"/op_host/op_api/aclnn_*.cpp) source
    if ((${#handwritten[@]})); then
        cannot_run "$OPERATOR writes its own aclnn API with opdev and l0op, which the CPU model lacks. Run it on a card, or run its host tests with --unit." \
            "$OPERATOR 用 opdev 和 l0op 自行实现 aclnn 接口，CPU 模型尚不支持。请在 NPU 卡上运行，或用 --unit 运行其 Host 侧测试。"
    fi
    for source in common/src/op_host/*.cpp; do
        ln -sfr "$source" "$PLACE/op_host/common_${source##*/}"
    done
    cd "$PLACE" && CPLUS_INCLUDE_PATH=$NPUPOOL_REPOSITORY/common/inc:$NPUPOOL_REPOSITORY \
        build_and_install npu-opbuild .
}

run_on_model() {
    local examples=("$PWD/$PLACE"/examples/test_aclnn_*.cpp) example
    ((${#examples[@]})) || cannot_run "$OPERATOR has no examples/test_aclnn_*.cpp." \
        "$OPERATOR 没有 examples/test_aclnn_*.cpp。"
    for example in "${examples[@]}"; do
        echo "Running ${example##*/}..."
        "${0%/*}/caller-file.sh" test "$example" || return
    done
}

if is_on_card; then
    on_card "$1"
elif [ "$1" = build ]; then
    build_on_model
else
    run_on_model
fi
