#!/bin/bash
# One operator of ops-blas, with its test. Programs go where the repository's build puts them.
# shellcheck source=worker/programs/recipes/repositories/repository.bash
. "${0%/*}/repository.bash"

case $(architecture) in
dav-2201) arch=arch22 ;;
dav-3510) arch=arch35 ;;
*) arch=arch20 ;;
esac

# Prints a folder's sources. One in the chip's own folder replaces its namesake outside.
sources_of() {
    local source
    for source in "$1/$arch"/*.cpp "$1"/*/"$arch"/*.cpp "$1"/*.cpp; do
        [ -f "${source%/*}/$arch/${source##*/}" ] || echo "$source"
    done
}

build_library() {
    local folder
    for folder in blas/common/helper "$@"; do
        [[ $folder != blas/* ]] || sources_of "$folder"
    done | compile_each /tmp/library bisheng "--npu-arch=$(architecture)" -Iinclude -Iblas -x asc
}

# A test with no main of its own is a GoogleTest. The reference results come from BLAS.
build_test() {
    local name=${1##*/} extras=("${1%.cpp}"_*.cpp)
    if ! grep -qE '\bmain\s*\(' "$1"; then
        extras+=(test/frame/test_main.cpp -lgtest -pthread)
    fi
    bisheng "--npu-arch=$(architecture)" -DTEST_DEVICE_ID=0 -Iinclude -Itest/frame -Itest/utils \
        "-I$PLACE" "-I$PLACE/$arch" -Iblas/common/helper "$PWD/$1" "${extras[@]}" \
        /tmp/library/*.o -lopenblas -o "build/$PLACE/${name%.cpp}"
}

if [ "$1" = test ]; then
    cd "build/$PLACE" || exit
    programs=(./*_test)
    ((${#programs[@]})) || cannot_run "The build made no test of $OPERATOR for $(family)." \
        "编译没有生成 $OPERATOR 在 $(family) 上的测试。"
    for program in "${programs[@]}"; do
        echo "Running ${program#./}..."
        "$program" "$PWD" || exit
    done
elif is_on_card; then
    run_own_build_script "--soc=$(family)" "--ops=$OPERATOR"
else
    mapfile -t tests < <(sources_of "$PLACE" | grep '_test\.cpp$')
    ((${#tests[@]})) || cannot_run "The repository has no test of $OPERATOR for $(family)." \
        "仓库中没有 $OPERATOR 在 $(family) 上的测试。"
    rm -rf build && mkdir -p "build/$PLACE" && build_library "${@:3}" || exit
    for test in "${tests[@]}"; do
        build_test "$test" || exit
    done
fi
