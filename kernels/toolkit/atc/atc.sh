#!/bin/bash
# atc --singleop=FILE --output=FOLDER
# The package already holds the compiled kernels, so a model is only the list of calls that it allows.

while (($#)); do
    case $1 in
    --singleop=*) calls=${1#*=} ;;
    --output=*) folder=${1#*=} ;;
    --singleop) calls=$2 ;;
    --output) folder=$2 ;;
    esac
    shift
done
if [ -z "$calls" ]; then
    echo "npupool: cannot run: The CPU model's atc makes only single-operator models, with --singleop." \
        "无法运行：CPU 模型的 atc 只能用 --singleop 生成单算子模型。"
    exit 1
fi
name=${calls##*/}
install -D -m 644 -- "$calls" "${folder:-.}/${name%.json}.om" && echo "ATC run success"
