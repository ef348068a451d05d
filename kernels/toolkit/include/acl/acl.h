/* AscendCL, the runtime that host programs call. */
#ifndef ACL_ACL_H
#define ACL_ACL_H

#include "acl_op.h"
#include "acl_rt.h"

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

aclError aclInit(const char *configPath);
aclError aclFinalize(void);
/* Returns this thread's last error, once, or NULL. */
const char *aclGetRecentErrMsg(void);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
