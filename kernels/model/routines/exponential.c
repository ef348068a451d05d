/* Logarithms, powers, and the hyperbolic functions with their inverses. */
#include <glib.h>
#include <math.h>

#include "kernels/model/execute/elements.h"
#include "kernels/model/routines/formulas.h"

static struct npu_tensor exponential(struct steps *steps, struct npu_tensor x)
{
    return EXP(x);
}

static struct npu_tensor natural_logarithm(struct steps *steps, struct npu_tensor x)
{
    return LN(x);
}

static struct npu_tensor binary_logarithm(struct steps *steps, struct npu_tensor x)
{
    return SCALE(LN(x), 1 / G_LN2);
}

static struct npu_tensor decimal_logarithm(struct steps *steps, struct npu_tensor x)
{
    return SCALE(LN(x), 1 / G_LN10);
}

/* ln(1 + x), corrected for what rounding the sum takes from a small x. */
static struct npu_tensor logarithm_of_one_plus(struct steps *steps, struct npu_tensor x)
{
    struct npu_tensor sum = SHIFT(x, 1);
    return CHOOSE(IS(sum, EQ, 1), x, MULTIPLY(LN(sum), DIVIDE(x, SHIFT(sum, -1))));
}

/* Squares and multiplies. The factor for each bit of the exponent is 1 + bit * (square - 1). */
static struct npu_tensor integer_power(struct steps *steps, struct npu_tensor base,
                                       struct npu_tensor exponent)
{
    struct npu_tensor one = constant(steps, base.dtype, 1), y = constant(steps, base.dtype, 1);
    struct npu_tensor square = converted(steps, base, base.dtype);
    struct npu_tensor bits = converted(steps, exponent, exponent.dtype);
    for (unsigned i = 0; i < exponent.element_bits; i++) {
        struct steps turn = *steps;
        struct npu_tensor factor = binary(&turn, NPU_OP_Mul, binary(&turn, NPU_OP_And, bits, one),
                                          binary(&turn, NPU_OP_Sub, square, one));
        step_binary(&turn, NPU_OP_Mul, y, y, binary(&turn, NPU_OP_Add, factor, one));
        step_binary(&turn, NPU_OP_Mul, square, square, square);
        step_scalar(&turn, NPU_OP_ShiftRight, bits, bits, 1);
    }
    return y;
}

static struct npu_tensor power(struct steps *steps, struct npu_tensor base,
                               struct npu_tensor exponent)
{
    if (!elements_are_floats(base.dtype))
        return integer_power(steps, base, exponent);
    struct npu_tensor one = NUMBER(1), logarithm = LN(MAGNITUDE(base));
    struct npu_tensor size = CHOOSE(IS(logarithm, EQ, 0), one, EXP(MULTIPLY(exponent, logarithm)));

    /* A negative base needs a whole exponent. From 2^24 on, every float is whole and even. */
    struct npu_tensor finite = with_number(steps, NPU_OP_Mins, MAGNITUDE(exponent), 0x1p24);
    struct npu_tensor fraction = SUBTRACT(finite, rounded(steps, finite, NPU_ROUND_FLOOR));
    struct npu_tensor sign =
        CHOOSE(IS(fraction, EQ, 0), formula_alternation(steps, finite), NUMBER(NAN));
    return CHOOSE(IS(exponent, EQ, 0), one, CHOOSE(IS(base, LT, 0), MULTIPLY(size, sign), size));
}

/* Halving inside the exponent keeps the largest finite results from overflowing. */
static struct npu_tensor half_exponential(struct steps *steps, struct npu_tensor x)
{
    return EXP(SHIFT(x, -G_LN2));
}

static struct npu_tensor hyperbolic_sine(struct steps *steps, struct npu_tensor x)
{
    struct npu_tensor rising = half_exponential(steps, x);
    return SUBTRACT(rising, DIVIDE(NUMBER(0.25), rising));
}

static struct npu_tensor hyperbolic_cosine(struct steps *steps, struct npu_tensor x)
{
    struct npu_tensor rising = half_exponential(steps, x);
    return ADD(rising, DIVIDE(NUMBER(0.25), rising));
}

/* Beyond the limit the result rounds to 1, and the exponential would overflow. */
static struct npu_tensor hyperbolic_tangent(struct steps *steps, struct npu_tensor x)
{
    const double limit = 9.1;
    struct npu_tensor growth = EXP(SCALE(with_number(steps, NPU_OP_Mins, x, limit), 2));
    return DIVIDE(SHIFT(growth, -1), SHIFT(growth, 1));
}

/* From 2^12 on, 1 is lost beside the square, which would later overflow. */
static struct npu_tensor inverse_hyperbolic_sine(struct steps *steps, struct npu_tensor x)
{
    struct npu_tensor size = MAGNITUDE(x), square = MULTIPLY(x, x);
    struct npu_tensor excess = ADD(size, DIVIDE(square, SHIFT(SQRT(SHIFT(square, 1)), 1)));
    struct npu_tensor y =
        CHOOSE(IS(size, GT, 0x1p12), SHIFT(LN(size), G_LN2), logarithm_of_one_plus(steps, excess));
    return formula_with_sign(steps, y, x);
}

static struct npu_tensor inverse_hyperbolic_cosine(struct steps *steps, struct npu_tensor x)
{
    return LN(ADD(x, MULTIPLY(SQRT(SHIFT(x, -1)), SQRT(SHIFT(x, 1)))));
}

static struct npu_tensor inverse_hyperbolic_tangent(struct steps *steps, struct npu_tensor x)
{
    return SCALE(LN(DIVIDE(SHIFT(x, 1), SUBTRACT(NUMBER(1), x))), 0.5);
}

const struct formula_entry EXPONENTIAL_FORMULAS[NPU_ROUTINE_COUNT] = {
    [NPU_ROUTINE_Exp] = {.of_one = exponential},
    [NPU_ROUTINE_Log] = {.of_one = natural_logarithm},
    [NPU_ROUTINE_Log2] = {.of_one = binary_logarithm},
    [NPU_ROUTINE_Log10] = {.of_one = decimal_logarithm},
    [NPU_ROUTINE_Power] = {.of_two = power},
    [NPU_ROUTINE_Sinh] = {.of_one = hyperbolic_sine},
    [NPU_ROUTINE_Cosh] = {.of_one = hyperbolic_cosine},
    [NPU_ROUTINE_Tanh] = {.of_one = hyperbolic_tangent},
    [NPU_ROUTINE_Asinh] = {.of_one = inverse_hyperbolic_sine},
    [NPU_ROUTINE_Acosh] = {.of_one = inverse_hyperbolic_cosine},
    [NPU_ROUTINE_Atanh] = {.of_one = inverse_hyperbolic_tangent},
};
