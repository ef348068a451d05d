#!/bin/bash
# A program that launches its own kernel, and has a run.sh that builds and runs it.
# shellcheck source=worker/recipes/shared.bash
. "${0%/*}/shared.bash"
cd "$2" || exit

# The samples of 2023 name their target after the kernel's file.
kernel=$(grep -ls __global__ -- *.cpp | head -n 1)
kernel=${kernel%.cpp}
if [ "$1" = build ]; then
    build_with_cmake "-Dsmoke_testcase=$kernel" "-DCMAKE_ASC_ARCHITECTURES=$(architecture)"
    exit
fi

takes() {
    grep -qE -- "$1" run.sh
}

arguments=()
if takes 'getopt|--run-mode|--soc-version'; then
    takes 'run-mode' && arguments+=(-r "$(run_mode)")
    takes 'soc-version' && arguments+=(-v "$NPUPOOL_SOC")
elif takes '^\s*RUN_MODE="?[$]4'; then
    arguments=("$kernel" "$NPUPOOL_SOC" AiCore "$(run_mode)")
elif takes '^\s*RUN_MODE="?[$]2'; then
    arguments=("$NPUPOOL_SOC" "$(run_mode | sed s/npu/npu_onboard/)")
fi
remove_foreign_products
echo "+ bash run.sh ${arguments[*]}"
bash run.sh "${arguments[@]}"
