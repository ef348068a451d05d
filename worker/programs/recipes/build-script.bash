# shellcheck shell=bash
# On the CPU model, bash reads this before each script. A project's build.sh needs the vendor's
# generators, so something else runs in its place, and the file itself is never touched.
[ "${0##*/}" = build.sh ] || return 0

if [ -d "${0%build.sh}op_host" ] && [ -d "${0%build.sh}op_kernel" ]; then
    echo "npupool: the CPU model's build runs in place of $0. 改用 CPU 模型自带的编译流程。"
    exec "$ASCEND_HOME_PATH/bin/npu-opbuild" "${0%build.sh}."
fi

# An operator repository's build is stopped, and the command that works is named.
[ "$NPUPOOL_BACKEND" = cpu ] && [ "$0" -ef "$NPUPOOL_CHECKOUT/build.sh" ] || return 0

operator=NAME options=
while (($#)); do
    case $1 in
    --ops=*) operator=${1#*=} operator=${operator%%,*} ;;
    --run_example) operator=${2:-NAME} ;;
    --soc=*) options+=" --soc ${1#*=}" ;;
    -u | --ophost_test) options+=" --unit" ;;
    esac
    shift
done
command="\`npuctl test . --op $operator$options\`"
echo "npupool: cannot run: This build.sh needs the vendor's toolkit, which only a worker with a" \
    "card has. On the CPU model, use $command. 无法运行：此 build.sh 需要厂商的工具包，只有带 NPU" \
    "卡的工作节点才有。在 CPU 模型上请使用 $command。"
exit 1
