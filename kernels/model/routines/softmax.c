/* Softmax and its kin, row by row in float32. Padding is computed too, but never reduced. */
#include <glib.h>

#include "common/dtype.h"
#include "kernels/model/routines/domains.h"
#include "kernels/model/routines/terms.h"
#include "kernels/model/routines/use.h"

struct row {
    const struct npu_softmax_call *call;
    uint64_t number;
    struct steps steps;
};

static uint32_t statistic_width(const struct row *row, const struct npu_tensor *tensor)
{
    return row->call->packs_statistics ? 1 : tensor_padded_length(tensor, 1);
}

static struct npu_tensor fetch_statistic(struct row *row, const struct npu_tensor *tensor)
{
    return step_fetch(&row->steps, *tensor, row->number * statistic_width(row, tensor));
}

static void store_statistic(const struct row *row, const struct npu_tensor *tensor,
                            struct npu_tensor value)
{
    if (!tensor)
        return;
    uint32_t width = statistic_width(row, tensor);
    step_store(&row->steps, *tensor, row->number * width, width, value);
}

static struct npu_tensor reduce_row(struct row *row, enum npu_reduction reduction,
                                    struct npu_tensor x)
{
    row->steps.count = row->call->rows.length;
    struct npu_tensor result = step_reduce(&row->steps, reduction, x);
    row->steps.count = row->call->rows.stride;
    return result;
}

static void exponentiate(const struct row *row, struct npu_tensor x, struct npu_tensor max)
{
    step_scalar(&row->steps, NPU_OP_Adds, x, x, -steps_peek(max));
    step_unary(&row->steps, NPU_OP_Exp, x, x);
}

static void divide_row(const struct row *row, struct npu_tensor x, struct npu_tensor sum)
{
    struct steps steps = row->steps;
    step_binary(&steps, NPU_OP_Div, x, x, constant(&steps, NPU_FLOAT32, steps_peek(sum)));
}

static void use_given_statistics(struct row *row, struct npu_tensor x)
{
    exponentiate(row, x, fetch_statistic(row, row->call->earlier_max));
    divide_row(row, x, fetch_statistic(row, row->call->earlier_sum));
}

/* Adds the earlier sum, scaled to the new maximum, and gives out the weight of earlier results. */
static void add_earlier_sum(struct row *row, struct npu_tensor sum, struct npu_tensor max,
                            struct npu_tensor earlier_max)
{
    struct npu_tensor earlier_sum = fetch_statistic(row, row->call->earlier_sum);
    struct steps one = steps_on(&row->steps, 1);
    struct npu_tensor weight = earlier_max;
    step_binary(&one, NPU_OP_Sub, weight, earlier_max, max);
    step_unary(&one, NPU_OP_Exp, weight, weight);
    step_binary(&one, NPU_OP_Mul, earlier_sum, earlier_sum, weight);
    step_binary(&one, NPU_OP_Add, sum, sum, earlier_sum);
    /* The first version keeps its results divided by their sum. */
    if (row->call->routine == NPU_ROUTINE_SoftmaxFlash)
        step_binary(&one, NPU_OP_Div, weight, earlier_sum, sum);
    store_statistic(row, row->call->earlier_weight, weight);
}

static void find_statistics(struct row *row, struct npu_tensor x)
{
    const struct npu_softmax_call *call = row->call;
    struct npu_tensor max = reduce_row(row, NPU_REDUCE_MAX, x), earlier_max = {0};
    store_statistic(row, call->own_max, max);
    if (call->earlier_max) {
        earlier_max = fetch_statistic(row, call->earlier_max);
        struct steps one = steps_on(&row->steps, 1);
        step_binary(&one, NPU_OP_Max, max, max, earlier_max);
    }
    exponentiate(row, x, max);
    struct npu_tensor sum = reduce_row(row, NPU_REDUCE_SUM, x);
    if (call->earlier_max)
        add_earlier_sum(row, sum, max, earlier_max);
    if (call->routine != NPU_ROUTINE_SoftmaxFlashV2)
        divide_row(row, x, sum);
    store_statistic(row, call->sum, sum);
    store_statistic(row, call->max, max);
}

/* As it stands in the call, before its tensor is checked. */
static struct part statistic_part(const struct npu_softmax_call *call,
                                  const struct npu_tensor *tensor)
{
    uint32_t width =
        tensor && !call->packs_statistics ? BLOCK_BYTES * 8 / MAX(tensor->element_bits, 1) : 1;
    return (struct part){tensor, (uint64_t)call->rows.count * width};
}

static void require_shape(const struct steps *steps, struct npu_routine_options options,
                          const struct npu_tensor *source, struct npu_rows rows)
{
    use_require_rows(steps, source, rows);
    if (options.in_basic_blocks)
        REQUIRE(CALL_OF(steps), SOFTMAX_BASIC_BLOCK,
                use_is_basic_block(rows) &&
                    rows.stride * tensor_element_bytes(source) >= REPEAT_BYTES,
                rows.count, rows.stride);
}

void npu_softmax(struct npu_site site, struct npu_routine_options options,
                 const struct npu_softmax_call *call)
{
    uint64_t all = rows_elements(call->rows);
    struct use use = {
        call->routine,
        call->source,
        call->rows.stride,
        .results = {{call->destination, all},
                    statistic_part(call, call->sum),
                    statistic_part(call, call->max),
                    statistic_part(call, call->own_max),
                    statistic_part(call, call->earlier_max ? call->earlier_weight : NULL)},
        .sources = {{call->source, all},
                    statistic_part(call, call->earlier_sum),
                    statistic_part(call, call->earlier_max)},
        .sharing = call->routine == NPU_ROUTINE_LogSoftMax ? SHARES_NOTHING : SHARES_ALL,
        .rows = call->rows.count};
    struct steps steps;
    if (!use_begin(&steps, site, options, &use))
        return;
    require_shape(&steps, options, call->source, call->rows);
    for (uint64_t number = 0; number < call->rows.count; number++) {
        struct row row = {call, number, steps};
        uint64_t start = number * call->rows.stride;
        struct npu_tensor x = converted(&row.steps, tensor_from(*call->source, start), NPU_FLOAT32);
        domains_check(&steps, call->routine, 0, x);
        if (call->routine == NPU_ROUTINE_SimpleSoftMax)
            use_given_statistics(&row, x);
        else
            find_statistics(&row, x);
        /* The reference's formula and its recorded outputs both have the decimal logarithm. */
        if (call->routine == NPU_ROUTINE_LogSoftMax) {
            step_unary(&steps, NPU_OP_Ln, x, x);
            step_scalar(&steps, NPU_OP_Muls, x, x, 1 / G_LN10);
        }
        step_convert(&steps, tensor_from(*call->destination, start), x);
    }
}

void npu_softmax_gradient(struct npu_site site, struct npu_routine_options options,
                          enum npu_routine routine, struct npu_rows rows,
                          const struct npu_tensor *destination, const struct npu_tensor *gradient,
                          const struct npu_tensor *source)
{
    const struct npu_softmax_call call = {.rows = rows};
    struct use use = {routine,
                      source,
                      rows.stride,
                      .results = {{destination, rows_elements(rows)}},
                      .sources = {{source, rows_elements(rows)}, {gradient, rows_elements(rows)}},
                      .sharing = SHARES_ALL};
    if (routine == NPU_ROUTINE_SoftmaxGradFront)
        use.results[0] = statistic_part(&call, destination);
    struct steps all;
    if (!use_begin(&all, site, options, &use))
        return;
    require_shape(&all, options, source, rows);
    for (uint64_t number = 0; number < rows.count; number++) {
        struct row row = {&call, number, all};
        struct steps *steps = &row.steps;
        uint64_t start = number * rows.stride;
        struct npu_tensor y = converted(steps, tensor_from(*source, start), NPU_FLOAT32);
        struct npu_tensor slope = converted(steps, tensor_from(*gradient, start), NPU_FLOAT32);
        struct npu_tensor sum = reduce_row(&row, NPU_REDUCE_SUM, MULTIPLY(y, slope));
        if (routine == NPU_ROUTINE_SoftmaxGradFront) {
            store_statistic(&row, destination, sum);
            continue;
        }
        step_scalar(steps, NPU_OP_Adds, slope, slope, -steps_peek(sum));
        step_binary(steps, NPU_OP_Mul, slope, slope, y);
        step_convert(steps, tensor_from(*destination, start), slope);
    }
}

bool npu_softmax_adjust(struct npu_site site, const struct npu_softmax_call *call, uint32_t bits,
                        float value)
{
    struct use use = {NPU_ROUTINE_AdjustSoftMaxRes,
                      call->destination,
                      call->rows.stride,
                      .results = {{call->destination, rows_elements(call->rows)}},
                      .sources = {statistic_part(call, call->max)},
                      .sharing = SHARES_ALL};
    struct steps steps;
    if (!use_begin(&steps, site, (struct npu_routine_options){0}, &use))
        return false;
    use_require_rows(&steps, call->destination, call->rows);
    /* The bits are those of the maximum's own type, and the host is little-endian. */
    double wanted = dtype_load(call->max->dtype, &(uint64_t){bits});
    bool has_adjusted = false;
    for (uint64_t number = 0; number < call->rows.count; number++) {
        struct row row = {call, number, steps};
        if (steps_peek(fetch_statistic(&row, call->max)) != wanted)
            continue;
        step_fill(&steps, tensor_from(*call->destination, number * call->rows.stride), value);
        has_adjusted = true;
    }
    return has_adjusted;
}
