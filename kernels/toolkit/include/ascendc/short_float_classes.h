/* half and bfloat16_t in `cpu` mode, where they are classes that any compiler takes. */
#ifndef ASCENDC_SHORT_FLOAT_CLASSES_H
#define ASCENDC_SHORT_FLOAT_CLASSES_H

#include "language.h"

namespace npupool
{

/* Constants are narrowed here because the model cannot be called at compile time. */
constexpr uint16_t narrow_constant(double value, int fraction_bits)
{
    const int bias = (1 << (14 - fraction_bits)) - 1;
    const uint32_t infinity = (2U * bias + 1) << fraction_bits;
    if (__builtin_isnan(value))
        return infinity | 1U << (fraction_bits - 1);
    const uint32_t sign = __builtin_copysign(1, value) < 0 ? 0x8000 : 0;
    double scaled = sign ? -value : value;
    int exponent = 0;
    for (; scaled >= 2 && exponent <= bias; exponent++)
        scaled /= 2;
    for (; scaled < 1 && exponent > 1 - bias; exponent--)
        scaled *= 2;
    if (exponent > bias)
        return sign | infinity;
    scaled *= 1 << fraction_bits;
    uint32_t whole = static_cast<uint32_t>(scaled);
    whole += scaled - whole > 0.5 || (scaled - whole == 0.5 && whole % 2);
    return sign | (((exponent + bias - 1) << fraction_bits) + whole);
}

constexpr float widen_constant(uint16_t bits, int fraction_bits)
{
    const int bias = (1 << (14 - fraction_bits)) - 1;
    const int exponent = (bits & 0x7fff) >> fraction_bits;
    const int fraction = bits & ((1 << fraction_bits) - 1);
    if (exponent > 2 * bias)
        return fraction ? __builtin_nanf("") : bits >> 15 ? -__builtin_inff() : __builtin_inff();
    double value = exponent ? fraction + (1 << fraction_bits) : 2 * fraction;
    for (int power = exponent - bias - fraction_bits; power; power += power < 0 ? 1 : -1)
        value *= power < 0 ? 0.5 : 2;
    return static_cast<float>(bits >> 15 ? -value : value);
}

} // namespace npupool

#define NPU_SHORT_FLOAT_OPERATOR(Type, symbol)                                                     \
    template <typename T, typename = std::enable_if_t<std::is_same_v<T, Type>>>                    \
    constexpr Type operator symbol(T other) const                                                  \
    {                                                                                              \
        return float(*this) symbol float(other);                                                   \
    }                                                                                              \
    constexpr Type &operator symbol##=(float other)                                                \
    {                                                                                              \
        return *this = float(*this) symbol other;                                                  \
    }

/* A macro keeps the classes' names short. */
#define NPU_SHORT_FLOAT(Type, dtype, fraction_bits)                                                \
    struct Type {                                                                                  \
        uint16_t bits;                                                                             \
                                                                                                   \
        Type() = default;                                                                          \
        template <typename T, typename = std::enable_if_t<std::is_convertible_v<T, double>>>       \
        constexpr Type(T value)                                                                    \
            : bits(__builtin_is_constant_evaluated()                                               \
                       ? npupool::narrow_constant(value, fraction_bits)                            \
                       : npu_narrow(dtype, value, NPU_ROUND_RINT))                                 \
        {                                                                                          \
        }                                                                                          \
        constexpr operator float() const                                                           \
        {                                                                                          \
            return __builtin_is_constant_evaluated()                                               \
                       ? npupool::widen_constant(bits, fraction_bits)                              \
                       : npu_widen(dtype, bits);                                                   \
        }                                                                                          \
        constexpr Type operator-() const                                                           \
        {                                                                                          \
            Type negated = *this;                                                                  \
            negated.bits ^= 0x8000;                                                                \
            return negated;                                                                        \
        }                                                                                          \
        NPU_SHORT_FLOAT_OPERATOR(Type, +)                                                          \
        NPU_SHORT_FLOAT_OPERATOR(Type, -)                                                          \
        NPU_SHORT_FLOAT_OPERATOR(Type, *)                                                          \
        NPU_SHORT_FLOAT_OPERATOR(Type, /)                                                          \
    }

NPU_SHORT_FLOAT(half, NPU_FLOAT16, 10);
NPU_SHORT_FLOAT(bfloat16_t, NPU_BFLOAT16, 7);

#endif
