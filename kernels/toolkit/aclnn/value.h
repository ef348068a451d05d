/* What the executor asks of tensors, scalars, arrays and lists. */
#ifndef TOOLKIT_ACLNN_VALUE_H
#define TOOLKIT_ACLNN_VALUE_H

#include <glib.h>

#include "kernels/toolkit/include/npupool/value.h"

/* A list of tensors stands for its members, NULL for none, and any other value for itself. */
size_t value_count(const struct npu_value *value);
const struct npu_value *value_instance(const struct npu_value *value, size_t index);

/* npu_global_free, for a container. */
void free_on_device(void *address);

size_t tensor_bytes(const struct npu_host_tensor *tensor);

#endif
