# shellcheck shell=bash
# Runs a direct-call project's run.sh, with the mode and the chip in the form that it takes.
# shellcheck source=worker/programs/recipes/shared.bash
. "${0%/*}/shared.bash"

takes() {
    grep -qE -- "$1" run.sh
}

# The samples of 2023 name their target after the kernel's file.
kernel_name() {
    local file
    file=$(grep -ls __global__ -- *.cpp | head -n 1)
    echo "${file%.cpp}"
}

# Prints what run.sh wants at that position, going by the variable that it is put in or the words
# that it is compared with. Fails for any other position.
positional_argument() {
    local word="\"?[\$]\{?$1\b" name
    name=$(sed -nE "s/^\s*(export +|readonly +)?(\w+)=$word.*/\U\2/p" run.sh | head -n 1)
    if [[ $name == *RUN*MODE* ]] || { [[ $name == *MODE* ]] && takes '\b(cpu|npu)\b'; } ||
        takes "$word\}?\"? +[=!]=? +[\"']?(cpu|npu)\b" ||
        { takes "^case +$word" && takes "^\s*[\"']?(cpu|npu)[\"']?[|)]"; }; then
        run_mode
    else
        case $name in
        *SOC* | *CHIP* | *PRODUCT*) echo "$NPUPOOL_SOC" ;;
        *CORE_TYPE) echo AiCore ;;
        FILE_NAME | KERNEL_NAME) kernel_name ;;
        *) return 1 ;;
        esac
    fi
}

# Sets `arguments`. They go as far as the last known position for which the script has no default.
choose_positional_arguments() {
    local position word words=()
    for position in 1 2 3 4 5 6; do
        word=$(positional_argument $position)
        words+=("$word")
        [ -z "$word" ] || takes "[\$]\{$position:?-[^}]" || arguments=("${words[@]}")
    done
}

# The samples of each year have a form of their own.
choose_arguments() {
    arguments=()
    if takes 'getopt|--run-mode|--soc-version'; then
        takes 'run-mode' && arguments+=(-r "$(run_mode)")
        takes 'soc-version' && arguments+=(-v "$NPUPOOL_SOC")
    elif takes '^\s*RUN_MODE="?[$]4'; then
        arguments=("$(kernel_name)" "$NPUPOOL_SOC" AiCore "$(run_mode)")
    elif takes '^\s*RUN_MODE="?[$]2' && { takes npu_onboard || ! takes '\bnpu\b'; }; then
        arguments=("$NPUPOOL_SOC" "$(run_mode | sed s/npu/npu_onboard/)")
    else
        choose_positional_arguments
    fi
}

run_script() {
    local arguments
    choose_arguments
    remove_foreign_products
    echo "+ bash run.sh ${arguments[*]}"
    bash run.sh "${arguments[@]}"
}
