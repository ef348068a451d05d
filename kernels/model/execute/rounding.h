/* Rounding in each of Cast's modes. */
#ifndef MODEL_EXECUTE_ROUNDING_H
#define MODEL_EXECUTE_ROUNDING_H

#include "kernels/interface/npupool/core.h"

double round_to_integer(double value, enum npu_round_mode mode);
/* Rounds to a value that float32, float16 or bfloat16 can hold. */
float round_to_float_type(double value, enum npu_dtype dtype, enum npu_round_mode mode);

#endif
