/* Welford's running mean and variance, for rows that are too long to hold at once. */
#include "kernels/model/routines/terms.h"
#include "kernels/model/routines/use.h"

static void copy_lanes(const struct steps *steps, const struct npu_tensor *destination,
                       const struct npu_tensor *source, uint32_t first)
{
    step_move(steps, (struct window){*destination, first, 0}, (struct window){*source, first, 0},
              1);
}

void npu_welford_update(struct npu_site site, struct npu_routine_options options,
                        const struct npu_welford_call *call, const struct npu_tensor *samples,
                        uint32_t updated, float weight)
{
    struct use use = {NPU_ROUTINE_WelfordUpdate,
                      samples,
                      updated,
                      .results = {{call->mean, call->lanes}, {call->squares, call->lanes}},
                      .sources = {{samples, updated},
                                  {call->earlier_mean, call->lanes},
                                  {call->earlier_squares, call->lanes}},
                      .sharing = options.reuses_source ? SHARES_ALL : SHARES_NOTHING};
    struct steps begun;
    if (!use_begin(&begun, site, options, &use))
        return;
    struct steps *steps = &begun;
    struct npu_tensor x = converted(steps, *samples, NPU_FLOAT32);
    struct npu_tensor distance = SUBTRACT(x, *call->earlier_mean);
    step_binary(steps, NPU_OP_Add, *call->mean, *call->earlier_mean, SCALE(distance, weight));
    step_binary(steps, NPU_OP_Add, *call->squares, *call->earlier_squares,
                MULTIPLY(distance, SUBTRACT(x, *call->mean)));

    struct steps rest = steps_on(steps, call->lanes > updated ? call->lanes - updated : 0);
    copy_lanes(&rest, call->mean, call->earlier_mean, updated);
    copy_lanes(&rest, call->squares, call->earlier_squares, updated);
}

static struct npu_tensor samples_in_lanes(struct steps *steps,
                                          const struct npu_welford_counts *counts)
{
    if (counts->tensor)
        return converted(steps, *counts->tensor, NPU_FLOAT32);
    struct npu_tensor samples = NUMBER(counts->tail_count);
    struct steps head = steps_on(steps, counts->head_lanes);
    step_fill(&head, samples, counts->head_count);
    return samples;
}

static float store_total(struct steps steps, const struct npu_tensor *destination,
                         struct npu_tensor terms, float factor)
{
    struct npu_tensor total = step_reduce(&steps, NPU_REDUCE_SUM, terms);
    steps.count = 1;
    step_scalar(&steps, NPU_OP_Muls, total, total, factor);
    step_convert(&steps, *destination, total);
    return steps_peek(total);
}

void npu_welford_finish(struct npu_site site, struct npu_routine_options options,
                        const struct npu_welford_call *call,
                        const struct npu_welford_counts *counts)
{
    struct use use = {NPU_ROUTINE_WelfordFinalize, call->mean, call->lanes,
                      .results = {{call->mean, 1}, {call->squares, 1}},
                      .sources = {{call->earlier_mean, call->lanes},
                                  {call->earlier_squares, call->lanes},
                                  {counts->tensor, call->lanes}}};
    struct steps begun;
    if (!use_begin(&begun, site, options, &use))
        return;
    struct steps *steps = &begun;
    struct npu_tensor samples = samples_in_lanes(steps, counts);
    struct npu_tensor means = converted(steps, *call->earlier_mean, NPU_FLOAT32);
    struct npu_tensor terms = MULTIPLY(samples, means);
    step_scalar(steps, NPU_OP_Adds, means, means,
                -store_total(begun, call->mean, terms, counts->mean_factor));
    step_binary(steps, NPU_OP_Mul, terms, means, means);
    step_binary(steps, NPU_OP_Mul, terms, terms, samples);
    step_binary(steps, NPU_OP_Add, terms, terms, *call->earlier_squares);
    store_total(begun, call->squares, terms, counts->variance_factor);
}
