/* The circular functions and their inverses, by Taylor series on a reduced argument. */
#include <glib.h>

#include "kernels/model/routines/formulas.h"

struct npu_tensor formula_small_sine(struct steps *steps, struct npu_tensor angle)
{
    static const double SERIES[] = {
        1.0 / 6227020800, -1.0 / 39916800, 1.0 / 362880, -1.0 / 5040, 1.0 / 120, -1.0 / 6, 1,
    };
    return MULTIPLY(angle, POLYNOMIAL(MULTIPLY(angle, angle), SERIES));
}

/* x - multiple * pi. The leading parts of pi have 8 bits, so that their products are exact. */
static struct npu_tensor reduced(struct steps *steps, struct npu_tensor x,
                                 struct npu_tensor multiple)
{
    static const double PARTS[] = {0xc9p-6, 0xfdp-18, 0xaap-26,
                                   G_PI - 0xc9p-6 - 0xfdp-18 - 0xaap-26};
    for (size_t i = 0; i < G_N_ELEMENTS(PARTS); i++)
        x = SUBTRACT(x, SCALE(multiple, PARTS[i]));
    return x;
}

static struct npu_tensor sine(struct steps *steps, struct npu_tensor x)
{
    struct npu_tensor half_turns = rounded(steps, SCALE(x, 1 / G_PI), NPU_ROUND_RINT);
    return MULTIPLY(formula_small_sine(steps, reduced(steps, x, half_turns)),
                    formula_alternation(steps, half_turns));
}

static struct npu_tensor cosine(struct steps *steps, struct npu_tensor x)
{
    struct npu_tensor half_turns = rounded(steps, SHIFT(SCALE(x, 1 / G_PI), 0.5), NPU_ROUND_RINT);
    return MULTIPLY(formula_small_sine(steps, reduced(steps, x, SHIFT(half_turns, -0.5))),
                    formula_alternation(steps, half_turns));
}

static struct npu_tensor tangent(struct steps *steps, struct npu_tensor x)
{
    return DIVIDE(sine(steps, x), cosine(steps, x));
}

/* The series converges quickly once the slope is at most 1 and its angle is halved. */
static struct npu_tensor arctangent(struct steps *steps, struct npu_tensor x)
{
    static const double SERIES[] = {
        2.0 / 17, -2.0 / 15, 2.0 / 13, -2.0 / 11, 2.0 / 9, -2.0 / 7, 2.0 / 5, -2.0 / 3, 2,
    };
    struct npu_tensor size = MAGNITUDE(x);
    struct npu_tensor slope = binary(steps, NPU_OP_Min, size, DIVIDE(NUMBER(1), size));
    struct npu_tensor halved = DIVIDE(slope, SHIFT(SQRT(SHIFT(MULTIPLY(slope, slope), 1)), 1));
    struct npu_tensor angle = MULTIPLY(halved, POLYNOMIAL(MULTIPLY(halved, halved), SERIES));
    return formula_with_sign(steps, CHOOSE(IS(size, GT, 1), SUBTRACT(NUMBER(G_PI_2), angle), angle),
                             x);
}

static struct npu_tensor arcsine(struct steps *steps, struct npu_tensor x)
{
    return arctangent(steps, DIVIDE(x, SQRT(MULTIPLY(SUBTRACT(NUMBER(1), x), SHIFT(x, 1)))));
}

static struct npu_tensor arccosine(struct steps *steps, struct npu_tensor x)
{
    return SCALE(arctangent(steps, SQRT(DIVIDE(SUBTRACT(NUMBER(1), x), SHIFT(x, 1)))), 2);
}

const struct formula_entry TRIGONOMETRIC_FORMULAS[NPU_ROUTINE_COUNT] = {
    [NPU_ROUTINE_Sin] = {.of_one = sine},       [NPU_ROUTINE_Cos] = {.of_one = cosine},
    [NPU_ROUTINE_Tan] = {.of_one = tangent},    [NPU_ROUTINE_Asin] = {.of_one = arcsine},
    [NPU_ROUTINE_Acos] = {.of_one = arccosine}, [NPU_ROUTINE_Atan] = {.of_one = arctangent},
};
