# shellcheck shell=bash
# What the recipes share. A recipe is named after a layout, and is run as `RECIPE build|test PLACE`.
# A build exits 70 for a fault of the toolkit or the host.

RECIPES=${BASH_SOURCE[0]%/*}
# shellcheck source=worker/programs/recipes/readme.bash
. "$RECIPES/readme.bash"

# shellcheck disable=SC2034 # The recipes use it.
PACKAGE=$ASCEND_OPP_PATH/vendors/customize

# cannot_run ENGLISH CHINESE ends the step as unsupported, with that message.
cannot_run() {
    echo "npupool: cannot run: $1 无法运行：$2"
    exit 1
}

# Runs a command that builds the operator project in this folder, and installs its package.
build_and_install() {
    local installers installed vendors
    # A build script that knows the fault is the toolkit's or the host's says so with status 3.
    "$@" || exit $(($? == 3 ? 70 : 1))
    installers=(build_out/custom_opp_*.run)
    installed=$("${installers[0]}" --quiet 2>&1) || { echo "$installed"; exit 70; }

    # Tests look for the default vendor, and the course's for a package installed at home.
    vendors=("$ASCEND_OPP_PATH"/vendors/*/)
    [ -e "$PACKAGE" ] || ln -s "${vendors[0]}" "$PACKAGE"
    ln -sfn "$ASCEND_OPP_PATH/vendors" "$HOME/vendors"
}

# What was built on the author's machine would be reused, and cannot run here.
remove_foreign_products() {
    local file
    if [ -f build/CMakeCache.txt ]; then
        rm -rf build
    fi
    for file in output/*; do
        if [ -f "$file" ] && cmp -s -n 4 -- "$file" <(printf '\177ELF'); then
            rm -f -- "$file"
        fi
    done
}

# Prints the run mode of a direct-call project. Authors with no card have tried only cpu.
run_mode() {
    if [ -n "$RUN_MODE_CHOSEN" ]; then
        echo "$RUN_MODE_CHOSEN"
    elif [ "$NPUPOOL_BACKEND" = cpu ] && grep -qswi cpu run.sh CMakeLists.txt; then
        echo cpu
    else
        echo npu
    fi
}

# Prints the chip's name for bisheng.
architecture() {
    case $NPUPOOL_SOC in
    Ascend950*) echo dav-3510 ;;
    Ascend310P*) echo dav-2002 ;;
    Ascend310B*) echo dav-3002 ;;
    Ascend910A) echo dav-1001 ;;
    *) echo dav-2201 ;;
    esac
}

# Sets the variables that the samples' run.sh files pass, of every year.
build_with_cmake() {
    local mode
    mode=$(run_mode)
    remove_foreign_products
    cmake -B build --no-warn-unused-cli "-DRUN_MODE=$mode" "-DSOC_VERSION=$NPUPOOL_SOC" \
        "-DASCEND_RUN_MODE=$mode" "-DASCEND_PRODUCT_TYPE=$NPUPOOL_SOC" -DASCEND_CORE_TYPE=AiCore \
        "-DASCEND_CANN_PACKAGE_PATH=$ASCEND_HOME_PATH" "-DASCEND_INSTALL_PATH=$ASCEND_HOME_PATH" \
        "$@" && cmake --build build -j 4
}

# Runs the programs that CMake built, between the samples' two scripts if there are such.
run_cmake_programs() {
    local arguments link program programs=()
    while IFS= read -r -d '' link; do
        program=$(grep -v -e ' -shared ' "$link" | grep -oPm 1 ' -o \K\S+') &&
            programs+=("$(cd "${link%/CMakeFiles/*}" && realpath -- "$program")")
    done < <(find build -name link.txt -print0 | sort -z)
    if [ ${#programs[@]} = 0 ]; then
        echo "npupool: CMake built no program to run. CMake 没有生成可运行的程序。"
        return 1
    fi
    cd build || return
    mkdir -p input output
    if [ -f ../scripts/gen_data.py ]; then
        readme_arguments .. gen_data.py
        python3 ../scripts/gen_data.py "${arguments[@]}" || return
    fi
    readme_arguments .. atc
    if ((${#arguments[@]})); then
        atc "${arguments[@]}" || return
    fi
    for program in "${programs[@]}"; do
        readme_arguments .. "${program##*/}"
        "$program" "${arguments[@]}" || return
    done
    if [ -f ../scripts/verify_result.py ]; then
        readme_arguments .. verify_result.py output/output*.bin output/golden.bin
        python3 ../scripts/verify_result.py "${arguments[@]}"
    fi
}
