# shellcheck shell=bash
# Sets the variables by which projects' scripts find the toolkit. They source this file.
# Every stage of a job does too, so it starts no program, not even dirname.
npupool_script=${BASH_SOURCE[0]:-$0}
ASCEND_HOME_PATH=$(CDPATH='' cd -- "${npupool_script%"${npupool_script##*/}"}.." && pwd)
unset npupool_script
export ASCEND_HOME_PATH
export ASCEND_TOOLKIT_HOME=$ASCEND_HOME_PATH
export ASCEND_AICPU_PATH=$ASCEND_HOME_PATH
export ASCEND_OPP_PATH=$ASCEND_HOME_PATH/opp
export TOOLCHAIN_HOME=$ASCEND_HOME_PATH/toolkit
export PATH=$ASCEND_HOME_PATH/bin${PATH:+:$PATH}
export LD_LIBRARY_PATH=$ASCEND_HOME_PATH/lib64${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
