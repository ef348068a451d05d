#!/bin/bash
# A test of an installed operator that has a CMakeLists.txt and no run.sh.
# shellcheck source=worker/recipes/shared.bash
. "${0%/*}/shared.bash"
cd "$2" || exit

export DDK_PATH=$ASCEND_HOME_PATH NPU_HOST_LIB=$ASCEND_HOME_PATH/lib64
export CPATH=$PACKAGE/op_api/include LIBRARY_PATH=$PACKAGE/op_api/lib
build_with_cmake && run_cmake_programs
