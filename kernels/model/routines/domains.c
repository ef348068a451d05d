#include "kernels/model/routines/domains.h"

#include <math.h>

#include "common/dtype.h"
#include "kernels/model/check/check.h"
#include "kernels/model/routines/use.h"
#include "kernels/model/threads/backlog.h"

enum {
    ANY_CHIP = ~0,
};

static const struct domain {
    enum constraint constraint;
    int chips; /* Looking is slow, so it is done only where a breach would be reported. */
    double lowest, highest;
    double least_magnitude;
    bool is_whole;
    size_t source;
} DOMAINS[NPU_ROUTINE_COUNT] = {
#define WITHIN(id, on, low, high, ...)                                                             \
    {                                                                                              \
        CONSTRAINT_DOMAIN_##id, on, .lowest = (low), .highest = (high), __VA_ARGS__                \
    }
#define WITHIN_HALF WITHIN(HALF, ANY_CHIP, -LARGEST_HALF, LARGEST_HALF)
#define WITHIN_UNIT WITHIN(UNIT, ANY_CHIP, -1, 1)
#define WITHIN_INT32(on, ...) WITHIN(INT32, on, -INT32_MAX, INT32_MAX, __VA_ARGS__)
#define ZERO_OR_ONE WITHIN(TRUTH, ANY_CHIP, 0, 1, .is_whole = true)
    [NPU_ROUTINE_Sin] = WITHIN_HALF,
    [NPU_ROUTINE_Cos] = WITHIN_HALF,
    [NPU_ROUTINE_Tan] = WITHIN_HALF,
    [NPU_ROUTINE_Asinh] = WITHIN_HALF,
    [NPU_ROUTINE_Asin] = WITHIN_UNIT,
    [NPU_ROUTINE_Acos] = WITHIN_UNIT,
    [NPU_ROUTINE_Acosh] = WITHIN(ACOSH, ANY_CHIP, 1, LARGEST_HALF),
    [NPU_ROUTINE_Atanh] = WITHIN(ATANH, ANY_CHIP, -0.99, 0.99, .least_magnitude = 0.001),
    [NPU_ROUTINE_Floor] = WITHIN_INT32(SOC_CORE_310P),
    [NPU_ROUTINE_Ceil] = WITHIN_INT32(SOC_CORE_310P),
    [NPU_ROUTINE_Trunc] = WITHIN_INT32(SOC_CORE_310P),
    [NPU_ROUTINE_Frac] = WITHIN_INT32(SOC_CORE_310P),
    [NPU_ROUTINE_Fmod] = WITHIN_INT32(SOC_CORE_310P),
    [NPU_ROUTINE_Power] = WITHIN_INT32(SOC_CORE_310P, .source = 1),
    [NPU_ROUTINE_LogSoftMax] = WITHIN_INT32(ANY_CHIP),
    [NPU_ROUTINE_ReduceAny] = ZERO_OR_ONE,
    [NPU_ROUTINE_ReduceAll] = ZERO_OR_ONE,
    [NPU_ROUTINE_GroupNorm] = WITHIN(WEIGHTS, ANY_CHIP, -100, 100),
};

static bool is_outside(const struct domain *domain, double value)
{
    return value < domain->lowest || value > domain->highest ||
           fabs(value) < domain->least_magnitude || (domain->is_whole && value != floor(value));
}

void domains_check(const struct steps *steps, enum npu_routine routine, size_t number,
                   struct npu_tensor values)
{
    const struct domain *domain = &DOMAINS[routine];
    if (!(domain->chips & scheduler_core()->soc->family->core) || domain->source != number)
        return;
    backlog_await(scheduler_core(), values.memory, values.address);
    /* Kernels compute on padding that nothing wrote, and drop the results. */
    for (uint32_t i = 0; i < steps->count; i++) {
        double value = dtype_load(values.dtype, tensor_from(values, i).address);
        if (is_outside(domain, value) && check_trusts(scheduler_core(), tensor_from(values, i))) {
            constraint_report(CALL_OF(steps), domain->constraint, (struct constraint_numbers){{0}});
            return;
        }
    }
}
