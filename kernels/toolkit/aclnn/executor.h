/* What the executor offers inside this library. The rest is in npupool/executor.h. */
#ifndef TOOLKIT_ACLNN_EXECUTOR_H
#define TOOLKIT_ACLNN_EXECUTOR_H

#include "kernels/toolkit/aclnn/op_call.h"

/* Takes the arguments of npu_executor_prepare, and runs the operator's tiling function. */
aclnnStatus executor_add_kernel(aclOpExecutor *executor, const char *description,
                                const void *const *arguments);

#endif
