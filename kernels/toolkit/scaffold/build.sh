#!/bin/bash
# Builds build_out/custom_opp_<os>_<arch>.run for the CPU model. Settings are in CMakePresets.json.
toolkit=${ASCEND_HOME_PATH:-${ASCEND_INSTALL_PATH:-/usr/local/Ascend/ascend-toolkit/latest}}
if [ ! -x "$toolkit/bin/npu-opbuild" ]; then
    echo "Source the set_env.sh of npupool's toolkit first." >&2
    echo "请先 source npupool 工具包的 set_env.sh。" >&2
    exit 3
fi
script=${BASH_SOURCE:-$0}
case $script in
*/*) project=${script%/*} ;;
*) project=. ;;
esac
"$toolkit/bin/npu-opbuild" "$project"
