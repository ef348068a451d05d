/* The error and gamma functions. */
#include <glib.h>
#include <math.h>

#include "kernels/model/routines/formulas.h"

enum {
    /* The asymptotic series of the gamma functions are taken this far above the argument. */
    GAMMA_SHIFT = 4,
};

/* erfc(z) = t * exp(p(t) - z * z) for t = 2 / (2 + z), with p fitted for z from 0 to 11. */
static struct npu_tensor error_tail(struct steps *steps, struct npu_tensor z)
{
    static const double FIT[] = {
        0.1521712828,   -0.7201575496, 1.248985034,  -0.8185365953, 0.02035049413,
        -0.05186151932, 0.05253270079, 0.3829245535, 0.9990604092,  -1.265468758,
    };
    struct npu_tensor t = DIVIDE(NUMBER(2), SHIFT(z, 2));
    return MULTIPLY(t, EXP(SUBTRACT(POLYNOMIAL(t, FIT), MULTIPLY(z, z))));
}

static struct npu_tensor complementary_error(struct steps *steps, struct npu_tensor x)
{
    struct npu_tensor tail = error_tail(steps, MAGNITUDE(x));
    return CHOOSE(IS(x, LT, 0), SUBTRACT(NUMBER(2), tail), tail);
}

/* Near zero, subtracting the tail from 1 would cancel. */
static struct npu_tensor error_function(struct steps *steps, struct npu_tensor x)
{
    static const double SERIES[] = {-1.0 / 1320, 1.0 / 216, -1.0 / 42, 1.0 / 10, -1.0 / 3, 1};
    struct npu_tensor size = MAGNITUDE(x);
    struct npu_tensor near = MULTIPLY(SCALE(x, M_2_SQRTPI), POLYNOMIAL(MULTIPLY(x, x), SERIES));
    struct npu_tensor far =
        formula_with_sign(steps, SUBTRACT(NUMBER(1), error_tail(steps, size)), x);
    return CHOOSE(IS(size, LT, 0.5), near, far);
}

/* x less the nearest whole number, which is all that the reflection formulas need. */
static struct npu_tensor offset_from_whole(struct steps *steps, struct npu_tensor x)
{
    return SUBTRACT(x, rounded(steps, x, NPU_ROUND_RINT));
}

static struct npu_tensor positive_log_gamma(struct steps *steps, struct npu_tensor x)
{
    static const double STIRLING[] = {-1.0 / 1680, 1.0 / 1260, -1.0 / 360, 1.0 / 12};
    struct npu_tensor z = SHIFT(x, GAMMA_SHIFT), inverse = DIVIDE(NUMBER(1), z);
    struct npu_tensor y = MULTIPLY(SHIFT(z, -0.5), SHIFT(LN(z), -1));
    y = ADD(SHIFT(y, (log(2 * G_PI) - 1) / 2),
            MULTIPLY(inverse, POLYNOMIAL(MULTIPLY(inverse, inverse), STIRLING)));
    for (int i = 0; i < GAMMA_SHIFT; i++)
        y = SUBTRACT(y, LN(SHIFT(x, i)));
    return y;
}

static struct npu_tensor log_gamma(struct steps *steps, struct npu_tensor x)
{
    struct npu_tensor size = MAGNITUDE(x), y = positive_log_gamma(steps, size);
    struct npu_tensor sine = formula_small_sine(steps, SCALE(offset_from_whole(steps, x), G_PI));
    struct npu_tensor reflected =
        SUBTRACT(SUBTRACT(LN(DIVIDE(NUMBER(G_PI), MAGNITUDE(sine))), LN(size)), y);
    return CHOOSE(IS(size, EQ, INFINITY), size, CHOOSE(IS(x, LT, 0), reflected, y));
}

static struct npu_tensor positive_digamma(struct steps *steps, struct npu_tensor x)
{
    static const double SERIES[] = {1.0 / 240, -1.0 / 252, 1.0 / 120, -1.0 / 12, 0};
    struct npu_tensor one = NUMBER(1), z = SHIFT(x, GAMMA_SHIFT), inverse = DIVIDE(one, z);
    struct npu_tensor y =
        ADD(SUBTRACT(LN(z), SCALE(inverse, 0.5)), POLYNOMIAL(MULTIPLY(inverse, inverse), SERIES));
    for (int i = 0; i < GAMMA_SHIFT; i++)
        y = SUBTRACT(y, DIVIDE(one, SHIFT(x, i)));
    return y;
}

static struct npu_tensor digamma(struct steps *steps, struct npu_tensor x)
{
    struct npu_tensor is_negative = IS(x, LT, 0), offset = offset_from_whole(steps, x);
    struct npu_tensor y = positive_digamma(steps, CHOOSE(is_negative, SUBTRACT(NUMBER(1), x), x));
    struct npu_tensor sine = formula_small_sine(steps, SCALE(offset, G_PI));
    struct npu_tensor cosine =
        formula_small_sine(steps, SCALE(SHIFT(MAGNITUDE(offset), -0.5), -G_PI));
    struct npu_tensor reflected = SUBTRACT(y, SCALE(DIVIDE(cosine, sine), G_PI));
    return CHOOSE(is_negative, CHOOSE(IS(offset, EQ, 0), NUMBER(NAN), reflected), y);
}

const struct formula_entry SPECIAL_FORMULAS[NPU_ROUTINE_COUNT] = {
    [NPU_ROUTINE_Erf] = {.of_one = error_function},
    [NPU_ROUTINE_Erfc] = {.of_one = complementary_error},
    [NPU_ROUTINE_Lgamma] = {.of_one = log_gamma},
    [NPU_ROUTINE_Digamma] = {.of_one = digamma},
};
