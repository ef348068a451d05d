#!/bin/bash
# Kernels with no program of their own, which are built for the examples that launch them.
# shellcheck source=worker/programs/recipes/script.bash
. "${0%/*}/script.bash"
cd "$2" || exit

# Only this mode writes the headers by which another program launches a kernel.
RUN_MODE_CHOSEN=npu
if [ -f run.sh ]; then
    run_script
else
    build_with_cmake "-DCMAKE_INSTALL_PREFIX=$PWD/out" \
        "-DCMAKE_ASC_ARCHITECTURES=$(architecture)" && cmake --install build
fi
