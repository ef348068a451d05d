/* The two halves of every generated aclnn call. */
#ifndef NPUPOOL_EXECUTOR_H
#define NPUPOOL_EXECUTOR_H

#include "../aclnn/acl_meta.h"

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/*
 * `description` is the builder's JSON for the operator, and lies in the package's libcust_opapi.so.
 * `arguments` holds every input, attribute and output, in that order. An attribute that is a number
 * is given by its address, and whatever the call leaves out is NULL.
 */
aclnnStatus npu_executor_prepare(const char *description, const void *const *arguments,
                                 uint64_t *workspace_size, aclOpExecutor **executor);
aclnnStatus npu_executor_launch(void *workspace, uint64_t workspace_size, aclOpExecutor *executor);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
