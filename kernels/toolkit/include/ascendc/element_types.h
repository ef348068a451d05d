/* half and bfloat16_t, and the model's number for each element type. */
#ifndef ASCENDC_ELEMENT_TYPES_H
#define ASCENDC_ELEMENT_TYPES_H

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

#define NPU_SCALAR_ARITHMETIC                                                                      \
    [[deprecated(                                                                                  \
        "learners report that the card's compiler refuses scalar arithmetic on 16-bit "            \
        "floats, so compute in float; 据反馈，卡上的编译器不支持 16 位浮点的标量运算，请改用 float")]]

#define NPU_SHORT_FLOAT_OPERATOR(Type, symbol)                                                     \
    template <typename T, typename = std::enable_if_t<std::is_same_v<T, Type>>>                    \
    NPU_SCALAR_ARITHMETIC constexpr Type operator symbol(T other) const                            \
    {                                                                                              \
        return float(*this) symbol float(other);                                                   \
    }                                                                                              \
    NPU_SCALAR_ARITHMETIC constexpr Type &operator symbol##=(float other)                          \
    {                                                                                              \
        return *this = float(*this) symbol other;                                                  \
    }

/* Classes, because compilers disagree on how `_Float16` rounds. A macro keeps their names short. */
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

using float16_t = half;
using float32_t = float;

constexpr half operator""h(long double value)
{
    return static_cast<double>(value);
}

/* Two of these share a byte, the first in its low half. */
struct int4b_t {
    int8_t pair;
};

namespace AscendC
{
using ::bfloat16_t, ::half, ::int4b_t;
}

namespace npupool
{

template <typename T>
inline constexpr npu_dtype dtype_of = NPU_OPAQUE;

template <typename T>
inline constexpr unsigned bits_of = std::is_same_v<T, int4b_t> ? 4 : sizeof(T) * 8;

template <typename T>
constexpr uint64_t bytes_of(uint64_t count)
{
    return bits_of<T> == 4 ? count / 2 : count * sizeof(T);
}

template <typename T>
inline constexpr bool is_integer = std::is_integral_v<T> || bits_of<T> == 4;

#define NPU_DTYPE(Type, dtype)                                                                     \
    template <>                                                                                    \
    inline constexpr npu_dtype dtype_of<Type> = dtype

NPU_DTYPE(float, NPU_FLOAT32);
NPU_DTYPE(half, NPU_FLOAT16);
NPU_DTYPE(bfloat16_t, NPU_BFLOAT16);
NPU_DTYPE(double, NPU_FLOAT64);
NPU_DTYPE(bool, NPU_BOOL);
NPU_DTYPE(char, NPU_INT8);
NPU_DTYPE(int8_t, NPU_INT8);
NPU_DTYPE(int4b_t, NPU_INT8); /* The model tells the two apart by their bits. */
NPU_DTYPE(int16_t, NPU_INT16);
NPU_DTYPE(int32_t, NPU_INT32);
NPU_DTYPE(int64_t, NPU_INT64);
NPU_DTYPE(uint8_t, NPU_UINT8);
NPU_DTYPE(uint16_t, NPU_UINT16);
NPU_DTYPE(uint32_t, NPU_UINT32);
NPU_DTYPE(uint64_t, NPU_UINT64);

} // namespace npupool

#endif
