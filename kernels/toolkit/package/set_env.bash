# shellcheck shell=bash
# Source this file to use a package that was installed with --install-path.
npupool_package=$(CDPATH='' cd -- "$(dirname -- "${BASH_SOURCE[0]:-$0}")/.." && pwd)
export ASCEND_CUSTOM_OPP_PATH=$npupool_package${ASCEND_CUSTOM_OPP_PATH:+:$ASCEND_CUSTOM_OPP_PATH}
export LD_LIBRARY_PATH=$npupool_package/op_api/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
unset npupool_package
