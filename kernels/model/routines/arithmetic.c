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

static struct npu_tensor fraction(struct steps *steps, struct npu_tensor x)
{
    return SUBTRACT(x, rounded(steps, x, NPU_ROUND_TRUNC));
}

static struct npu_tensor modulo(struct steps *steps, struct npu_tensor a, struct npu_tensor b)
{
    return SUBTRACT(a, MULTIPLY(rounded(steps, DIVIDE(a, b), NPU_ROUND_TRUNC), b));
}

static struct npu_tensor between(struct steps *steps, struct npu_tensor x, struct npu_tensor low,
                                 struct npu_tensor high)
{
    return binary(steps, NPU_OP_Min, binary(steps, NPU_OP_Max, x, low), high);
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
    struct npu_tensor longer = binary(steps, NPU_OP_Max, width, height);
    struct npu_tensor ratio = DIVIDE(binary(steps, NPU_OP_Min, width, height), longer);
    struct npu_tensor y = MULTIPLY(longer, SQRT(SHIFT(MULTIPLY(ratio, ratio), 1)));
    y = CHOOSE(IS(longer, EQ, 0), longer, y);
    return CHOOSE(IS(width, EQ, INFINITY), width, CHOOSE(IS(height, EQ, INFINITY), height, y));
}

static struct npu_tensor inverted(struct steps *steps, struct npu_tensor x)
{
    return unary(steps, NPU_OP_Not, x);
}

struct npu_tensor formula_xor(struct steps *steps, struct npu_tensor a, struct npu_tensor b)
{
    return binary(steps, NPU_OP_And, binary(steps, NPU_OP_Or, a, b),
                  inverted(steps, binary(steps, NPU_OP_And, a, b)));
}

const struct formula_entry ARITHMETIC_FORMULAS[NPU_ROUTINE_COUNT] = {
    [NPU_ROUTINE_Floor] = {.rounding = NPU_ROUND_FLOOR},
    [NPU_ROUTINE_Ceil] = {.rounding = NPU_ROUND_CEIL},
    [NPU_ROUTINE_Round] = {.rounding = NPU_ROUND_RINT},
    [NPU_ROUTINE_Rint] = {.rounding = NPU_ROUND_RINT},
    [NPU_ROUTINE_Trunc] = {.rounding = NPU_ROUND_TRUNC},
    [NPU_ROUTINE_Frac] = {.of_one = fraction},
    [NPU_ROUTINE_Fmod] = {.of_two = modulo},
    [NPU_ROUTINE_ClampMax] = {.binary = NPU_OP_Min},
    [NPU_ROUTINE_ClampMin] = {.binary = NPU_OP_Max},
    [NPU_ROUTINE_Clamp] = {.of_three = between},
    [NPU_ROUTINE_Axpy] = {.of_three = multiply_add},
    [NPU_ROUTINE_Fma] = {.of_three = multiply_add},
    [NPU_ROUTINE_Sign] = {.of_one = sign},
    [NPU_ROUTINE_Hypot] = {.of_two = hypotenuse},
    [NPU_ROUTINE_Xor] = {.of_two = formula_xor},
    [NPU_ROUTINE_BitwiseXor] = {.of_two = formula_xor},
    [NPU_ROUTINE_BitwiseAnd] = {.binary = NPU_OP_And},
    [NPU_ROUTINE_BitwiseOr] = {.binary = NPU_OP_Or},
    [NPU_ROUTINE_BitwiseNot] = {.of_one = inverted},
};
