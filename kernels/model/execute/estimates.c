#include "kernels/model/execute/estimates.h"

#include <math.h>

/* Both take the middle of the interval that the value's leading bits select, and round to 9 bits.
 */

float estimate_reciprocal(float value)
{
    if (value == 0 || !isfinite(value))
        return 1 / value;
    int exponent;
    double middle = (floor(frexp(fabs((double)value), &exponent) * 512) + 0.5) / 512;
    return (float)copysign(ldexp(floor(256 / middle + 0.5) / 256, -exponent), value);
}

float estimate_reciprocal_root(float value)
{
    if (value <= 0 || !isfinite(value))
        return 1 / sqrtf(value);
    int exponent;
    double middle = (floorf(frexpf(value, &exponent) * 256) + 0.5) / 256;
    if (exponent % 2 != 0) {
        middle /= 2;
        exponent++;
    }
    return (float)ldexp(floor(256 / sqrt(middle) + 0.5) / 256, -exponent / 2);
}
