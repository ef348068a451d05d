/* The state of the one device. */
#ifndef TOOLKIT_ACL_DEVICE_H
#define TOOLKIT_ACL_DEVICE_H

#include "kernels/toolkit/include/acl/acl.h"

/* Fails, in the name of `function`, unless the program has set the device or made a context. */
aclError device_require_open(const char *function);

#endif
