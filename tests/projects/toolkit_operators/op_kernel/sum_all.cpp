// Adds every tensor to the output's initial value, each weighted by its last dimension.
#include "global.h"
#include "kernel_operator_list_tensor_intf.h"

extern "C" __global__ __aicore__ void sum_all(GM_ADDR x, GM_ADDR y, GM_ADDR workspace,
                                              GM_ADDR tiling)
{
    REGISTER_TILING_DEFAULT(PlainTiling);
    GET_TILING_DATA(data, tiling);
    AscendC::ListTensorDesc list(x);
    auto output = Global<float>(y), scratch = Global<float>(AscendC::GetUserWorkspace(workspace));
    for (int index = 0; index < data.first && index < list.GetSize(); index++) {
        uint64_t shape[4];
        AscendC::TensorDesc<float> tensor;
        tensor.SetShapeAddr(shape);
        list.GetDesc(tensor, index);
        scratch.SetValue(15, (int)tensor.GetShape(tensor.GetDim() - 1));
        auto input = Global<float>(tensor.GetDataPtr());
        for (int i = 0; i < data.length; i++)
            output.SetValue(i, output.GetValue(i) + input.GetValue(i) * scratch.GetValue(15));
    }
}
