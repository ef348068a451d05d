#include "kernels/model/execute/half_vectors.h"

#include "common/float16.h"

/* Each pair of functions converts whole vectors, and returns the number of elements in them. */
#define DEFINE_CONVERSIONS(set, attributes, lanes, widen, narrow)                                  \
    attributes static size_t widen_##set(float *floats, const uint16_t *halves, size_t count)      \
    {                                                                                              \
        for (const float *end = floats + count / (lanes) * (lanes); floats < end;                  \
             floats += (lanes), halves += (lanes))                                                 \
            (widen);                                                                               \
        return count / (lanes) * (lanes);                                                          \
    }                                                                                              \
    attributes static size_t narrow_##set(uint16_t *halves, const float *floats, size_t count)     \
    {                                                                                              \
        for (const float *end = floats + count / (lanes) * (lanes); floats < end;                  \
             floats += (lanes), halves += (lanes))                                                 \
            (narrow);                                                                              \
        return count / (lanes) * (lanes);                                                          \
    }

#if defined(__x86_64__)
#include <immintrin.h>

/* Every processor with AVX2 has F16C. */
DEFINE_CONVERSIONS(avx2, __attribute__((target("avx2,f16c"))), 8,
                   _mm256_storeu_ps(floats, _mm256_cvtph_ps(_mm_loadu_si128((const void *)halves))),
                   _mm_storeu_si128((void *)halves, _mm256_cvtps_ph(_mm256_loadu_ps(floats),
                                                                    _MM_FROUND_TO_NEAREST_INT)))

#define WITH_VECTORS(conversion, ...)                                                              \
    (__builtin_cpu_supports("avx2") ? conversion##_avx2(__VA_ARGS__) : 0)
#else
#include <arm_neon.h>

DEFINE_CONVERSIONS(neon, , 4,
                   vst1q_f32(floats, vcvt_f32_f16(vreinterpret_f16_u16(vld1_u16(halves)))),
                   vst1_u16(halves, vreinterpret_u16_f16(vcvt_f16_f32(vld1q_f32(floats)))))

#define WITH_VECTORS(conversion, ...) conversion##_neon(__VA_ARGS__)
#endif

void half_vectors_widen(float *floats, const uint16_t *halves, size_t count)
{
    for (size_t i = WITH_VECTORS(widen, floats, halves, count); i < count; i++)
        floats[i] = float16_to_float(halves[i]);
}

void half_vectors_narrow(uint16_t *halves, const float *floats, size_t count)
{
    for (size_t i = WITH_VECTORS(narrow, halves, floats, count); i < count; i++)
        halves[i] = float16_from_float(floats[i]);
}
