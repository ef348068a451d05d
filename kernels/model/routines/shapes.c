/* Calls that move or fill without computing: Broadcast, Pad, UnPad, Fill, Arange and the filters.
 */
#include "kernels/model/api/vector.h"
#include "kernels/model/execute/elements.h"
#include "kernels/model/report.h"
#include "kernels/model/routines/terms.h"

enum {
    FILLED_PER_COPY = 8192,
};

static uint32_t product(const uint32_t *dims, uint32_t count)
{
    uint32_t result = 1;
    for (uint32_t i = 0; i < count; i++)
        result *= dims[i];
    return result;
}

static void check_repeated_row(struct npu_site site, const struct npu_tensor *source,
                               uint32_t length)
{
    const struct core *core = scheduler_core();
    if (length != tensor_padded_length(source, length) && core->soc->family->core != SOC_CORE_950)
        REPORT(
            core, site, FINDING_MISALIGNED, SEVERITY_WARNING,
            "Broadcast along axis 0 needs rows of whole 32-byte blocks, and these have %u "
            "elements. Pad them to %u.",
            "沿第 0 维做 Broadcast 要求每行按 32 字节对齐，而这里每行有 %u 个元素。请补齐到 %u 个。",
            length, tensor_padded_length(source, length));
}

/* Widens one axis at a time, from the last. */
void npu_broadcast(struct npu_site site, const struct npu_tensor *destination,
                   const struct npu_tensor *source, const uint32_t *destination_shape,
                   const uint32_t *source_shape, uint32_t rank)
{
    uint32_t count = product(source_shape, rank), final_count = product(destination_shape, rank);
    struct steps steps = steps_begin(site, NPU_ROUTINE_Broadcast, source->dtype, count);
    if (count == final_count)
        step_convert(&steps, *destination, *source);
    else if (rank == 2 && source_shape[1] == destination_shape[1])
        check_repeated_row(site, source, source_shape[1]);

    struct npu_tensor narrow = *source;
    for (uint32_t axis = rank; axis-- > 0;) {
        if (source_shape[axis] == destination_shape[axis])
            continue;
        uint32_t rows = product(source_shape, axis);
        uint32_t inner = product(destination_shape + axis + 1, rank - axis - 1);
        uint32_t length = inner * destination_shape[axis];
        steps.count = rows * length;
        struct window wide = {*destination, 0, length};
        if (steps.count < final_count)
            wide.tensor = steps_temporary(&steps, source->dtype);
        steps.count = MIN(inner, length);
        step_move(&steps, wide, (struct window){narrow, 0, inner}, rows);
        step_spread(&steps, wide, rows, length);
        narrow = wide.tensor;
    }
}

static void fill_columns(const struct steps *steps, const struct npu_pad_call *call, uint32_t first,
                         uint32_t count)
{
    struct steps columns = steps_on(steps, count);
    struct npu_tensor filler = constant(&columns, call->source->dtype, call->value);
    uint32_t stride = tensor_padded_length(call->source, call->width);
    step_move(&columns, (struct window){*call->destination, first, stride},
              (struct window){filler, 0, 0}, call->height);
}

/* Rows of whole blocks have their last columns replaced. Other rows are packed, and grow. */
void npu_pad(struct npu_site site, const struct npu_pad_call *call)
{
    uint32_t stride = tensor_padded_length(call->source, call->width);
    uint32_t left = MIN(call->left, stride - call->width);
    uint32_t kept = call->width - (stride == call->width ? MIN(call->right, stride) : 0);
    struct steps steps = steps_begin(site, NPU_ROUTINE_Pad, call->source->dtype, kept);
    step_move(&steps, (struct window){*call->destination, left, stride},
              (struct window){*call->source, 0, call->width}, call->height);
    fill_columns(&steps, call, 0, left);
    fill_columns(&steps, call, left + kept, MIN(call->right, stride - left - kept));
}

void npu_unpad(struct npu_site site, const struct npu_pad_call *call)
{
    uint32_t kept = call->width - MIN(call->right, call->width);
    struct steps steps = steps_begin(site, NPU_ROUTINE_UnPad, call->source->dtype, kept);
    step_move(&steps, (struct window){*call->destination, 0, kept},
              (struct window){*call->source, 0, call->width}, call->height);
}

static void store_globally(const struct steps *steps, struct npu_tensor destination,
                           struct npu_tensor source)
{
    struct instruction copy = {NPU_OP_DataCopy, NPU_PIPE_MTE3, steps->site, .operand_count = 2,
                               .routine = steps->routine};
    copy.operands[0] = operand_of_elements(&destination, ACCESS_WRITE, steps->count);
    copy.operands[1] = operand_of_elements(&source, ACCESS_READ, steps->count);
    vector_issue(scheduler_core(), &copy);
}

void npu_fill_global(struct npu_site site, const struct npu_tensor *destination, uint64_t count,
                     const void *value)
{
    struct steps steps =
        steps_begin(site, NPU_ROUTINE_Fill, destination->dtype, MIN(count, FILLED_PER_COPY));
    struct npu_tensor filler = steps_temporary(&steps, destination->dtype);
    npu_vector(site, &(struct npu_vector_call){NPU_OP_Duplicate,
                                               {NPU_LANES_COUNT, 1, {steps.count, 0}},
                                               {&filler},
                                               .scalar = value});
    int event = npu_event_take(site, NPU_PIPE_V, NPU_PIPE_MTE3, false);
    npu_set_flag(site, NPU_PIPE_V, NPU_PIPE_MTE3, event);
    npu_wait_flag(site, NPU_PIPE_V, NPU_PIPE_MTE3, event);
    for (uint64_t done = 0; done < count; done += FILLED_PER_COPY) {
        steps.count = MIN(count - done, FILLED_PER_COPY);
        store_globally(&steps, tensor_from(*destination, done), filler);
    }
    npu_pipe_barrier(site, NPU_PIPE_MTE3);
}

void npu_arange(struct npu_site site, const struct npu_tensor *destination, double first,
                double step, uint32_t count)
{
    struct steps steps = steps_begin(site, NPU_ROUTINE_Arange, destination->dtype, count);
    struct npu_tensor y = steps_temporary(
        &steps, elements_are_floats(destination->dtype) ? NPU_FLOAT32 : destination->dtype);
    step_count_up(&steps, y);
    step_scalar(&steps, NPU_OP_Muls, y, y, step);
    step_scalar(&steps, NPU_OP_Adds, y, y, first);
    step_convert(&steps, *destination, y);
}

/* A row of the mask may start anywhere, so it is read through a temporary. */
static struct npu_tensor mask_bits(struct steps *steps, const struct npu_filter_call *call,
                                   uint64_t row)
{
    struct npu_tensor mask = *call->mask;
    if (mask.dtype == NPU_BOOL)
        mask = tensor_as(mask, NPU_UINT8);
    struct npu_tensor copy = steps_temporary(steps, mask.dtype);
    struct steps moved =
        steps_on(steps, call->mask_is_bits ? (steps->count + 7) / 8 : steps->count);
    step_move(&moved, (struct window){copy, 0, 0},
              (struct window){mask, row * call->mask_stride, 0}, 1);
    return call->mask_is_bits ? copy : IS(copy, NE, 0);
}

static void filter_row(struct steps steps, const struct npu_filter_call *call, uint64_t row)
{
    uint64_t start = row * call->rows.stride;
    struct npu_tensor y = tensor_from(*call->destination, start);
    struct npu_tensor if_set = source_part(&steps, call->if_set, start, y.dtype);
    struct npu_tensor if_clear = source_part(&steps, call->if_clear, start, y.dtype);
    if (call->scale != 1)
        if_set = with_number(&steps, NPU_OP_Muls, if_set, call->scale);
    step_select(&steps, y, mask_bits(&steps, call, row), if_set, if_clear);
}

void npu_filter(struct npu_site site, const struct npu_filter_call *call)
{
    struct steps steps =
        steps_begin(site, call->routine, call->destination->dtype, call->rows.length);
    for (uint64_t row = 0; row < call->rows.count; row++)
        filter_row(steps, call, row);
}
