/* Rounding, signs, limits and bits. */
#include <math.h>

#include "kernels/model/routines/formulas.h"

struct npu_tensor formula_with_sign(struct steps *steps, struct npu_tensor y, struct npu_tensor x)
{
    return CHOOSE(IS(x, LT, 0), SCALE(y, -1), y);
}

struct npu_tensor formula_alternation(struct steps *steps, struct npu_tensor whole)
{
    struct npu_tensor pairs = rounded(steps, SCALE(whole, 0.5), NPU_ROUND_FLOOR);
    return SHIFT(SCALE(SUBTRACT(whole, SCALE(pairs, 2)), -2), 1);
}

static struct npu_tensor round_down(struct steps *steps, struct npu_tensor x)
{
    return rounded(steps, x, NPU_ROUND_FLOOR);
}

static struct npu_tensor round_up(struct steps *steps, struct npu_tensor x)
{
    return rounded(steps, x, NPU_ROUND_CEIL);
}

static struct npu_tensor round_to_even(struct steps *steps, struct npu_tensor x)
{
    return rounded(steps, x, NPU_ROUND_RINT);
}

static struct npu_tensor whole_part(struct steps *steps, struct npu_tensor x)
{
    return rounded(steps, x, NPU_ROUND_TRUNC);
}

static struct npu_tensor fraction(struct steps *steps, struct npu_tensor x)
{
    return SUBTRACT(x, whole_part(steps, x));
}

static struct npu_tensor modulo(struct steps *steps, struct npu_tensor a, struct npu_tensor b)
{
    return SUBTRACT(a, MULTIPLY(whole_part(steps, DIVIDE(a, b)), b));
}

static struct npu_tensor at_most(struct steps *steps, struct npu_tensor x, struct npu_tensor limit)
{
    return binary(steps, NPU_OP_Min, x, limit);
}

static struct npu_tensor at_least(struct steps *steps, struct npu_tensor x, struct npu_tensor limit)
{
    return binary(steps, NPU_OP_Max, x, limit);
}

static struct npu_tensor between(struct steps *steps, struct npu_tensor x, struct npu_tensor low,
                                 struct npu_tensor high)
{
    return at_most(steps, at_least(steps, x, low), high);
}

static struct npu_tensor multiply_add(struct steps *steps, struct npu_tensor a, struct npu_tensor b,
                                      struct npu_tensor c)
{
    return ADD(MULTIPLY(a, b), c);
}

static struct npu_tensor sign(struct steps *steps, struct npu_tensor x)
{
    struct npu_tensor unless_positive =
        CHOOSE(IS(x, LT, 0), constant(steps, x.dtype, -1), constant(steps, x.dtype, 0));
    return CHOOSE(IS(x, GT, 0), constant(steps, x.dtype, 1), unless_positive);
}

/* Dividing by the longer side keeps the squares from overflowing. */
static struct npu_tensor hypotenuse(struct steps *steps, struct npu_tensor a, struct npu_tensor b)
{
    struct npu_tensor width = MAGNITUDE(a), height = MAGNITUDE(b);
    struct npu_tensor longer = at_least(steps, width, height);
    struct npu_tensor ratio = DIVIDE(at_most(steps, width, height), longer);
    struct npu_tensor y = MULTIPLY(longer, SQRT(SHIFT(MULTIPLY(ratio, ratio), 1)));
    y = CHOOSE(IS(longer, EQ, 0), longer, y);
    return CHOOSE(IS(width, EQ, INFINITY), width, CHOOSE(IS(height, EQ, INFINITY), height, y));
}

static struct npu_tensor bits_in_both(struct steps *steps, struct npu_tensor a, struct npu_tensor b)
{
    return binary(steps, NPU_OP_And, a, b);
}

static struct npu_tensor bits_in_either(struct steps *steps, struct npu_tensor a,
                                        struct npu_tensor b)
{
    return binary(steps, NPU_OP_Or, a, b);
}

static struct npu_tensor inverted(struct steps *steps, struct npu_tensor x)
{
    return unary(steps, NPU_OP_Not, x);
}

struct npu_tensor formula_xor(struct steps *steps, struct npu_tensor a, struct npu_tensor b)
{
    return bits_in_both(steps, bits_in_either(steps, a, b),
                        inverted(steps, bits_in_both(steps, a, b)));
}

const struct formula_entry ARITHMETIC_FORMULAS[NPU_ROUTINE_COUNT] = {
    [NPU_ROUTINE_Floor] = {.of_one = round_down},
    [NPU_ROUTINE_Ceil] = {.of_one = round_up},
    [NPU_ROUTINE_Round] = {.of_one = round_to_even},
    [NPU_ROUTINE_Rint] = {.of_one = round_to_even},
    [NPU_ROUTINE_Trunc] = {.of_one = whole_part},
    [NPU_ROUTINE_Frac] = {.of_one = fraction},
    [NPU_ROUTINE_Fmod] = {.of_two = modulo},
    [NPU_ROUTINE_ClampMax] = {.of_two = at_most},
    [NPU_ROUTINE_ClampMin] = {.of_two = at_least},
    [NPU_ROUTINE_Clamp] = {.of_three = between},
    [NPU_ROUTINE_Axpy] = {.of_three = multiply_add},
    [NPU_ROUTINE_Fma] = {.of_three = multiply_add},
    [NPU_ROUTINE_Sign] = {.of_one = sign},
    [NPU_ROUTINE_Hypot] = {.of_two = hypotenuse},
    [NPU_ROUTINE_Xor] = {.of_two = formula_xor},
    [NPU_ROUTINE_BitwiseXor] = {.of_two = formula_xor},
    [NPU_ROUTINE_BitwiseAnd] = {.of_two = bits_in_both},
    [NPU_ROUTINE_BitwiseOr] = {.of_two = bits_in_either},
    [NPU_ROUTINE_BitwiseNot] = {.of_one = inverted},
};
