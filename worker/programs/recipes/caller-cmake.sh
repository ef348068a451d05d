#!/bin/bash
# A test of an installed operator that has a CMakeLists.txt and no run.sh.
# shellcheck source=worker/programs/recipes/shared.bash
. "${0%/*}/shared.bash"
cd "$2" || exit

export DDK_PATH=$ASCEND_HOME_PATH NPU_HOST_LIB=$ASCEND_HOME_PATH/lib64
# Such a caller may link the host library too, under the name that CMake gives it.
ln -s "$PACKAGE/op_impl/ai_core/tbe/op_tiling/liboptiling.so" /tmp/libcust_opmaster_rt2.0.so
LIBRARY_PATH+=:/tmp LD_LIBRARY_PATH+=:/tmp
build_with_cmake -DCMAKE_SKIP_RPATH=TRUE && run_cmake_programs
