#!/bin/bash
# A test of an installed operator that is one C++ file. Libraries for it may follow its name.
# shellcheck source=worker/programs/recipes/shared.bash
. "${0%/*}/shared.bash"
cd "${2%/*}" || exit

g++ -std=c++17 -g1 -I"$ASCEND_HOME_PATH/include" "${@:2}" -o "${2%.*}" \
    -lcust_opapi -lnnopbase -lascendcl -lacl_op_compiler && "${2%.*}"
