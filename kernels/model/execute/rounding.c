#include "kernels/model/execute/rounding.h"

#include <float.h>
#include <glib.h>
#include <math.h>

double round_to_integer(double value, enum npu_round_mode mode)
{
    switch (mode) {
    case NPU_ROUND_FLOOR:
        return floor(value);
    case NPU_ROUND_CEIL:
        return ceil(value);
    case NPU_ROUND_AWAY:
        return round(value);
    case NPU_ROUND_TRUNC:
        return trunc(value);
    case NPU_ROUND_ODD:
        return value == trunc(value) ? value : 2 * floor(value / 2) + 1;
    default:
        return nearbyint(value);
    }
}

static bool rounds_toward_zero(double value, enum npu_round_mode mode)
{
    return mode == NPU_ROUND_TRUNC || mode == NPU_ROUND_ODD ||
           mode == (value > 0 ? NPU_ROUND_FLOOR : NPU_ROUND_CEIL);
}

float round_to_float_type(double value, enum npu_dtype dtype, enum npu_round_mode mode)
{
    if (value == 0 || !isfinite(value))
        return (float)value;
    int fraction_bits = dtype == NPU_FLOAT16 ? 10 : dtype == NPU_BFLOAT16 ? 7 : FLT_MANT_DIG - 1;
    int top_exponent = dtype == NPU_FLOAT16 ? 15 : FLT_MAX_EXP - 1;
    double step = ldexp(1, MAX(ilogb(value), 1 - top_exponent) - fraction_bits);
    double rounded = round_to_integer(value / step, mode) * step;
    double largest = ldexp(2 - ldexp(1, -fraction_bits), top_exponent);
    if (fabs(rounded) > largest)
        rounded = rounds_toward_zero(value, mode) ? largest : INFINITY;
    return (float)copysign(rounded, value);
}
