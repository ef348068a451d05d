/* Objects that a program holds by handle. Destroying one twice is an error, and no crash. */
#ifndef TOOLKIT_ACL_HANDLES_H
#define TOOLKIT_ACL_HANDLES_H

#include "kernels/toolkit/include/acl/acl.h"

/* Returns zeroed memory. */
void *handle_new(size_t size);
/* Fails, in the name of `function`, unless the handle is a live one. */
aclError handle_free(const void *handle, const char *function);

#endif
