# shellcheck shell=bash
# On the CPU model, this stops a checkout's own build.sh, and names the command that works.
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
