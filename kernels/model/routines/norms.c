/* The normalisations, in float32. Padding is computed too, but never reduced. */
#include "kernels/model/routines/terms.h"
#include "kernels/toolkit/include/npupool/device.h"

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
    step_scalar(&steps, NPU_OP_Muls, x, x, steps_peek(step_fetch(&steps, *call->gamma, index)));
    step_scalar(&steps, NPU_OP_Adds, x, x, steps_peek(step_fetch(&steps, *call->beta, index)));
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

void npu_normalize(struct npu_site site, const struct npu_norm_call *call)
{
    struct steps steps = steps_begin(site, call->routine, call->source->dtype, call->rows.stride);
    if (call->routine == NPU_ROUTINE_BatchNorm) {
        normalize_columns(&steps, call);
        return;
    }
    for (uint64_t row = 0; row < call->rows.count; row++)
        normalize_row(steps, call, row);
}

static float mean_product(struct steps steps, struct npu_tensor a, struct npu_tensor b,
                          uint32_t length)
{
    return steps_peek(mean_of(&steps, binary(&steps, NPU_OP_Mul, a, b), length));
}

/* With g = gradient * gamma and x standardized, this is (g - mean(g) - x * mean(g * x)) * factor.
 */
void npu_norm_gradient(struct npu_site site, const struct npu_norm_call *call,
                       const struct npu_tensor *gradient, const struct npu_tensor *standardized)
{
    struct steps all = steps_begin(site, call->routine, call->source->dtype, call->rows.stride);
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

void npu_norm_weight_gradients(struct npu_site site, const struct npu_norm_call *call,
                               const struct npu_tensor *gradient)
{
    struct steps steps = steps_begin(site, call->routine, call->source->dtype, call->rows.stride);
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
