/* Calls that move or fill without computing: Broadcast, Pad, UnPad, Fill, Arange and the filters.
 */
#include <math.h>

#include "kernels/interface/npupool/routine_room.h"
#include "kernels/model/api/handles.h"
#include "kernels/model/api/vector.h"
#include "kernels/model/execute/elements.h"
#include "kernels/model/routines/terms.h"
#include "kernels/model/routines/use.h"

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

static void require_broadcast_shapes(const struct steps *steps, const struct npu_tensor *source,
                                     const uint32_t *destination_shape,
                                     const uint32_t *source_shape, uint32_t rank)
{
    const struct call *call = CALL_OF(steps);
    for (uint32_t axis = 0; axis < rank; axis++)
        REQUIRE(call, BROADCAST_SHAPES,
                source_shape[axis] == 1 || source_shape[axis] == destination_shape[axis], axis,
                source_shape[axis], destination_shape[axis]);
    if (rank != 2 || steps->count == 1)
        return;
    uint32_t rows = source_shape[0], length = source_shape[1];
    if (rows != destination_shape[0])
        REQUIRE(call, BROADCAST_ROWS, length == tensor_padded_length(source, length), length,
                tensor_padded_length(source, length));
    if (length != destination_shape[1])
        REQUIRE(call, BROADCAST_COLUMN, rows == tensor_padded_length(source, rows), rows);
}

/* Widens one axis at a time, from the last. */
void npu_broadcast(struct npu_site site, struct npu_routine_options options,
                   const struct npu_tensor *destination, const struct npu_tensor *source,
                   const uint32_t *destination_shape, const uint32_t *source_shape, uint32_t rank)
{
    const struct call *call = (struct call[]){call_within(site, "Broadcast")};
    REQUIRE_RANGE(call, BROADCAST_RANK, rank);
    REQUIRE_RANGE(call, BROADCAST_DIM, rank);
    uint32_t count = product(source_shape, rank), final_count = product(destination_shape, rank);
    bool spreads_by_squares =
        source_shape[rank - 1] == 1 && call->core->soc->family->core == SOC_CORE_A2;
    struct use use = {NPU_ROUTINE_Broadcast,
                      source,
                      count,
                      .results = {{destination, final_count}},
                      .sources = {{source, count}},
                      .room_bytes = npu_broadcast_room(MIN(tensor_element_bytes(source), 8), count,
                                                       final_count, destination_shape[rank - 1],
                                                       spreads_by_squares)};
    struct steps steps;
    if (!use_begin(&steps, site, options, &use))
        return;
    require_broadcast_shapes(&steps, source, destination_shape, source_shape, rank);
    if (count == final_count)
        step_convert(&steps, *destination, *source);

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

static struct use use_of_rows(enum npu_routine routine, const struct npu_pad_call *call)
{
    uint64_t count = (uint64_t)call->height * call->width;
    return (struct use){routine,
                        call->source,
                        call->width,
                        .results = {{call->destination, count}},
                        .sources = {{call->source, count}},
                        .sharing = SHARES_ALL};
}

/* Rows of whole blocks have their last columns replaced. Other rows are packed, and grow. */
void npu_pad(struct npu_site site, struct npu_routine_options options,
             const struct npu_pad_call *call)
{
    struct use use = use_of_rows(NPU_ROUTINE_Pad, call);
    options.needs_no_room = call->width * tensor_element_bytes(call->source) % BLOCK_BYTES == 0;
    struct steps steps;
    if (!use_begin(&steps, site, options, &use))
        return;
    uint32_t stride = tensor_padded_length(call->source, call->width);
    uint64_t bytes = use.sources[0].count * tensor_element_bytes(call->source);
    REQUIRE(CALL_OF(&steps), PAD_WIDTH,
            stride == call->width ? call->left == 0
                                  : (uint64_t)call->left + call->right <= stride - call->width,
            call->width, stride);
    REQUIRE(CALL_OF(&steps), PAD_BLOCKS, bytes % BLOCK_BYTES == 0, bytes);
    uint32_t left = call->left;
    uint32_t kept = steps.count =
        call->width - (stride == call->width ? MIN(call->right, stride) : 0);
    step_move(&steps, (struct window){*call->destination, left, stride},
              (struct window){*call->source, 0, call->width}, call->height);
    fill_columns(&steps, call, 0, left);
    fill_columns(&steps, call, left + kept, MIN(call->right, stride - left - kept));
}

void npu_unpad(struct npu_site site, struct npu_routine_options options,
               const struct npu_pad_call *call)
{
    struct use use = use_of_rows(NPU_ROUTINE_UnPad, call);
    options.needs_no_room = scheduler_core()->soc->family->core == SOC_CORE_A2;
    struct steps steps;
    if (!use_begin(&steps, site, options, &use))
        return;
    REQUIRE(CALL_OF(&steps), UNPAD_COLUMNS,
            call->left == 0 && call->right > 0 &&
                call->right < tensor_padded_length(call->source, 1),
            call->left, call->right);
    uint32_t kept = steps.count = call->width - MIN(call->right, call->width);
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

void npu_fill_global(struct npu_site site, const struct npu_tensor *given, uint64_t count,
                     const void *value)
{
    struct use use = {NPU_ROUTINE_Fill, given, .count = MIN(count, FILLED_PER_COPY)};
    struct steps steps;
    if (!use_begin(&steps, site, (struct npu_routine_options){0}, &use))
        return;
    /* The stores may reach the kernel's own variables. */
    const struct npu_tensor destination = *given;
    handles_require(CALL_OF(&steps), destination.memory == NPU_GLOBAL);
    uint32_t taken = scheduler_core()->memories[NPU_UB].allocated;
    REQUIRE(CALL_OF(&steps), FILL_BEFORE_BUFFERS, taken == 0, taken);
    struct npu_tensor filler = steps_temporary(&steps, destination.dtype);
    npu_vector(site, &(struct npu_vector_call){NPU_OP_Duplicate,
                                               {NPU_LANES_COUNT, 1, {steps.count, 0}},
                                               {&filler},
                                               .scalar = value});
    int event = npu_event_take(site, NPU_PIPE_V, NPU_PIPE_MTE3, false);
    npu_set_flag(site, NPU_PIPE_V, NPU_PIPE_MTE3, event);
    npu_wait_flag(site, NPU_PIPE_V, NPU_PIPE_MTE3, event);
    for (uint64_t done = 0; done < count; done += FILLED_PER_COPY) {
        steps.count = MIN(count - done, FILLED_PER_COPY);
        store_globally(&steps, tensor_from(destination, done), filler);
    }
    npu_pipe_barrier(site, NPU_PIPE_MTE3);
}

void npu_arange(struct npu_site site, const struct npu_tensor *destination, double first,
                double step, uint32_t count)
{
    struct use use = {NPU_ROUTINE_Arange, destination, count, .results = {{destination, count}}};
    struct steps steps;
    if (!use_begin(&steps, site, (struct npu_routine_options){0}, &use))
        return;
    REQUIRE(CALL_OF(&steps), ARANGE_STEP, !(step < 0), 0);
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

static void require_mask(const struct steps *steps, const struct npu_filter_call *call)
{
    const struct call *asked = CALL_OF(steps);
    uint32_t length = call->rows.length, stride = call->mask_stride;
    REQUIRE(asked, FILTER_MASK_LENGTH, (uint64_t)stride * (call->mask_is_bits ? 8 : 1) >= length,
            stride, length);
    if (call->routine == NPU_ROUTINE_Select) {
        use_require_rows(steps, call->destination, call->rows);
        REQUIRE(asked, SELECT_MASK_ROWS,
                stride % 16 == 0 && stride == tensor_padded_length(call->mask, stride), stride);
    } else if (call->routine == NPU_ROUTINE_DropOut) {
        uint32_t used = call->mask_is_bits ? divide_up(length, 8) : length;
        REQUIRE(asked, DROPOUT_PROBABILITY, call->scale > 1 && isfinite(call->scale), 0);
        REQUIRE(asked, DROPOUT_MASK_ROWS, used == stride || used % 2 == 0, used);
    }
}

void npu_filter(struct npu_site site, struct npu_routine_options options,
                const struct npu_filter_call *call)
{
    uint64_t all = rows_elements(call->rows);
    struct use use = {call->routine,
                      call->destination,
                      call->rows.length,
                      .results = {{call->destination, all}},
                      .sources = {{call->if_set.tensor, all},
                                  {call->if_clear.tensor, all},
                                  {call->mask, (uint64_t)call->rows.count * call->mask_stride}},
                      .sharing = call->routine == NPU_ROUTINE_Where ? SHARES_NOTHING : SHARES_ALL};
    options.needs_no_room = call->mask_is_bits;
    struct steps steps;
    if (!use_begin(&steps, site, options, &use))
        return;
    require_mask(&steps, call);
    for (uint64_t row = 0; row < call->rows.count; row++)
        filter_row(steps, call, row);
}
