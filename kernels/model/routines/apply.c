/* Runs an element-wise routine, in passes that are short enough for its temporaries to fit. */
#include <glib.h>

#include "kernels/model/execute/elements.h"
#include "kernels/model/routines/formulas.h"

enum {
    ELEMENTS_PER_PASS = 2048,
};

static size_t source_count(const struct formula_entry *formula)
{
    return formula->of_one ? 1 : formula->of_two ? 2 : formula->of_three ? 3 : 0;
}

static const struct formula_entry *formula_of(enum npu_routine routine)
{
    static const struct formula_entry *const TABLES[] = {
        ACTIVATION_FORMULAS, ARITHMETIC_FORMULAS, EXPONENTIAL_FORMULAS,
        PREDICATE_FORMULAS,  SPECIAL_FORMULAS,    TRIGONOMETRIC_FORMULAS,
    };
    for (size_t i = 0; i < G_N_ELEMENTS(TABLES); i++)
        if (source_count(&TABLES[i][routine]) > 0)
            return &TABLES[i][routine];
    g_assert_not_reached();
}

static enum npu_dtype source_dtype(const struct npu_apply_call *call)
{
    return (call->sources[0].tensor ? call->sources[0].tensor : call->destination)->dtype;
}

static void apply_to_pass(struct steps steps, const struct formula_entry *formula,
                          const struct npu_apply_call *call, uint64_t first)
{
    enum npu_dtype dtype = source_dtype(call);
    if (elements_are_floats(dtype) && !formula->keeps_type)
        dtype = NPU_FLOAT32;
    struct npu_tensor x[NPU_SOURCE_LIMIT] = {0};
    for (size_t i = 0; i < source_count(formula); i++)
        x[i] = source_part(&steps, call->sources[i], first, dtype);
    struct npu_tensor y = formula->of_one   ? formula->of_one(&steps, x[0])
                          : formula->of_two ? formula->of_two(&steps, x[0], x[1])
                                            : formula->of_three(&steps, x[0], x[1], x[2]);
    step_convert(&steps, tensor_from(*call->destination, first), y);
}

void npu_apply(struct npu_site site, const struct npu_apply_call *call)
{
    struct steps steps = steps_begin(site, call->routine, source_dtype(call), call->count);
    const struct formula_entry *formula = formula_of(call->routine);
    for (uint64_t done = 0; done < call->count; done += ELEMENTS_PER_PASS)
        apply_to_pass(steps_on(&steps, MIN(call->count - done, ELEMENTS_PER_PASS)), formula, call,
                      done);
}
