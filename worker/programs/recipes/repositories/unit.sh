#!/bin/bash
# The host unit tests of one operator of ops-cv or its like: its tiling and its shape inference.
# shellcheck source=worker/programs/recipes/repositories/repository.bash
. "${0%/*}/repository.bash"

program=build/tests/ut/op_host/${OPERATOR}_op_host_ut

if is_on_card; then
    # The script builds and runs in one go.
    [ "$1" = build ] || run_own_build_script -u --ophost "--ops=$OPERATOR" "--soc=$(family)" \
        "--cann_3rd_lib_path=$HOME/third_party"
elif [ "$1" = test ]; then
    "$program"
else
    tests=("$PLACE"/tests/ut/op_host/test_*.cpp)
    ((${#tests[@]})) || cannot_run "$OPERATOR has no tests/ut/op_host/test_*.cpp." \
        "$OPERATOR 没有 tests/ut/op_host/test_*.cpp。"
    mkdir -p "${program%/*}"
    printf '%s\n' "$PLACE"/op_host/*.cpp common/src/op_host/*.cpp tests/ut/common/*.cpp "${tests[@]}" |
        compile_host_code /tmp/unit -Itests/ut/common "-I$PLACE/op_host" &&
        g++ /tmp/unit/*.o -lregister -lnpumodel -lgtest_main -lgtest -pthread -o "$program"
fi
