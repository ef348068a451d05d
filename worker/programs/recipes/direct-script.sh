#!/bin/bash
# A program that launches its own kernel, and has a run.sh that builds and runs it.
# shellcheck source=worker/programs/recipes/script.bash
. "${0%/*}/script.bash"
cd "$2" || exit

if [ "$1" = build ]; then
    build_with_cmake "-Dsmoke_testcase=$(kernel_name)" "-DCMAKE_ASC_ARCHITECTURES=$(architecture)"
else
    run_script
fi
