/*
 * One call of an operator, as its tiling and inference functions see it. The classes of gert add
 * methods to these structs and no data, so C can fill in what the user's C++ reads.
 */
#ifndef NPUPOOL_CONTEXT_H
#define NPUPOOL_CONTEXT_H

#include <stddef.h>
#include <stdint.h>

#include "npupool/platform.h"

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

enum {
    NPU_RANK_LIMIT = 25,
    NPU_TILING_CAPACITY = 64 * 1024,
    NPU_WORKSPACE_COUNT_LIMIT = 16,
};

struct npu_shape {
    size_t rank;
    int64_t dims[NPU_RANK_LIMIT];
};

struct npu_storage_shape {
    struct npu_shape origin, storage;
};

struct npu_host_tensor {
    struct npu_storage_shape shape;
    int dtype, origin_format, storage_format;
    void *values; /* Only where the host may read them. */
};

/* The head of an array whose elements follow it in memory. */
struct npu_vector {
    size_t capacity, size;
};

/* The tensors given for one declared input or output: none if absent, several if dynamic. */
struct npu_instances {
    size_t first, count;
};

struct npu_ports {
    struct npu_host_tensor *tensors;
    size_t tensor_count;
    struct npu_instances *declared;
    size_t declared_count;
};

struct npu_attributes {
    void **values;
    size_t count;
};

struct npu_context {
    const char *node_name, *op_type;
    struct npu_ports inputs, outputs;
    struct npu_attributes attributes;
    const struct npu_platform *platform;
    void *compile_info;

    /* What tiling decides. */
    uint32_t blocks;
    uint64_t tiling_key;
    uint32_t schedule_mode;
    int needs_atomic;
    struct npu_vector *tiling_data, *workspace_sizes;

    void *allocations;
};

/* The context owns whatever the functions below add to it, and copies what they are given. */
struct npu_context *npu_context_new(void);
void npu_context_free(struct npu_context *context);
void npu_context_set_names(struct npu_context *context, const char *node_name, const char *op_type);
/* Declares the next input or output, which takes the next `count` tensors. */
void npu_ports_declare(struct npu_ports *ports, size_t count);
/* Returns the tensor at this index, and makes room for it first. */
struct npu_host_tensor *npu_ports_tensor(struct npu_ports *ports, size_t index);
/* Converts as many values of `dtype` as the tensor has elements to the tensor's own type. */
void npu_context_set_values(struct npu_context *context, struct npu_host_tensor *tensor, int dtype,
                            const void *values);
void npu_context_add_attribute(struct npu_context *context, const void *value, size_t size);
void npu_context_add_list_attribute(struct npu_context *context, const void *elements, size_t count,
                                    size_t element_size);
/* Runs the operator's TilingParse function on first use. Returns NULL if that cannot be done. */
void *npu_context_compile_info(struct npu_context *context);

int64_t npu_shape_elements(const struct npu_shape *shape);
/* Returns -1 and NULL for a type that the model lacks. */
int npu_dtype_size(int dtype);
const char *npu_dtype_graph_name(int dtype);
const char *npu_format_name(int format);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
