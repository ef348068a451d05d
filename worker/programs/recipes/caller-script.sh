#!/bin/bash
# A test of an installed operator that has its own run.sh, such as AclNNInvocation.
# shellcheck source=worker/programs/recipes/shared.bash
. "${0%/*}/shared.bash"
cd "$2" || exit

remove_foreign_products
bash run.sh
