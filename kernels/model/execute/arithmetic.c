/*
 * The formulas of the vector unit, in terms of the sources a and b and the old destination d.
 * Transcendental functions are computed in double, so that every host rounds them alike.
 */
#include <math.h>

#include "kernels/model/execute/estimates.h"
#include "kernels/model/execute/half_table.h"
#include "kernels/model/execute/lanes.h"
#include "kernels/model/machine/simd.h"

#define LOOP(function, type, expression)                                                           \
    static void function(type *restrict results, const type *firsts, const type *seconds,          \
                         size_t count)                                                             \
    {                                                                                              \
        for (size_t i = 0; i < count; i++) {                                                       \
            G_GNUC_UNUSED type a = firsts[i], b = seconds[i], d = results[i];                      \
            results[i] = (type)(expression);                                                       \
        }                                                                                          \
    }

#define FLOAT_LOOP(name, expression)                                                               \
    SIMD_LOOP LOOP(name##_floats, float, elements_one_nan((float)(expression)))

#define EXECUTOR(name, ...)                                                                        \
    void execute_##name(struct core *core, const struct instruction *instruction)                  \
    {                                                                                              \
        lanes_compute(core, instruction, (struct formula){__VA_ARGS__});                           \
    }

#define FLOAT_FORMULA(name, expression)                                                            \
    FLOAT_LOOP(name, expression)                                                                   \
    EXECUTOR(name, .floats = name##_floats)

#define COSTLY_FORMULA(name, expression)                                                           \
    FLOAT_LOOP(name, expression)                                                                   \
    void execute_##name(struct core *core, const struct instruction *instruction)                  \
    {                                                                                              \
        static struct half_table table;                                                            \
        half_table_compute(&table, core, instruction, (struct formula){.floats = name##_floats});  \
    }

#define INTEGER_FORMULA(name, expression)                                                          \
    LOOP(name##_integers, wide_integer, expression)                                                \
    EXECUTOR(name, .integers = name##_integers)

#define FORMULAS(name, float_expression, integer_expression)                                       \
    FLOAT_LOOP(name, float_expression)                                                             \
    LOOP(name##_integers, wide_integer, integer_expression)                                        \
    EXECUTOR(name, name##_floats, name##_integers)

/* NaN wins, and zeros are ordered by their sign. */
static float larger(float a, float b)
{
    return isnan(a) || a > b || (a == b && !signbit(a)) ? a : b;
}

static float smaller(float a, float b)
{
    return isnan(a) || a < b || (a == b && signbit(a)) ? a : b;
}

static float relu(float value)
{
    return value <= 0 ? 0 : value;
}

/* The product of two 64-bit numbers can overflow even the wide type. */
static wide_integer product(wide_integer a, wide_integer b)
{
    wide_integer wrapped;
    __builtin_mul_overflow(a, b, &wrapped);
    return wrapped;
}

/* Shifting by the width or more leaves only zeros, or the sign. */
static unsigned shift_distance(wide_integer distance)
{
    return distance < 0 || distance > 64 ? 64 : (unsigned)distance;
}

/* clang-format off */
FORMULAS(add, a + b, a + b)
FORMULAS(subtract, a - b, a - b)
FORMULAS(multiply, a * b, product(a, b))
FORMULAS(divide, a / b, b ? a / b : -1)
FORMULAS(maximum, larger(a, b), MAX(a, b))
FORMULAS(minimum, smaller(a, b), MIN(a, b))
FORMULAS(absolute, fabsf(a), a < 0 ? -a : a)
FORMULAS(negate, -a, -a)
FORMULAS(relu, relu(a), MAX(a, 0))
FORMULAS(reciprocal_estimate, estimate_reciprocal(a), a ? 1 / a : -1)
FORMULAS(accumulate_product, a * b + d, product(a, b) + d)
FORMULAS(scale_and_add, a * d + b, product(a, d) + b)
FORMULAS(scale_add_relu, relu(a * d + b), MAX(product(a, d) + b, 0))
FORMULAS(add_relu, relu(a + b), MAX(a + b, 0))
FORMULAS(subtract_relu, relu(a - b), MAX(a - b, 0))

COSTLY_FORMULA(exponential, exp((double)a))
COSTLY_FORMULA(logarithm, log((double)a))
COSTLY_FORMULA(rsqrt_estimate, estimate_reciprocal_root(a))

FLOAT_FORMULA(square_root, sqrtf(a))
FLOAT_FORMULA(leaky_relu, a < 0 ? a * b : a)
FLOAT_FORMULA(distance, fabsf(a - b))
FLOAT_FORMULA(exponential_of_difference, exp((double)(a - b)))

INTEGER_FORMULA(bitwise_and, a & b)
INTEGER_FORMULA(bitwise_or, a | b)
INTEGER_FORMULA(bitwise_not, ~a)
INTEGER_FORMULA(shift_left, product(a, (wide_integer)1 << shift_distance(b)))
/* clang-format on */

LOOP(shift_down, wide_integer, a >> shift_distance(b))
LOOP(shift_down_rounding, wide_integer, ((2 * a >> shift_distance(b)) + 1) >> 1)

/* The mode asks for the last bit shifted out to be added. */
EXECUTOR(shift_right, .integers = instruction->mode ? shift_down_rounding : shift_down)
