/* Tensors, scalars, arrays and lists. Each opaque type of aclnn is one `struct value`. */
#ifndef TOOLKIT_ACLNN_VALUE_H
#define TOOLKIT_ACLNN_VALUE_H

#include <glib.h>
#include <stdbool.h>

#include "kernels/toolkit/include/npupool/context.h"

struct value {
    struct npu_host_tensor description;
    bool is_contiguous;
    /* A tensor lies on the device. Scalars and arrays lie on the host, and are copied there. */
    bool is_on_host;
    void *data;
    int data_dtype;
    GPtrArray *members; /* Only a list has them. */
};

/* A list of tensors stands for its members, NULL for none, and any other value for itself. */
size_t value_count(const struct value *value);
const struct value *value_instance(const struct value *value, size_t index);

size_t tensor_bytes(const struct npu_host_tensor *tensor);
/* Tells whether the format stores elements in another order than the shape gives. */
bool format_is_blocked(int format);

#endif
