/* aclnn callers include this header, and link its library, without calling anything in it. */
#ifndef ACL_ACL_OP_COMPILER_H
#define ACL_ACL_OP_COMPILER_H

#include "acl.h"

#endif
