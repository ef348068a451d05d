/* AscendDequant, which turns the integer sums of a matrix product back into real numbers. */
#include "kernels/interface/npupool/device.h"
#include "kernels/model/routines/terms.h"
#include "kernels/model/routines/use.h"

void npu_dequantize(struct npu_site site, struct npu_routine_options options,
                    const struct npu_tensor *destination, const struct npu_tensor *source,
                    struct npu_source scales, struct npu_rows rows)
{
    struct use use = {NPU_ROUTINE_AscendDequant, destination, rows.length,
                      .results = {{destination, rows_elements(rows)}},
                      .sources = {{source, rows_elements(rows)}, {scales.tensor, rows.length}}};
    struct steps begun;
    if (!use_begin(&begun, site, options, &use))
        return;
    REQUIRE(CALL_OF(&begun), ROUTINE_EMPTY_ROWS, rows.length > 0, 0);
    use_require_rows(&begun, source, rows);
    if (scales.tensor && scales.tensor->dtype == NPU_UINT64)
        npu_report_unsupported("AscendDequant with uint64_t scales");
    struct npu_tensor factors = source_part(&begun, scales, 0, NPU_FLOAT32);
    struct steps all = steps_on(&begun, rows.count * rows.stride);
    struct npu_tensor values = converted(&all, *source, NPU_FLOAT32);
    struct window sums = {values, 0, rows.stride};
    struct window results = {*destination, 0, tensor_padded_length(destination, rows.stride)};
    bool is_float = destination->dtype == NPU_FLOAT32;
    step_scale_rows(&begun, is_float ? results : sums, sums, factors, rows.count);
    if (is_float)
        return;
    struct window narrowed = {converted(&all, values, destination->dtype), 0, rows.stride};
    step_move(&begun, results, narrowed, rows.count);
}
