/* AscendQuant and AscendAntiQuant, between real numbers and int8. */
#include "kernels/model/routines/terms.h"
#include "kernels/toolkit/include/npupool/device.h"

/* The reference computes in float16, whatever the source's type. */
void npu_quantize(struct npu_site site, const struct npu_tensor *destination,
                  const struct npu_tensor *source, const struct npu_channel_scaling *scaling)
{
    struct steps begun =
        steps_begin(site, NPU_ROUTINE_AscendQuant, source->dtype, scaling->channels);
    struct npu_tensor scales = source_part(&begun, scaling->scales, 0, NPU_FLOAT16);
    struct npu_tensor offsets = source_part(&begun, scaling->offsets, 0, NPU_FLOAT16);
    for (uint64_t row = 0; row < scaling->rows; row++) {
        struct steps turn = begun, *steps = &turn;
        uint64_t first = row * scaling->channels;
        struct npu_tensor x = converted(steps, tensor_from(*source, first), NPU_FLOAT16);
        step_round(steps, tensor_from(*destination, first), ADD(MULTIPLY(x, scales), offsets),
                   NPU_ROUND_RINT);
    }
}

void npu_restore_quantized(struct npu_site site, const struct npu_tensor *destination,
                           const struct npu_tensor *source,
                           const struct npu_channel_scaling *scaling)
{
    struct steps begun =
        steps_begin(site, NPU_ROUTINE_AscendAntiQuant, source->dtype, scaling->channels);
    if (scaling->is_transposed && scaling->scales.tensor)
        npu_report_unsupported("AscendAntiQuant with isTranspose");
    enum npu_dtype dtype = destination->dtype == NPU_FLOAT16 ? NPU_FLOAT16 : NPU_FLOAT32;
    for (uint64_t row = 0; row < scaling->rows; row++) {
        struct steps turn = begun, *steps = &turn;
        uint64_t first = row * scaling->channels;
        uint64_t group = row / scaling->rows_per_group * scaling->channels;
        struct npu_tensor x = converted(steps, tensor_from(*source, first), NPU_FLOAT16);
        x = dtype == NPU_FLOAT16 ? x : converted(steps, x, dtype);
        x = ADD(x, source_part(steps, scaling->offsets, group, dtype));
        x = MULTIPLY(x, source_part(steps, scaling->scales, group, dtype));
        step_convert(steps, tensor_from(*destination, first), x);
    }
}
