/* Reductions. Sums are trees of adjacent pairs, rounded to the element type at every step. */
#include <math.h>
#include <string.h>

#include "common/dtype.h"
#include "common/float16.h"
#include "kernels/model/execute/lanes.h"

enum {
    REPEAT_LANE_LIMIT = 128,
};

/* An index below zero means that no lane took part. */
struct partial {
    double value;
    int64_t index;
};

struct reducer {
    enum npu_reduction reduction;
    enum npu_dtype dtype;
    bool saturates;
};

static const struct partial NOTHING = {0, -1};

static double rounded(const struct reducer *reducer, double sum)
{
    if (reducer->dtype != NPU_FLOAT16)
        return reducer->dtype == NPU_FLOAT32 ? (float)sum : sum;
    float half = float16_to_float(float16_from_float((float)sum));
    return reducer->saturates && isinf(half) ? copysign(65504, half) : half;
}

/* Of equal extremes the earlier one stays, and NaN beats every number. */
static struct partial combine(const struct reducer *reducer, struct partial a, struct partial b)
{
    if (a.index < 0 || b.index < 0)
        return a.index < 0 ? b : a;
    if (reducer->reduction == NPU_REDUCE_SUM)
        return (struct partial){rounded(reducer, a.value + b.value), 0};
    bool beyond = reducer->reduction == NPU_REDUCE_MAX ? b.value > a.value : b.value < a.value;
    return beyond || (isnan(b.value) && !isnan(a.value)) ? b : a;
}

static struct partial reduce_tree(const struct reducer *reducer, struct partial *leaves,
                                  size_t count)
{
    for (size_t width = 1; width < count; width *= 2)
        for (size_t i = 0; i + width < count; i += 2 * width)
            leaves[i] = combine(reducer, leaves[i], leaves[i + width]);
    return leaves[0];
}

/* Returns the number of lanes in the row. */
static size_t load_row(struct partial *lanes, const struct operand *source, uint64_t row)
{
    struct operand one_row = operand_row(source, row);
    size_t size = tensor_element_bytes(&source->tensor);
    for (size_t lane = 0; lane < REPEAT_LANE_LIMIT; lane++)
        lanes[lane] = NOTHING;
    for (struct span span = {0}; span_next(&span, &one_row, 1);) {
        const uint8_t *element = operand_address(&one_row, 0, span.lane);
        for (uint64_t lane = span.lane; lane < span.lane + span.length; lane++, element += size)
            lanes[lane] =
                (struct partial){dtype_load(source->tensor.dtype, element), (int64_t)lane};
    }
    return one_row.elements;
}

static uint64_t value_bits(const struct reducer *reducer, enum npu_dtype dtype, double value)
{
    uint64_t bits = 0;
    if (elements_are_floats(dtype))
        elements_store_floats(&bits, dtype, &(float){elements_one_nan((float)value)}, 1,
                              reducer->saturates);
    else
        elements_store_integers(&bits, dtype, &(wide_integer){(int64_t)value}, 1, false);
    return bits;
}

/* An index is an integer in the place of an element, whatever the element type. */
static void store_result(const struct reducer *reducer, const struct instruction *instruction,
                         uint8_t *place, struct partial result)
{
    const struct npu_tensor *tensor = &instruction->operands[0].tensor;
    size_t size = tensor_element_bytes(tensor);
    uint64_t value = value_bits(reducer, tensor->dtype, result.value);
    enum npu_reduce_order order = instruction->order;
    if (order == NPU_ONLY_INDEX)
        memcpy(place, &result.index, sizeof(uint32_t));
    else
        memcpy(place + (order == NPU_INDEX_THEN_VALUE ? size : 0), &value, size);
    if (order == NPU_VALUE_THEN_INDEX || order == NPU_INDEX_THEN_VALUE)
        memcpy(place + (order == NPU_VALUE_THEN_INDEX ? size : 0), &result.index, size);
}

static struct reducer reducer_for(const struct core *core, const struct instruction *instruction)
{
    return (struct reducer){instruction->mode, instruction->operands[1].tensor.dtype,
                            core->registers.saturates};
}

static struct partial in_whole_tensor(struct partial result, const struct operand *source,
                                      uint64_t row)
{
    if (result.index >= 0)
        result.index += (int64_t)(row * REPEAT_BYTES / tensor_element_bytes(&source->tensor));
    return result;
}

static void remember(struct core *core, const struct reducer *reducer, struct partial total)
{
    core->reduced.value = value_bits(reducer, reducer->dtype, total.value);
    core->reduced.index = total.index;
}

void execute_reduce_rows(struct core *core, const struct instruction *instruction)
{
    struct reducer reducer = reducer_for(core, instruction);
    const struct operand *source = &instruction->operands[1];
    size_t group_lanes = instruction->group_lanes;
    struct partial total = NOTHING;
    for (uint64_t row = 0; row < operand_rows(source); row++) {
        struct partial lanes[REPEAT_LANE_LIMIT];
        size_t lane_count = load_row(lanes, source, row);
        for (size_t group = 0; group * group_lanes < lane_count; group++) {
            struct partial result = reduce_tree(&reducer, lanes + group * group_lanes, group_lanes);
            if (result.index >= 0)
                store_result(&reducer, instruction,
                             operand_address(&instruction->operands[0], row, group), result);
            total = combine(&reducer, total, in_whole_tensor(result, source, row));
        }
    }
    remember(core, &reducer, total);
}

void execute_reduce_all(struct core *core, const struct instruction *instruction)
{
    struct reducer reducer = reducer_for(core, instruction);
    const struct operand *source = &instruction->operands[1];
    size_t rows = operand_rows(source);
    g_autofree struct partial *of_rows = g_new(struct partial, rows);
    struct partial total = NOTHING;
    for (size_t row = 0; row < rows; row++) {
        struct partial lanes[REPEAT_LANE_LIMIT];
        size_t lane_count = load_row(lanes, source, row);
        of_rows[row] = in_whole_tensor(reduce_tree(&reducer, lanes, lane_count), source, row);
        total = combine(&reducer, total, of_rows[row]);
    }
    if (!instruction->sums_in_sequence)
        total = reduce_tree(&reducer, of_rows, rows);
    store_result(&reducer, instruction, instruction->operands[0].tensor.address, total);
    remember(core, &reducer, total);
}
