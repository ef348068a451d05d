#!/bin/bash
# enter.sh COMMAND...
# Makes the sandbox look like the machines that projects are written on, and runs the command.
# shellcheck source=worker/programs/recipes/shared.bash
. "${0%/*}/shared.bash"

if [ -x "$ASCEND_HOME_PATH/bin/npu-opbuild" ]; then
    export BASH_ENV=${0%/*}/build-script.bash PATH=${0%/*}/shells:$PATH
fi
# shellcheck source=worker/programs/recipes/repositories/checkout.bash
[ -z "$NPUPOOL_CHECKOUT" ] || . "$RECIPES/repositories/checkout.bash"

export ASCEND_INSTALL_PATH=$ASCEND_HOME_PATH ASCEND_HOME_DIR=$ASCEND_HOME_PATH
export ASCEND_CUSTOM_OPP_PATH=$PACKAGE LD_LIBRARY_PATH=$PACKAGE/op_api/lib:$LD_LIBRARY_PATH
# Callers name the toolkit's folders and the package's as they lay on the author's machine.
export LIBRARY_PATH=$PACKAGE/op_api/lib:$ASCEND_HOME_PATH/lib64
export CPLUS_INCLUDE_PATH=$PACKAGE/op_api/include:/opt/npupool-links/include
export PYTHONUNBUFFERED=1 PYTHONDONTWRITEBYTECODE=1
# Libraries start a thread for each of the host's cores, and threads count as processes.
export OPENBLAS_NUM_THREADS=4 OMP_NUM_THREADS=4

PATH=${NPUPOOL_PYTHON:+$NPUPOOL_PYTHON/bin:}$PATH:$HOME/.local/bin:/opt/npupool-links/bin
exec "$@"
