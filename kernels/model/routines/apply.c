/* Runs an element-wise routine, in passes that are short enough for its temporaries to fit. */
#include <glib.h>

#include "kernels/model/api/handles.h"
#include "kernels/model/execute/elements.h"
#include "kernels/model/routines/domains.h"
#include "kernels/model/routines/formulas.h"
#include "kernels/model/routines/use.h"

enum {
    ELEMENTS_PER_PASS = 2048,
};

static size_t source_count(const struct formula_entry *formula)
{
    bool takes_two = formula->of_two || formula->binary;
    return formula->of_three ? 3 : takes_two ? 2 : formula->of_one || formula->rounding;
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
    return NULL;
}

static const struct npu_tensor *typed_tensor(const struct npu_apply_call *call)
{
    return call->sources[0].tensor ? call->sources[0].tensor : call->destination;
}

static void apply_to_pass(struct steps steps, const struct formula_entry *formula,
                          const struct npu_apply_call *call, uint64_t first)
{
    enum npu_dtype dtype = typed_tensor(call)->dtype;
    if (elements_are_floats(dtype) && !formula->keeps_type)
        dtype = NPU_FLOAT32;
    struct npu_tensor x[NPU_SOURCE_LIMIT] = {0};
    for (size_t i = 0; i < source_count(formula); i++)
        x[i] = source_part(&steps, call->sources[i], first, dtype);
    struct npu_tensor y = formula->of_one     ? formula->of_one(&steps, x[0])
                          : formula->of_two   ? formula->of_two(&steps, x[0], x[1])
                          : formula->binary   ? binary(&steps, formula->binary, x[0], x[1])
                          : formula->rounding ? rounded(&steps, x[0], formula->rounding)
                                              : formula->of_three(&steps, x[0], x[1], x[2]);
    for (size_t i = 0; i < source_count(formula); i++)
        domains_check(&steps, call->routine, i,
                      call->sources[i].tensor ? tensor_from(*call->sources[i].tensor, first)
                                              : x[i]);
    step_convert(&steps, tensor_from(*call->destination, first), y);
}

static bool may_work_in_place(enum npu_routine routine)
{
    return routine == NPU_ROUTINE_Round || routine == NPU_ROUTINE_Trunc ||
           routine == NPU_ROUTINE_Gelu || routine == NPU_ROUTINE_FasterGelu ||
           routine == NPU_ROUTINE_FasterGeluV2;
}

/* On a card, these use the destination for their workings before they read this source again. */
static bool rereads_first_source(enum npu_routine routine, enum npu_dtype dtype)
{
    bool is_gated = routine == NPU_ROUTINE_GeGLU || routine == NPU_ROUTINE_SwiGLU ||
                    routine == NPU_ROUTINE_ReGlu;
    return routine == NPU_ROUTINE_Silu || routine == NPU_ROUTINE_Swish ||
           (is_gated && dtype == NPU_FLOAT32);
}

void npu_apply(struct npu_site site, struct npu_routine_options options,
               const struct npu_apply_call *call)
{
    struct use use = {call->routine, typed_tensor(call), call->count,
                      .results = {{call->destination, call->count}},
                      .sharing = may_work_in_place(call->routine) ? SHARES_ALL : SHARES_NOTHING};
    /* Axpy's last source is its destination. */
    for (size_t i = 0; i < NPU_SOURCE_LIMIT - (call->routine == NPU_ROUTINE_Axpy); i++)
        use.sources[i] = (struct part){call->sources[i].tensor, call->count};
    bool rereads = rereads_first_source(call->routine, use.typed->dtype) &&
                   scheduler_core()->soc->family->core != SOC_CORE_950;
    if (rereads)
        use.sharing = SHARES_FIRST;
    struct steps steps;
    if (!use_begin(&steps, site, options, &use))
        return;
    const struct formula_entry *formula = formula_of(call->routine);
    handles_require(CALL_OF(&steps),
                    formula && (call->routine != NPU_ROUTINE_Axpy ||
                                call->sources[NPU_SOURCE_LIMIT - 1].tensor == call->destination));
    uint64_t shared = rereads ? use_shared_bytes(use.results[0], use.sources[0]) : 0;
    REQUIRE(CALL_OF(&steps), ROUTINE_IN_PLACE, shared == 0, shared);
    for (uint64_t done = 0; done < call->count; done += ELEMENTS_PER_PASS)
        apply_to_pass(steps_on(&steps, MIN(call->count - done, ELEMENTS_PER_PASS)), formula, call,
                      done);
    use_end(&steps, options, &use);
}
