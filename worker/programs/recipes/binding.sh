#!/bin/bash
# Code that hands an operator to PyTorch, TensorFlow or ONNX, and has no program of its own.
# shellcheck source=worker/programs/recipes/shared.bash
. "${0%/*}/shared.bash"
cd "$2" || exit

framework=PyTorch
if ! grep -rqE 'import torch|include [<"]torch' .; then
    grep -rqE 'import (tensorflow|npu_bridge)|include [<"]tensorflow' . &&
        framework=TensorFlow || framework=ONNX
fi
cannot_run "The upload binds an operator to $framework, which needs the vendor's adapter and a card. Run its commands there with \`npuctl exec\`." \
    "上传的内容把算子接入 $framework，这需要厂商的适配插件和 NPU 卡。请用 \`npuctl exec\` 在卡上运行其命令。"
