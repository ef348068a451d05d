/* The high-level calls, which the model carries out as sequences of basic instructions. */
#ifndef NPUPOOL_ROUTINES_H
#define NPUPOOL_ROUTINES_H

#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

enum npu_function {
    NPU_FUNCTION_Sigmoid,
    NPU_FUNCTION_Sinh,
    NPU_FUNCTION_Tanh,
};

void npu_apply(struct npu_site site, enum npu_function function,
               const struct npu_tensor *destination, const struct npu_tensor *source,
               uint32_t count);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
