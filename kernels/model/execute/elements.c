#include "kernels/model/execute/elements.h"

#include <glib.h>
#include <math.h>
#include <string.h>

#include "common/dtype.h"
#include "common/float16.h"
#include "kernels/model/execute/half_vectors.h"
#include "kernels/model/machine/simd.h"

SIMD_LOOP static void widen_bfloats(float *restrict floats, const uint16_t *bfloats, size_t count)
{
    for (size_t i = 0; i < count; i++)
        floats[i] = bfloat16_to_float(bfloats[i]);
}

SIMD_LOOP static void narrow_to_bfloats(uint16_t *restrict bfloats, const float *floats,
                                        size_t count)
{
    for (size_t i = 0; i < count; i++)
        bfloats[i] = bfloat16_from_float(floats[i]);
}

void elements_load_floats(float *values, const void *memory, enum npu_dtype dtype, size_t count)
{
    if (dtype == NPU_FLOAT32) {
        memcpy(values, memory, count * sizeof *values);
    } else if (dtype == NPU_FLOAT16) {
        half_vectors_widen(values, memory, count);
    } else if (dtype == NPU_BFLOAT16) {
        widen_bfloats(values, memory, count);
    } else {
        size_t size = dtype_traits(dtype)->size;
        for (size_t i = 0; i < count; i++)
            values[i] = (float)dtype_load((enum dtype)dtype, (const uint8_t *)memory + i * size);
    }
}

SIMD_LOOP static void saturate_halves(uint16_t *halves, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        uint16_t magnitude = halves[i] & ~FLOAT16_SIGN;
        uint16_t finite = halves[i] - (magnitude == FLOAT16_INFINITY);
        halves[i] = magnitude > FLOAT16_INFINITY ? 0 : finite;
    }
}

void elements_store_floats(void *memory, enum npu_dtype dtype, const float *values, size_t count,
                           bool saturates)
{
    if (dtype == NPU_FLOAT32) {
        memcpy(memory, values, count * sizeof *values);
    } else if (dtype == NPU_FLOAT16) {
        half_vectors_narrow(memory, values, count);
        if (saturates)
            saturate_halves(memory, count);
    } else if (dtype == NPU_BFLOAT16) {
        narrow_to_bfloats(memory, values, count);
    } else {
        size_t size = dtype_traits(dtype)->size;
        for (size_t i = 0; i < count; i++) {
            wide_integer whole = elements_integer_from(nearbyintf(values[i]));
            elements_store_integers((uint8_t *)memory + i * size, dtype, &whole, 1, true);
        }
    }
}

#define EACH_INTEGER_TYPE(CASE)                                                                    \
    CASE(NPU_INT8, int8_t, INT8_MIN, INT8_MAX)                                                     \
    CASE(NPU_INT16, int16_t, INT16_MIN, INT16_MAX)                                                 \
    CASE(NPU_INT32, int32_t, INT32_MIN, INT32_MAX)                                                 \
    CASE(NPU_INT64, int64_t, INT64_MIN, INT64_MAX)                                                 \
    CASE(NPU_BOOL, uint8_t, 0, 1)                                                                  \
    CASE(NPU_UINT8, uint8_t, 0, UINT8_MAX)                                                         \
    CASE(NPU_UINT16, uint16_t, 0, UINT16_MAX)                                                      \
    CASE(NPU_UINT32, uint32_t, 0, UINT32_MAX)                                                      \
    CASE(NPU_UINT64, uint64_t, 0, UINT64_MAX)

#define LOAD_CASE(dtype, type, lowest, highest)                                                    \
    case dtype:                                                                                    \
        for (size_t i = 0; i < count; i++)                                                         \
            values[i] = (wide_integer)((const type *)memory)[i];                                   \
        break;

#define STORE_CASE(dtype, type, lowest, highest)                                                   \
    case dtype:                                                                                    \
        for (size_t i = 0; i < count; i++)                                                         \
            ((type *)memory)[i] =                                                                  \
                (type)(saturates ? CLAMP(values[i], lowest, highest) : values[i]);                 \
        break;

void elements_load_integers(wide_integer *values, const void *memory, enum npu_dtype dtype,
                            size_t count)
{
    switch (dtype) {
        EACH_INTEGER_TYPE(LOAD_CASE) /* NOLINT(bugprone-branch-clone): bool is stored as uint8. */
    default:
        g_assert_not_reached();
    }
}

void elements_store_integers(void *memory, enum npu_dtype dtype, const wide_integer *values,
                             size_t count, bool saturates)
{
    switch (dtype) {
        EACH_INTEGER_TYPE(STORE_CASE)
    default:
        for (size_t i = 0; i < count; i++)
            elements_store_floats((uint8_t *)memory + i * dtype_traits(dtype)->size, dtype,
                                  &(float){(float)values[i]}, 1, false);
    }
}

wide_integer elements_integer_from(double whole)
{
    if (fabs(whole) < 0x1p62)
        return (int64_t)whole;
    return isnan(whole) ? 0 : (wide_integer)CLAMP(whole, -0x1p100, 0x1p100);
}
