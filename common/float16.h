/*
 * float16 and bfloat16 as bit patterns. Compilers disagree on how `_Float16` rounds, so the
 * conversions are spelled out. They round to nearest, ties to even.
 */
#ifndef COMMON_FLOAT16_H
#define COMMON_FLOAT16_H

#include <stdint.h>
#include <string.h>

enum {
    FLOAT16_SIGN = 0x8000,
    FLOAT16_INFINITY = 0x7c00,
    FLOAT16_LARGEST = 0x7bff,
};

static inline uint32_t float_to_bits(float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static inline float float_from_bits(uint32_t bits)
{
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline float float16_to_float(uint16_t half)
{
    uint32_t sign = (uint32_t)(half & FLOAT16_SIGN) << 16;
    uint32_t magnitude = half & 0x7fffU;
    if (magnitude >= FLOAT16_INFINITY)
        return float_from_bits(sign | 0x7f800000U | magnitude << 13);
    if (magnitude < 0x400)
        return float_from_bits(sign | float_to_bits((float)magnitude * 0x1p-24F));
    return float_from_bits(sign | ((magnitude << 13) + (112U << 23)));
}

static inline uint16_t float16_from_float(float value)
{
    uint32_t bits = float_to_bits(value);
    uint32_t sign = bits >> 16 & FLOAT16_SIGN;
    uint32_t magnitude = bits & 0x7fffffffU;
    if (magnitude > 0x7f800000U)
        return (uint16_t)(sign | 0x7e00U | (magnitude >> 13 & 0x3ffU));
    if (magnitude >= float_to_bits(65520.0F))
        return (uint16_t)(sign | FLOAT16_INFINITY);
    /* Adding 0.5 leaves a subnormal's rounded bits at the bottom of the sum. */
    if (magnitude < float_to_bits(0x1p-14F))
        return (uint16_t)(sign | (float_to_bits(float_from_bits(magnitude) + 0.5F) & 0x7ffU));
    return (uint16_t)(sign | (magnitude - (112U << 23) + 0xfffU + (magnitude >> 13 & 1U)) >> 13);
}

static inline float bfloat16_to_float(uint16_t bfloat)
{
    return float_from_bits((uint32_t)bfloat << 16);
}

static inline uint16_t bfloat16_from_float(float value)
{
    uint32_t bits = float_to_bits(value);
    if ((bits & 0x7fffffffU) > 0x7f800000U)
        return (uint16_t)(bits >> 16 | 0x40U);
    return (uint16_t)((bits + 0x7fffU + (bits >> 16 & 1U)) >> 16);
}

#endif
