/* half and bfloat16_t, and the model's number for each element type. */
#ifndef ASCENDC_ELEMENT_TYPES_H
#define ASCENDC_ELEMENT_TYPES_H

#include "language.h"

#if defined(NPUPOOL_DEVICE)
using half = _Float16;
using bfloat16_t = __bf16;
#elif defined(NPUPOOL_HOST)
using half = __fp16; /* Which becomes a float wherever the host computes. */
using bfloat16_t = __bf16;
#else
#include "short_float_classes.h"
#endif

using float16_t = half;
using float32_t = float;

constexpr half operator""h(long double value)
{
    return static_cast<half>(static_cast<double>(value));
}

/* Two of these share a byte, the first in its low half. */
struct int4b_t {
    int8_t pair;
};

namespace AscendC
{
using ::int4b_t;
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
