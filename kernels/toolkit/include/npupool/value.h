/*
 * Tensors, scalars, arrays and lists: each opaque type of aclnn is one `struct npu_value`. The
 * classes of opdev add methods to it and no data.
 */
#ifndef NPUPOOL_VALUE_H
#define NPUPOOL_VALUE_H

#include <stdbool.h>

#include "context.h"

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

struct npu_value {
    struct npu_host_tensor description; /* What a tiling function sees. */
    struct npu_shape view;
    int64_t strides[NPU_RANK_LIMIT]; /* Of the view, in elements. */
    int64_t offset;                  /* The elements of the storage that lie before `data`. */
    int view_format;
    /* A tensor lies on the device. Scalars and arrays lie on the host, and are copied there. */
    bool is_on_host;
    /* An executor's own tensor gets memory on first use, when its shape is settled. */
    bool awaits_memory;
    void *data;
    int data_dtype;
    struct npu_value **members; /* Only a list has them. */
    size_t member_count;
};

/* Sets the view's shape, and the strides that leave no gaps in it. */
void npu_value_set_view(struct npu_value *value, const struct npu_shape *shape);
bool npu_value_is_contiguous(const struct npu_value *value);
/* Tells whether the format stores elements in another order than the shape gives. */
bool npu_format_is_blocked(int format);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
