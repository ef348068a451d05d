/* Rounding divisions for tiling functions. */
#ifndef UTIL_MATH_UTIL_H
#define UTIL_MATH_UTIL_H

namespace Ops::Base
{

template <typename T>
T FloorDiv(T value, T divisor)
{
    return divisor == 0 ? value : value / divisor;
}

template <typename T>
T CeilDiv(T value, T divisor)
{
    if (divisor == 0)
        return value;
    return value / divisor + (value % divisor != 0 && (value > 0) == (divisor > 0));
}

template <typename T>
T FloorAlign(T value, T unit)
{
    return FloorDiv(value, unit) * unit;
}

template <typename T>
T CeilAlign(T value, T unit)
{
    return CeilDiv(value, unit) * unit;
}

} // namespace Ops::Base

#endif
