/* The functions of the toolkit's runtime that the runner calls. Any toolkit can supply them. */
#ifndef WORKER_PROGRAMS_HARNESS_ACL_H
#define WORKER_PROGRAMS_HARNESS_ACL_H

#include "acl/acl.h"
#include "aclnn/acl_meta.h"
#include "worker/programs/harness/status.h"

#define ACL_FUNCTIONS(FUNCTION)                                                                    \
    FUNCTION(aclInit)                                                                              \
    FUNCTION(aclFinalize)                                                                          \
    FUNCTION(aclGetRecentErrMsg)                                                                   \
    FUNCTION(aclrtSetDevice)                                                                       \
    FUNCTION(aclrtResetDevice)                                                                     \
    FUNCTION(aclrtCreateStream)                                                                    \
    FUNCTION(aclrtDestroyStream)                                                                   \
    FUNCTION(aclrtSynchronizeStream)                                                               \
    FUNCTION(aclrtMalloc)                                                                          \
    FUNCTION(aclrtFree)                                                                            \
    FUNCTION(aclrtMemcpy)                                                                          \
    FUNCTION(aclCreateTensor)                                                                      \
    FUNCTION(aclCreateIntArray)                                                                    \
    FUNCTION(aclCreateFloatArray)                                                                  \
    FUNCTION(aclCreateBoolArray)

struct acl {
#define DECLARE_POINTER(name) __typeof__(name) *name;
    ACL_FUNCTIONS(DECLARE_POINTER)
#undef DECLARE_POINTER
    aclrtStream stream;
};

/* Loads the runtime, takes device 0 and makes a stream. */
enum harness_status acl_open(struct acl *acl);
/* Frees all that the process holds on the device. */
void acl_close(struct acl *acl);
/* Prints the failed call with the runtime's own explanation, and returns `status`. */
enum harness_status acl_fail(const struct acl *acl, enum harness_status status, const char *call,
                             int code);

#endif
