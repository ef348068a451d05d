/* The normalisations, in float32. Padding is computed too, but never reduced. */
#include "kernels/interface/npupool/device.h"
#include "kernels/model/api/handles.h"
#include "kernels/model/routines/domains.h"
#include "kernels/model/routines/terms.h"
#include "kernels/model/routines/use.h"

static struct npu_tensor wide_row(struct steps *steps, const struct npu_tensor *tensor,
                                  uint64_t row)
{
    return converted(steps, tensor_from(*tensor, row * steps->count), NPU_FLOAT32);
}

static struct npu_tensor mean_of(struct steps *steps, struct npu_tensor x, uint32_t length)
{
    struct steps data = steps_on(steps, length), one = steps_on(steps, 1);
    struct npu_tensor mean = step_reduce(&data, NPU_REDUCE_SUM, x);
    steps->scratch_used = data.scratch_used;
    step_scalar(&one, NPU_OP_Muls, mean, mean, 1.0 / length);
    return mean;
}

static struct npu_tensor inverse_deviation(struct steps *steps, struct npu_tensor variance,
                                           float epsilon)
{
    return DIVIDE(NUMBER(1), SQRT(SHIFT(variance, epsilon)));
}

static void store_statistic(const struct steps *steps, const struct npu_tensor *tensor,
                            uint64_t row, struct npu_tensor value)
{
    if (tensor)
        step_store(steps, *tensor, row, 1, value);
}

/* Subtracts the row's mean from x, and returns its variance. */
static struct npu_tensor center_row(struct steps *steps, const struct npu_norm_call *call,
                                    uint64_t row, struct npu_tensor x)
{
    if (call->routine == NPU_ROUTINE_Normalize || call->routine == NPU_ROUTINE_LayerNormGrad) {
        float mean = steps_peek(step_fetch(steps, *call->mean, row));
        step_scalar(steps, NPU_OP_Adds, x, x, -mean);
        return step_fetch(steps, *call->variance, row);
    }
    if (call->routine != NPU_ROUTINE_RmsNorm) {
        struct npu_tensor mean = mean_of(steps, x, call->rows.length);
        store_statistic(steps, call->mean, row, mean);
        step_scalar(steps, NPU_OP_Adds, x, x, -steps_peek(mean));
    }
    struct npu_tensor variance = mean_of(steps, MULTIPLY(x, x), call->rows.length);
    store_statistic(steps, call->variance, row, variance);
    return variance;
}

/* Returns the factor that it scaled by. */
static float standardize_row(struct steps steps, const struct npu_norm_call *call, uint64_t row,
                             struct npu_tensor x)
{
    struct npu_tensor variance = center_row(&steps, call, row, x);
    struct steps one = steps_on(&steps, 1);
    struct npu_tensor factor = inverse_deviation(&one, variance, call->epsilon);
    store_statistic(&one, call->inverse_deviation, row, factor);
    step_scalar(&steps, NPU_OP_Muls, x, x, steps_peek(factor));
    return steps_peek(factor);
}

/* x = x op row, where the tensor may be absent. */
static void combine_with_row(struct steps steps, enum npu_operation operation, struct npu_tensor x,
                             const struct npu_tensor *tensor, uint64_t row)
{
    if (tensor)
        step_binary(&steps, operation, x, x, wide_row(&steps, tensor, row));
}

/* Scales and shifts all of x by one element of gamma and of beta. */
static void scale_by_element(struct steps steps, const struct npu_norm_call *call,
                             struct npu_tensor x, uint64_t index)
{
    struct npu_tensor gamma = step_fetch(&steps, *call->gamma, index);
    struct npu_tensor beta = step_fetch(&steps, *call->beta, index);
    struct steps one = steps_on(&steps, 1);
    domains_check(&one, call->routine, 0, gamma);
    domains_check(&one, call->routine, 0, beta);
    step_scalar(&steps, NPU_OP_Muls, x, x, steps_peek(gamma));
    step_scalar(&steps, NPU_OP_Adds, x, x, steps_peek(beta));
}

static void scale_channels(const struct steps *steps, const struct npu_norm_call *call,
                           uint64_t row, struct npu_tensor x)
{
    uint32_t plane = call->rows.length / call->channels_per_group;
    if (plane != tensor_padded_length(call->source, plane))
        npu_report_unsupported("GroupNorm with H * W that is not a multiple of 32 bytes");
    for (uint64_t channel = 0; channel < call->channels_per_group; channel++)
        scale_by_element(steps_on(steps, plane), call, tensor_from(x, channel * plane),
                         row % call->groups * call->channels_per_group + channel);
}

static void normalize_row(struct steps steps, const struct npu_norm_call *call, uint64_t row)
{
    struct npu_tensor x = wide_row(&steps, call->source, row);
    if (call->sublayer) {
        step_scalar(&steps, NPU_OP_Muls, x, x, call->alpha);
        combine_with_row(steps, NPU_OP_Add, x, call->sublayer, row);
    }
    standardize_row(steps, call, row, x);
    if (call->routine == NPU_ROUTINE_GroupNorm) {
        scale_channels(&steps, call, row, x);
    } else {
        combine_with_row(steps, NPU_OP_Mul, x, call->gamma, 0);
        combine_with_row(steps, NPU_OP_Add, x, call->beta, 0);
    }
    step_convert(&steps, tensor_from(*call->destination, row * steps.count), x);
}

static struct npu_tensor centered_row(struct steps *steps, const struct npu_norm_call *call,
                                      uint64_t row, struct npu_tensor mean)
{
    struct npu_tensor x = wide_row(steps, call->source, row);
    step_binary(steps, NPU_OP_Sub, x, x, mean);
    return x;
}

/* BatchNorm takes its statistics over the rows, and has a gamma and a beta for each row. */
static void normalize_columns(struct steps *steps, const struct npu_norm_call *call)
{
    struct npu_tensor mean = NUMBER(0), variance = NUMBER(0);
    for (uint64_t row = 0; row < call->rows.count; row++)
        combine_with_row(*steps, NPU_OP_Add, mean, call->source, row);
    step_scalar(steps, NPU_OP_Muls, mean, mean, 1.0 / call->rows.count);
    for (uint64_t row = 0; row < call->rows.count; row++) {
        struct steps turn = *steps;
        struct npu_tensor x = centered_row(&turn, call, row, mean);
        step_binary(&turn, NPU_OP_Mul, x, x, x);
        step_binary(&turn, NPU_OP_Add, variance, variance, x);
    }
    step_scalar(steps, NPU_OP_Muls, variance, variance, 1.0 / call->rows.count);
    step_convert(steps, *call->mean, mean);
    step_convert(steps, *call->variance, variance);

    struct npu_tensor factor = inverse_deviation(steps, variance, call->epsilon);
    for (uint64_t row = 0; row < call->rows.count; row++) {
        struct steps turn = *steps;
        struct npu_tensor x = centered_row(&turn, call, row, mean);
        step_binary(&turn, NPU_OP_Mul, x, x, factor);
        scale_by_element(turn, call, x, row);
        step_convert(&turn, tensor_from(*call->destination, row * turn.count), x);
    }
}

static struct use use_of(const struct npu_norm_call *call)
{
    uint64_t all = rows_elements(call->rows), statistics = call->rows.count;
    uint64_t weights = call->rows.stride;
    if (call->routine == NPU_ROUTINE_BatchNorm) {
        statistics = call->rows.stride;
        weights = call->rows.count;
    } else if (call->routine == NPU_ROUTINE_GroupNorm) {
        weights = (uint64_t)call->groups * call->channels_per_group;
    }
    struct use use = {
        call->routine,
        call->source,
        call->rows.stride,
        .results = {{call->destination, all}, {call->inverse_deviation, statistics}},
        .sources = {{call->source, all}, {call->gamma, weights}, {call->beta, weights}},
        .sharing = call->may_work_in_place ? SHARES_FIRST : SHARES_NOTHING,
        .rows = call->inverse_deviation ? call->rows.count : 0};
    bool reads_statistics =
        call->routine == NPU_ROUTINE_Normalize || call->routine == NPU_ROUTINE_LayerNormGrad;
    struct part *moments = (reads_statistics ? use.sources : use.results) + 3;
    moments[0] = (struct part){call->mean, statistics};
    moments[1] = (struct part){call->variance, statistics};
    if (!reads_statistics)
        use.sources[3] = (struct part){call->sublayer, all};
    return use;
}

static void require_shape(const struct steps *steps, struct npu_routine_options options,
                          const struct npu_norm_call *call)
{
    struct npu_rows rows = call->rows;
    const struct call *asked = CALL_OF(steps);
    use_require_rows(steps, call->source, rows);
    if (options.in_basic_blocks)
        REQUIRE(asked, NORM_BASIC_BLOCK, use_is_basic_block(rows), rows.count, rows.stride);
    if (call->routine == NPU_ROUTINE_DeepNorm)
        REQUIRE_RANGE(asked, DEEP_NORM_LENGTH, rows.stride);
    if (call->routine != NPU_ROUTINE_Normalize && call->routine != NPU_ROUTINE_BatchNorm)
        REQUIRE(asked, NORM_REUSE, !options.reuses_source || call->source->dtype == NPU_FLOAT32, 0);
    if (call->gamma)
        REQUIRE(asked, NORM_WEIGHT_TYPE,
                call->gamma->dtype == NPU_FLOAT32 || call->gamma->dtype == call->source->dtype, 0);
}

void npu_normalize(struct npu_site site, struct npu_routine_options options,
                   const struct npu_norm_call *call)
{
    struct use use = use_of(call);
    struct steps steps;
    if (!use_begin(&steps, site, options, &use))
        return;
    require_shape(&steps, options, call);
    handles_require(CALL_OF(&steps), !call->sublayer || call->routine == NPU_ROUTINE_DeepNorm);
    if (call->routine == NPU_ROUTINE_GroupNorm)
        REQUIRE(CALL_OF(&steps), NORM_GROUPS, call->groups > 0 && call->channels_per_group > 0, 0);
    if (call->routine == NPU_ROUTINE_BatchNorm) {
        normalize_columns(&steps, call);
        return;
    }
    for (uint64_t row = 0; row < call->rows.count; row++)
        normalize_row(steps, call, row);
    use_end(&steps, options, &use);
}

static float mean_product(struct steps steps, struct npu_tensor a, struct npu_tensor b,
                          uint32_t length)
{
    return steps_peek(mean_of(&steps, binary(&steps, NPU_OP_Mul, a, b), length));
}

/* With g = gradient * gamma and x standardized, this is (g - mean(g) - x * mean(g * x)) * factor.
 */
void npu_norm_gradient(struct npu_site site, struct npu_routine_options options,
                       const struct npu_norm_call *call, const struct npu_tensor *gradient,
                       const struct npu_tensor *standardized)
{
    struct use use = use_of(call);
    use.sharing = SHARES_ALL;
    use.results[2] = (struct part){standardized, rows_elements(call->rows)};
    use.sources[2] = (struct part){gradient, rows_elements(call->rows)};
    struct steps all;
    if (!use_begin(&all, site, options, &use))
        return;
    require_shape(&all, options, call);
    for (uint64_t row = 0; row < call->rows.count; row++) {
        struct steps steps = all;
        struct npu_tensor x = wide_row(&steps, call->source, row);
        struct npu_tensor slope = wide_row(&steps, gradient, row);
        float factor = standardize_row(steps, call, row, x);
        combine_with_row(steps, NPU_OP_Mul, slope, call->gamma, 0);
        step_convert(&steps, tensor_from(*standardized, row * steps.count), x);

        float mean_slope = steps_peek(mean_of(&steps, slope, call->rows.length));
        step_scalar(&steps, NPU_OP_Muls, x, x, mean_product(steps, slope, x, call->rows.length));
        step_scalar(&steps, NPU_OP_Adds, slope, slope, -mean_slope);
        step_binary(&steps, NPU_OP_Sub, slope, slope, x);
        step_scalar(&steps, NPU_OP_Muls, slope, slope, factor);
        step_convert(&steps, tensor_from(*call->destination, row * steps.count), slope);
    }
}

void npu_norm_weight_gradients(struct npu_site site, struct npu_routine_options options,
                               const struct npu_norm_call *call, const struct npu_tensor *gradient)
{
    uint64_t all = rows_elements(call->rows);
    struct use use = {
        call->routine,
        call->source,
        call->rows.stride,
        .results = {{call->gamma, call->rows.stride}, {call->beta, call->rows.stride}},
        .sources = {{call->source, all}, {gradient, all}},
        .sharing = SHARES_ALL};
    struct steps steps;
    if (!use_begin(&steps, site, options, &use))
        return;
    require_shape(&steps, options, call);
    struct npu_tensor of_gamma = constant(&steps, NPU_FLOAT32, 0);
    struct npu_tensor of_beta = constant(&steps, NPU_FLOAT32, 0);
    for (uint64_t row = 0; row < call->rows.count; row++) {
        struct steps turn = steps;
        struct npu_tensor slope = wide_row(&turn, gradient, row);
        step_binary(&turn, NPU_OP_Add, of_beta, of_beta, slope);
        combine_with_row(turn, NPU_OP_Mul, slope, call->source, row);
        step_binary(&turn, NPU_OP_Add, of_gamma, of_gamma, slope);
    }
    step_convert(&steps, *call->gamma, of_gamma);
    step_convert(&steps, *call->beta, of_beta);
}
