/* AscendQuant and AscendAntiQuant, between real numbers and int8. */
#include <math.h>

#include "kernels/interface/npupool/device.h"
#include "kernels/model/routines/terms.h"
#include "kernels/model/routines/use.h"

static struct use use_of(enum npu_routine routine, const struct npu_tensor *destination,
                         const struct npu_tensor *source, const struct npu_channel_scaling *scaling)
{
    uint64_t count = (uint64_t)scaling->rows * scaling->channels;
    return (struct use){routine,
                        source,
                        scaling->channels,
                        .results = {{destination, count}},
                        .sources = {{source, count},
                                    {scaling->scales.tensor, scaling->channels},
                                    {scaling->offsets.tensor, scaling->channels}},
                        .sharing =
                            routine == NPU_ROUTINE_AscendQuant ? SHARES_ALL : SHARES_NOTHING};
}

/* The reference computes in float16, whatever the source's type. */
void npu_quantize(struct npu_site site, struct npu_routine_options options,
                  const struct npu_tensor *destination, const struct npu_tensor *source,
                  const struct npu_channel_scaling *scaling)
{
    struct use use = use_of(NPU_ROUTINE_AscendQuant, destination, source, scaling);
    struct steps begun;
    if (!use_begin(&begun, site, options, &use))
        return;
    const struct call *call = CALL_OF(&begun);
    REQUIRE(call, QUANTIZED_BLOCKS, scaling->channels % BLOCK_BYTES == 0, scaling->channels);
    REQUIRE(call, QUANTIZE_BY_CHANNEL, !scaling->scales.tensor, 0);
    REQUIRE(call, QUANTIZE_SCALE, fabs(scaling->scales.number) <= LARGEST_HALF, 0);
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

void npu_restore_quantized(struct npu_site site, struct npu_routine_options options,
                           const struct npu_tensor *destination, const struct npu_tensor *source,
                           const struct npu_channel_scaling *scaling)
{
    struct use use = use_of(NPU_ROUTINE_AscendAntiQuant, destination, source, scaling);
    options.needs_no_room = destination->dtype != NPU_BFLOAT16;
    struct steps begun;
    if (!use_begin(&begun, site, options, &use))
        return;

    const struct call *call = CALL_OF(&begun);
    REQUIRE(call, QUANTIZED_BLOCKS, scaling->channels % BLOCK_BYTES == 0, scaling->channels);
    REQUIRE(call, RESTORED_TYPE, destination->dtype != NPU_FLOAT32, 0);
    REQUIRE(call, RESTORED_BFLOAT16, destination->dtype != NPU_BFLOAT16, 0);
    if (scaling->is_transposed && scaling->scales.tensor)
        npu_report_unsupported("AscendAntiQuant with isTranspose");
    enum npu_dtype dtype = destination->dtype == NPU_FLOAT16 ? NPU_FLOAT16 : NPU_FLOAT32;
    for (uint64_t row = 0; row < scaling->rows; row++) {
        struct steps turn = begun, *steps = &turn;
        uint64_t first = row * scaling->channels;
        uint64_t group = row / MAX(scaling->rows_per_group, 1) * scaling->channels;
        struct npu_tensor x = converted(steps, tensor_from(*source, first), NPU_FLOAT16);
        x = dtype == NPU_FLOAT16 ? x : converted(steps, x, dtype);
        x = ADD(x, source_part(steps, scaling->offsets, group, dtype));
        x = MULTIPLY(x, source_part(steps, scaling->scales, group, dtype));
        step_convert(steps, tensor_from(*destination, first), x);
    }
}
