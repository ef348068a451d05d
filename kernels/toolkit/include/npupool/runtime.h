/* What libascendcl offers to the toolkit's other launchers. */
#ifndef NPUPOOL_RUNTIME_H
#define NPUPOOL_RUNTIME_H

#include "../acl/acl_base.h"
#include "npupool/device.h"

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* Keeps the text for aclGetRecentErrMsg, and returns the status. */
aclError npu_runtime_fail(aclError status, const char *text);
/* Runs the kernel at once. As on a card, its fault is reported by the next synchronisation. */
void npu_runtime_launch(const struct npu_launch *launch);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
