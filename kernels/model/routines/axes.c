/* Reductions and running sums along one axis of a matrix. They never read a row's padding. */
#include "kernels/interface/npupool/routine_room.h"
#include "kernels/model/execute/elements.h"
#include "kernels/model/routines/domains.h"
#include "kernels/model/routines/formulas.h"
#include "kernels/model/routines/use.h"

/* Any and All take only zeros and ones. */
static enum npu_operation combining_operation(enum npu_routine routine)
{
    switch (routine) {
    case NPU_ROUTINE_ReduceMax:
    case NPU_ROUTINE_ReduceAny:
        return NPU_OP_Max;
    case NPU_ROUTINE_ReduceMin:
    case NPU_ROUTINE_ReduceAll:
        return NPU_OP_Min;
    case NPU_ROUTINE_ReduceProd:
        return NPU_OP_Mul;
    default:
        return NPU_OP_Add;
    }
}

static struct npu_tensor copy_of_row(struct steps *steps, const struct npu_axis_call *call,
                                     uint64_t row)
{
    struct npu_tensor x = steps_temporary(steps, call->source->dtype);
    step_move(steps, (struct window){x, 0, 0},
              (struct window){*call->source, row * call->rows.stride, 0}, 1);
    domains_check(steps, call->routine, 0, x);
    return call->widens && x.dtype != NPU_FLOAT32 ? converted(steps, x, NPU_FLOAT32) : x;
}

/* Folds the second half onto the first until one element is left, which is then x's first. */
static void fold(const struct steps *steps, enum npu_operation operation, struct npu_tensor x)
{
    for (uint32_t left = steps->count; left > 1; left -= left / 2) {
        struct steps half = steps_on(steps, left / 2);
        struct npu_tensor upper = steps_temporary(&half, x.dtype);
        step_move(&half, (struct window){upper, 0, 0}, (struct window){x, left - left / 2, 0}, 1);
        step_binary(&half, operation, x, x, upper);
    }
}

static struct npu_tensor reduce_elements(struct steps *steps, enum npu_operation operation,
                                         struct npu_tensor x)
{
    if (operation == NPU_OP_Mul || !elements_are_floats(x.dtype)) {
        fold(steps, operation, x);
        return x;
    }
    return step_reduce(steps,
                       operation == NPU_OP_Add   ? NPU_REDUCE_SUM
                       : operation == NPU_OP_Max ? NPU_REDUCE_MAX
                                                 : NPU_REDUCE_MIN,
                       x);
}

static void divide_if_mean(const struct steps *steps, enum npu_routine routine,
                           struct npu_tensor total, uint32_t terms)
{
    if (routine == NPU_ROUTINE_Mean || routine == NPU_ROUTINE_ReduceMean)
        step_scalar(steps, NPU_OP_Muls, total, total, 1.0 / terms);
}

static void reduce_row(struct steps steps, const struct npu_axis_call *call, uint64_t row)
{
    struct npu_tensor total =
        reduce_elements(&steps, combining_operation(call->routine), copy_of_row(&steps, call, row));
    struct steps one = steps_on(&steps, 1);
    divide_if_mean(&one, call->routine, total, call->rows.length);
    step_store(&one, *call->destination, row, 1, total);
}

static void combine_row(struct steps steps, const struct npu_axis_call *call,
                        struct npu_tensor total, uint64_t row)
{
    step_binary(&steps, combining_operation(call->routine), total, total,
                copy_of_row(&steps, call, row));
}

static void reduce_columns(struct steps steps, const struct npu_axis_call *call)
{
    struct npu_tensor total = copy_of_row(&steps, call, 0);
    for (uint64_t row = 1; row < call->rows.count; row++)
        combine_row(steps, call, total, row);
    divide_if_mean(&steps, call->routine, total, call->rows.count);
    step_convert(&steps, *call->destination, total);
}

void npu_reduce_axis(struct npu_site site, struct npu_routine_options options,
                     const struct npu_axis_call *call)
{
    struct npu_rows rows = call->rows;
    struct use use = {call->routine, call->source, rows.length,
                      .results = {{call->destination, call->along_rows ? rows.count : rows.length}},
                      .sources = {{call->source, rows_elements(rows)}}};
    bool is_by_pattern = call->routine != NPU_ROUTINE_Sum && call->routine != NPU_ROUTINE_Mean;
    if (is_by_pattern)
        use.room_bytes = npu_reduction_room(call->routine, tensor_element_bytes(call->source),
                                            rows.count, rows.length, call->along_rows);
    else
        use.room_bytes =
            npu_row_sum_room(call->routine, tensor_element_bytes(call->source), rows.length,
                             call->widens && call->source->dtype == NPU_FLOAT16);
    use.may_work_in_source = !is_by_pattern;
    struct steps steps;
    if (!use_begin(&steps, site, options, &use))
        return;

    if (!is_by_pattern)
        REQUIRE(CALL_OF(&steps), ROUTINE_EMPTY_ROWS, rows.length > 0, 0);
    if (!is_by_pattern || scheduler_core()->soc->family->core != SOC_CORE_950)
        use_require_rows(&steps, call->source, rows);
    if (call->along_rows)
        for (uint64_t row = 0; row < rows.count; row++)
            reduce_row(steps, call, row);
    else
        reduce_columns(steps, call);
    use_end(&steps, options, &use);
}

/* After adding the row shifted by 1, 2, 4 and so on, each element holds all before it. */
static struct npu_tensor running_sums(struct steps *steps, struct npu_tensor x)
{
    struct npu_tensor shifted = steps_temporary(steps, x.dtype);
    for (uint32_t distance = 1; distance < steps->count; distance *= 2) {
        struct steps gap = steps_on(steps, distance);
        struct steps rest = steps_on(steps, steps->count - distance);
        step_fill(&gap, shifted, 0);
        step_move(&rest, (struct window){shifted, distance, 0}, (struct window){x, 0, 0}, 1);
        step_binary(steps, NPU_OP_Add, x, x, shifted);
    }
    return x;
}

void npu_cumulative_sum(struct npu_site site, struct npu_routine_options options,
                        const struct npu_axis_call *call, const struct npu_tensor *last_row)
{
    struct npu_rows rows = call->rows;
    struct use use = {
        NPU_ROUTINE_CumSum,
        call->source,
        rows.length,
        .results = {{call->destination, rows_elements(rows)}, {last_row, rows.length}},
        .sources = {{call->source, rows_elements(rows)}},
        .sharing = SHARES_ALL,
        .room_bytes = npu_running_sum_room(tensor_element_bytes(call->source), rows.length,
                                           call->along_rows)};
    struct steps steps;
    if (!use_begin(&steps, site, options, &use))
        return;
    REQUIRE(CALL_OF(&steps), ROUTINE_EMPTY_ROWS, rows_elements(rows) > 0, 0);
    use_require_rows(&steps, call->source, rows);
    struct npu_tensor total = constant(&steps, NPU_FLOAT32, 0);
    for (uint64_t row = 0; row < call->rows.count; row++) {
        struct steps turn = steps;
        if (call->along_rows)
            total = running_sums(&turn, copy_of_row(&turn, call, row));
        else
            combine_row(turn, call, total, row);
        step_convert(&turn, tensor_from(*call->destination, row * call->rows.stride), total);
    }
    if (last_row)
        step_convert(&steps, *last_row, total);
}

void npu_xor_sum(struct npu_site site, struct npu_routine_options options,
                 const struct npu_tensor *destination, const struct npu_tensor *first,
                 const struct npu_tensor *second, uint32_t count)
{
    struct use use = {NPU_ROUTINE_ReduceXorSum, first, count, .results = {{destination, 1}},
                      .sources = {{first, count}, {second, count}}};
    struct steps steps;
    if (!use_begin(&steps, site, options, &use))
        return;
    struct npu_tensor terms = converted(&steps, formula_xor(&steps, *first, *second), NPU_FLOAT32);
    struct npu_tensor total = step_reduce(&steps, NPU_REDUCE_SUM, terms);
    step_store(&steps, *destination, 0, 1, total);
}
