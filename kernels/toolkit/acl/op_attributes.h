/* The attributes of an operator that is called by its name. */
#ifndef TOOLKIT_ACL_OP_ATTRIBUTES_H
#define TOOLKIT_ACL_OP_ATTRIBUTES_H

#include "common/protocol/operator.h"

#include "kernels/toolkit/include/acl/acl_op.h"

struct op_attribute {
    enum attribute_kind type;
    size_t count;
    void *values; /* As an aclnn call takes them: one float is a double. */
};

struct aclopAttr {
    GHashTable *by_name; /* Of `struct op_attribute`. */
};

#endif
