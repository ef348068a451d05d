/* Tests and logic. They give 1 or 0 in float32, which becomes the destination's type. */
#include <math.h>

#include "kernels/model/routines/formulas.h"

static struct npu_tensor when(struct steps *steps, struct npu_tensor bits)
{
    return CHOOSE(bits, NUMBER(1), NUMBER(0));
}

static struct npu_tensor unless(struct steps *steps, struct npu_tensor bits)
{
    return CHOOSE(bits, NUMBER(0), NUMBER(1));
}

static struct npu_tensor is_nan(struct steps *steps, struct npu_tensor x)
{
    return unless(steps, IS(x, LE, INFINITY));
}

static struct npu_tensor is_infinite(struct steps *steps, struct npu_tensor x)
{
    return when(steps, IS(MAGNITUDE(x), EQ, INFINITY));
}

static struct npu_tensor is_finite(struct steps *steps, struct npu_tensor x)
{
    return when(steps, IS(MAGNITUDE(x), LT, INFINITY));
}

static struct npu_tensor is_false(struct steps *steps, struct npu_tensor x)
{
    return when(steps, IS(x, EQ, 0));
}

/* NaN is true, though it does not compare as unequal to zero. */
static struct npu_tensor is_true(struct steps *steps, struct npu_tensor x)
{
    return unless(steps, IS(x, EQ, 0));
}

static struct npu_tensor both(struct steps *steps, struct npu_tensor a, struct npu_tensor b)
{
    return MULTIPLY(is_true(steps, a), is_true(steps, b));
}

static struct npu_tensor either(struct steps *steps, struct npu_tensor a, struct npu_tensor b)
{
    return binary(steps, NPU_OP_Max, is_true(steps, a), is_true(steps, b));
}

static struct npu_tensor just_one(struct steps *steps, struct npu_tensor a, struct npu_tensor b)
{
    return MAGNITUDE(SUBTRACT(is_true(steps, a), is_true(steps, b)));
}

const struct formula_entry PREDICATE_FORMULAS[NPU_ROUTINE_COUNT] = {
    [NPU_ROUTINE_IsNan] = {.of_one = is_nan},
    [NPU_ROUTINE_IsInf] = {.of_one = is_infinite},
    [NPU_ROUTINE_IsFinite] = {.of_one = is_finite},
    [NPU_ROUTINE_LogicalNot] = {.of_one = is_false},
    [NPU_ROUTINE_LogicalAnd] = {.of_two = both},
    [NPU_ROUTINE_LogicalOr] = {.of_two = either},
    [NPU_ROUTINE_LogicalXor] = {.of_two = just_one},
};
