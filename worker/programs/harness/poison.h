/* What the runner fills an output with before the launch, and the compare stage looks for after. */
#ifndef WORKER_PROGRAMS_HARNESS_POISON_H
#define WORKER_PROGRAMS_HARNESS_POISON_H

#include <stdint.h>

#include "common/dtype.h"

/*
 * Returns the bytes of one poisoned element. A floating-point type gets a signalling NaN, which no
 * arithmetic yields, so that a NaN which the kernel computed is not taken for poison.
 */
static inline const void *poison_element(enum dtype dtype)
{
    static const uint16_t FLOAT16 = 0x7da5;
    static const uint16_t BFLOAT16 = 0x7fa5;
    static const uint32_t FLOAT32_PAIR[] = {0x7fa5a5a5, 0x7fa5a5a5};
    static const uint64_t FLOAT64 = 0x7ff5a5a5a5a5a5a5;
    static const uint64_t INTEGER = 0xa5a5a5a5a5a5a5a5;
    switch (dtype) {
    case DTYPE_FLOAT16:
        return &FLOAT16;
    case DTYPE_BFLOAT16:
        return &BFLOAT16;
    case DTYPE_FLOAT32:
    case DTYPE_COMPLEX64:
        return FLOAT32_PAIR;
    case DTYPE_FLOAT64:
        return &FLOAT64;
    default:
        return &INTEGER;
    }
}

#endif
