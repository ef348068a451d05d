# shellcheck shell=bash
# Source this file to use the CPU model as your CANN toolkit. It works wherever the folder is.
npupool_script=${BASH_SOURCE[0]:-$0}
# shellcheck source=kernels/toolkit/environment/setenv.bash
. "${npupool_script%"${npupool_script##*/}"}latest/bin/setenv.bash"
