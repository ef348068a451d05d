# shellcheck shell=bash
# Source this file to use the CPU model as your CANN toolkit. It works wherever the folder is.
# shellcheck source=kernels/toolkit/environment/setenv.bash
. "$(dirname -- "${BASH_SOURCE[0]:-$0}")/latest/bin/setenv.bash"
