/* AscendDequant, which turns the integer sums of a matrix product back into real numbers. */
#include "kernels/model/routines/terms.h"
#include "kernels/toolkit/include/npupool/device.h"

void npu_dequantize(struct npu_site site, const struct npu_tensor *destination,
                    const struct npu_tensor *source, struct npu_source scales, struct npu_rows rows)
{
    struct steps begun =
        steps_begin(site, NPU_ROUTINE_AscendDequant, destination->dtype, rows.length);
    if (scales.tensor && scales.tensor->dtype == NPU_UINT64)
        npu_report_unsupported("AscendDequant with uint64_t scales");
    struct npu_tensor factors = source_part(&begun, scales, 0, NPU_FLOAT32);
    struct steps all = steps_on(&begun, rows.count * rows.stride);
    struct npu_tensor values = converted(&all, *source, NPU_FLOAT32);
    bool is_float = destination->dtype == NPU_FLOAT32;
    uint64_t stride = tensor_padded_length(destination, rows.stride);
    for (uint64_t row = 0; row < rows.count; row++) {
        struct npu_tensor from = tensor_from(values, row * rows.stride);
        step_binary(&begun, NPU_OP_Mul, is_float ? tensor_from(*destination, row * stride) : from,
                    from, factors);
    }
    for (uint64_t row = 0; !is_float && row < rows.count; row++)
        step_convert(&begun, tensor_from(*destination, row * stride),
                     tensor_from(values, row * rows.stride));
}
