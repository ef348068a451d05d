/* Moves runs of elements between memory and the wide types in which the model computes. */
#ifndef MODEL_EXECUTE_ELEMENTS_H
#define MODEL_EXECUTE_ELEMENTS_H

#include <math.h>

#include "kernels/interface/npupool/core.h"

/* Holds every value of every integer type. */
__extension__ typedef __int128 wide_integer;

void elements_load_floats(float *values, const void *memory, enum npu_dtype dtype, size_t count);
/* Rounds to nearest. Integers always saturate, and float16 does if `saturates`. */
void elements_store_floats(void *memory, enum npu_dtype dtype, const float *values, size_t count,
                           bool saturates);
void elements_load_integers(wide_integer *values, const void *memory, enum npu_dtype dtype,
                            size_t count);
/* Wraps around, unless `saturates`. */
void elements_store_integers(void *memory, enum npu_dtype dtype, const wide_integer *values,
                             size_t count, bool saturates);
/* Takes a whole number of any size. NaN gives 0. */
wide_integer elements_integer_from(double whole);

/* Processors, and their scalar and vector instructions, differ in the bits of a NaN. */
static inline float elements_one_nan(float value)
{
    return isnan(value) ? NAN : value;
}

#endif
