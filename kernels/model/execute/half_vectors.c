#include "kernels/model/execute/half_vectors.h"

#include <stdbool.h>

#include "common/float16.h"

#if defined(__x86_64__)
#include <immintrin.h>

#define VECTOR_CODE __attribute__((target("avx2,f16c")))
#define VECTOR_LANES 8
/* Every processor with AVX2 has F16C. */
#define HAS_VECTORS() __builtin_cpu_supports("avx2")
#define WIDEN(floats, halves)                                                                      \
    _mm256_storeu_ps(floats, _mm256_cvtph_ps(_mm_loadu_si128((const void *)(halves))))
#define NARROW(halves, floats)                                                                     \
    _mm_storeu_si128((void *)(halves),                                                             \
                     _mm256_cvtps_ph(_mm256_loadu_ps(floats), _MM_FROUND_TO_NEAREST_INT))
#else
#include <arm_neon.h>

#define VECTOR_CODE
#define VECTOR_LANES 4
#define HAS_VECTORS() true
#define WIDEN(floats, halves)                                                                      \
    vst1q_f32(floats, vcvt_f32_f16(vreinterpret_f16_u16(vld1_u16(halves))))
#define NARROW(halves, floats)                                                                     \
    vst1_u16(halves, vreinterpret_u16_f16(vcvt_f16_f32(vld1q_f32(floats))))
#endif

/* Both return the number of elements that they converted. */
VECTOR_CODE static size_t widen_vectors(float *floats, const uint16_t *halves, size_t count)
{
    size_t done = 0;
    for (; done + VECTOR_LANES <= count; done += VECTOR_LANES)
        WIDEN(floats + done, halves + done);
    return done;
}

VECTOR_CODE static size_t narrow_vectors(uint16_t *halves, const float *floats, size_t count)
{
    size_t done = 0;
    for (; done + VECTOR_LANES <= count; done += VECTOR_LANES)
        NARROW(halves + done, floats + done);
    return done;
}

void half_vectors_widen(float *floats, const uint16_t *halves, size_t count)
{
    for (size_t i = HAS_VECTORS() ? widen_vectors(floats, halves, count) : 0; i < count; i++)
        floats[i] = float16_to_float(halves[i]);
}

void half_vectors_narrow(uint16_t *halves, const float *floats, size_t count)
{
    for (size_t i = HAS_VECTORS() ? narrow_vectors(halves, floats, count) : 0; i < count; i++)
        halves[i] = float16_from_float(floats[i]);
}
