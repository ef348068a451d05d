/* Results that a cube core has been asked for, and has yet to write. */
#ifndef MODEL_CHECK_PENDING_H
#define MODEL_CHECK_PENDING_H

#include "kernels/model/constraints/constraint.h"

/* Until something writes these elements of global memory, it is a fault to use what they hold. */
void pending_mark(const struct call *call, const struct npu_tensor *result, uint64_t count);

#endif
