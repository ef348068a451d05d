#!/bin/bash
# A program that launches its own kernel, with a CMakeLists.txt and no run.sh.
# shellcheck source=worker/programs/recipes/shared.bash
. "${0%/*}/shared.bash"
cd "$2" || exit

if [ "$1" = build ]; then
    readme_arguments . cmake
    mapfile -t settings < <(printf '%s\n' "${arguments[@]}" | grep '^-D' | grep -v '^-DCMAKE_')
    build_with_cmake "${settings[@]}" "-DCMAKE_ASC_ARCHITECTURES=$(architecture)"
else
    run_cmake_programs
fi
