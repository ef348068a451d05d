#!/bin/bash
# An operator project: op_host beside op_kernel. Builds its package and installs it.
# shellcheck source=worker/recipes/shared.bash
. "${0%/*}/shared.bash"
cd "$2" || exit

use_toolkit_build_script "$PWD"
# A build script that knows the fault is the toolkit's or the host's says so with status 3.
bash build.sh || exit $(($? == 3 ? 70 : 1))
installers=(build_out/custom_opp_*.run)
installed=$("${installers[0]}" --quiet 2>&1) || { echo "$installed"; exit 70; }

# Tests look for the default vendor, and the course's for a package installed at home.
vendors=("$ASCEND_OPP_PATH"/vendors/*/)
[ -e "$PACKAGE" ] || ln -s "${vendors[0]}" "$PACKAGE"
ln -sfn "$ASCEND_OPP_PATH/vendors" "$HOME/vendors"
