#include "kernels/toolkit/include/npupool/context.h"

#include <glib.h>
#include <string.h>

#include "common/dtype.h"
#include "kernels/toolkit/include/npupool/registry.h"

struct allocations {
    GPtrArray *blocks;
    void *compile_info; /* Unlike the context's, never the caller's own. */
    void (*compile_info_free)(void *compile_info);
};

/* Projects read attributes through wider types than they have, so blocks end in spare zeros. */
static void *allocate(struct npu_context *context, size_t size)
{
    struct allocations *allocations = context->allocations;
    void *block = g_malloc0(size + sizeof(uint64_t));
    g_ptr_array_add(allocations->blocks, block);
    return block;
}

static void *copy(struct npu_context *context, const void *bytes, size_t size)
{
    return memcpy(allocate(context, size), bytes, size);
}

static struct npu_vector *vector_new(struct npu_context *context, size_t capacity,
                                     size_t element_size)
{
    struct npu_vector *vector = allocate(context, sizeof *vector + capacity * element_size);
    vector->capacity = capacity;
    return vector;
}

struct npu_context *npu_context_new(void)
{
    struct allocations *allocations = g_new0(struct allocations, 1);
    allocations->blocks = g_ptr_array_new_with_free_func(g_free);

    struct npu_context *context = g_new0(struct npu_context, 1);
    context->allocations = allocations;
    context->node_name = context->op_type = "";
    context->platform = npu_platform_find(NULL);
    context->tiling_data = vector_new(context, NPU_TILING_CAPACITY, 1);
    context->workspace_sizes = vector_new(context, NPU_WORKSPACE_COUNT_LIMIT, sizeof(size_t));
    return context;
}

void npu_context_free(struct npu_context *context)
{
    struct allocations *allocations = context->allocations;
    if (allocations->compile_info)
        allocations->compile_info_free(allocations->compile_info);
    g_ptr_array_unref(allocations->blocks);
    g_free(allocations);
    g_free(context->inputs.tensors);
    g_free(context->inputs.declared);
    g_free(context->outputs.tensors);
    g_free(context->outputs.declared);
    g_free(context->attributes.values);
    g_free(context);
}

void npu_context_set_names(struct npu_context *context, const char *node_name, const char *op_type)
{
    context->node_name = copy(context, node_name, strlen(node_name));
    context->op_type = copy(context, op_type, strlen(op_type));
}

void npu_ports_declare(struct npu_ports *ports, size_t count)
{
    size_t first = 0;
    for (size_t i = 0; i < ports->declared_count; i++)
        first += ports->declared[i].count;
    ports->declared = g_renew(struct npu_instances, ports->declared, ports->declared_count + 1);
    ports->declared[ports->declared_count++] = (struct npu_instances){first, count};
}

struct npu_host_tensor *npu_ports_tensor(struct npu_ports *ports, size_t index)
{
    if (index >= ports->tensor_count)
        ports->tensors = g_renew(struct npu_host_tensor, ports->tensors, index + 1);
    while (ports->tensor_count <= index)
        ports->tensors[ports->tensor_count++] = (struct npu_host_tensor){0};
    return &ports->tensors[index];
}

void npu_context_set_values(struct npu_context *context, struct npu_host_tensor *tensor, int dtype,
                            const void *values)
{
    const struct dtype_traits *from = dtype_traits(dtype);
    const struct dtype_traits *to = dtype_traits(tensor->dtype);
    int64_t count = npu_shape_elements(&tensor->shape.storage);
    if (!from || !to || count <= 0)
        return;
    char *converted = tensor->values = allocate(context, count * to->size);
    if (from == to) {
        memcpy(converted, values, count * to->size);
        return;
    }
    for (int64_t i = 0; i < count; i++)
        dtype_store(to->dtype, converted + i * to->size,
                    dtype_load(from->dtype, (const char *)values + i * from->size));
}

static void append_attribute(struct npu_attributes *attributes, void *value)
{
    attributes->values = g_renew(void *, attributes->values, attributes->count + 1);
    attributes->values[attributes->count++] = value;
}

void npu_context_add_attribute(struct npu_context *context, const void *value, size_t size)
{
    append_attribute(&context->attributes, copy(context, value, size));
}

void npu_context_add_list_attribute(struct npu_context *context, const void *elements, size_t count,
                                    size_t element_size)
{
    struct npu_vector *list = vector_new(context, count, element_size);
    list->size = count;
    if (count > 0)
        memcpy(list + 1, elements, count * element_size);
    append_attribute(&context->attributes, list);
}

void *npu_context_compile_info(struct npu_context *context)
{
    struct allocations *allocations = context->allocations;
    const struct npu_implementation *implementation = npu_implementation_of(context->op_type);
    if (context->compile_info || allocations->compile_info || !implementation->tiling_parse)
        return context->compile_info;
    context->compile_info = allocations->compile_info = implementation->compile_info_new();
    allocations->compile_info_free = implementation->compile_info_free;
    if (implementation->tiling_parse(context) != 0)
        context->compile_info = NULL;
    return context->compile_info;
}

int64_t npu_shape_elements(const struct npu_shape *shape)
{
    int64_t elements = 1;
    for (size_t i = 0; i < shape->rank; i++)
        if (__builtin_mul_overflow(elements, shape->dims[i], &elements))
            return INT64_MIN;
    return elements;
}

int npu_dtype_size(int dtype)
{
    const struct dtype_traits *traits = dtype_traits(dtype);
    return traits ? (int)traits->size : -1;
}

const char *npu_dtype_graph_name(int dtype)
{
    const struct dtype_traits *traits = dtype_traits(dtype);
    return traits ? traits->graph_name : NULL;
}

const char *npu_format_name(int format)
{
    static const char *const NAMES[] = {
        [0] = "NCHW",      [1] = "NHWC",          [2] = "ND",
        [3] = "NC1HWC0",   [4] = "FRACTAL_Z",     [16] = "HWCN",
        [27] = "NDHWC",    [29] = "FRACTAL_NZ",   [30] = "NCDHW",
        [32] = "NDC1HWC0", [33] = "FRACTAL_Z_3D", [35] = "NC",
        [47] = "NCL",
    };
    return (size_t)format < G_N_ELEMENTS(NAMES) && NAMES[format] ? NAMES[format] : "RESERVED";
}
