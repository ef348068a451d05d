#include "kernels/toolkit/aclnn/value.h"

#include "common/dtype.h"
#include "kernels/toolkit/include/aclnn/acl_meta.h"

static bool is_tensor_list(const struct value *value)
{
    return value->members && !value->is_on_host;
}

size_t value_count(const struct value *value)
{
    if (!value)
        return 0;
    return is_tensor_list(value) ? value->members->len : 1;
}

const struct value *value_instance(const struct value *value, size_t index)
{
    return is_tensor_list(value) ? value->members->pdata[index] : value;
}

size_t tensor_bytes(const struct npu_host_tensor *tensor)
{
    return npu_shape_elements(&tensor->shape.storage) * aclDataTypeSize(tensor->dtype);
}

static void value_free(void *pointer)
{
    struct value *value = pointer;
    if (!value)
        return;
    if (value->members)
        g_ptr_array_unref(value->members);
    if (value->is_on_host)
        g_free(value->data);
    g_free(value);
}

static bool shape_set(struct npu_shape *shape, const int64_t *dims, uint64_t rank)
{
    if (rank > NPU_RANK_LIMIT || (rank > 0 && !dims))
        return false;
    for (shape->rank = 0; shape->rank < rank; shape->rank++) {
        if (dims[shape->rank] < 0)
            return false;
        shape->dims[shape->rank] = dims[shape->rank];
    }
    return npu_shape_elements(shape) >= 0;
}

static bool strides_are_contiguous(const struct npu_shape *shape, const int64_t *strides)
{
    if (!strides || npu_shape_elements(shape) == 0)
        return true;
    int64_t expected = 1;
    for (size_t i = shape->rank; i-- > 0; expected *= shape->dims[i])
        if (shape->dims[i] != 1 && strides[i] != expected)
            return false;
    return true;
}

aclTensor *aclCreateTensor(const int64_t *viewDims, uint64_t viewDimsNum, aclDataType dataType,
                           const int64_t *strides, int64_t offset, aclFormat format,
                           const int64_t *storageDims, uint64_t storageDimsNum, void *data)
{
    struct value tensor = {
        .description = {.dtype = dataType, .origin_format = format, .storage_format = format},
        .data = data ? (char *)data + offset * (int64_t)aclDataTypeSize(dataType) : NULL,
    };
    struct npu_storage_shape *shape = &tensor.description.shape;
    if (!shape_set(&shape->origin, viewDims, viewDimsNum) ||
        !shape_set(&shape->storage, storageDims, storageDimsNum))
        return NULL;
    /* In a plain format the kernel sees the view, however large the storage behind it is. */
    if (!format_is_blocked(format))
        shape->storage = shape->origin;
    tensor.is_contiguous = strides_are_contiguous(&shape->origin, strides);
    return g_memdup2(&tensor, sizeof tensor);
}

static void *host_value_new(int dtype, const void *elements, uint64_t count)
{
    if (aclDataTypeSize(dtype) == 0 || (count > 0 && !elements))
        return NULL;
    struct npu_shape shape = {1, {(int64_t)count}};
    struct value value = {
        .description = {{shape, shape}, dtype, ACL_FORMAT_ND, ACL_FORMAT_ND, NULL},
        .is_contiguous = true,
        .is_on_host = true,
        .data = g_memdup2(elements, count * aclDataTypeSize(dtype)),
        .data_dtype = dtype,
    };
    return g_memdup2(&value, sizeof value);
}

aclScalar *aclCreateScalar(void *value, aclDataType dataType)
{
    return host_value_new(dataType, value, 1);
}

aclIntArray *aclCreateIntArray(const int64_t *values, uint64_t size)
{
    return host_value_new(ACL_INT64, values, size);
}

aclFloatArray *aclCreateFloatArray(const float *values, uint64_t size)
{
    return host_value_new(ACL_FLOAT, values, size);
}

aclBoolArray *aclCreateBoolArray(const bool *values, uint64_t size)
{
    return host_value_new(ACL_BOOL, values, size);
}

static GPtrArray *take_members(const void *const *values, uint64_t size)
{
    for (uint64_t i = 0; i < size; i++)
        if (!values || !values[i])
            return NULL;
    GPtrArray *members = g_ptr_array_new_with_free_func(value_free);
    for (uint64_t i = 0; i < size; i++)
        g_ptr_array_add(members, (void *)values[i]);
    return members;
}

aclTensorList *aclCreateTensorList(const aclTensor *const *tensors, uint64_t size)
{
    struct value list = {.members = take_members((const void *const *)tensors, size)};
    return list.members ? g_memdup2(&list, sizeof list) : NULL;
}

/* The kernel gets one tensor, of the first scalar's type. */
aclScalarList *aclCreateScalarList(const aclScalar *const *scalars, uint64_t size)
{
    GPtrArray *members = take_members((const void *const *)scalars, size);
    if (!members)
        return NULL;
    g_autofree double *numbers = g_new(double, size);
    for (uint64_t i = 0; i < size; i++) {
        const struct value *scalar = members->pdata[i];
        numbers[i] = dtype_load(scalar->data_dtype, scalar->data);
    }
    struct value *list = host_value_new(ACL_DOUBLE, numbers, size);
    list->members = members;
    if (size > 0)
        list->description.dtype = ((const struct value *)members->pdata[0])->data_dtype;
    return (aclScalarList *)list;
}

#define DEFINE_DESTROY(Type)                                                                       \
    aclnnStatus aclDestroy##Type(const acl##Type *value)                                           \
    {                                                                                              \
        value_free((void *)value);                                                                 \
        return ACLNN_SUCCESS;                                                                      \
    }

DEFINE_DESTROY(Tensor)
DEFINE_DESTROY(Scalar)
DEFINE_DESTROY(IntArray)
DEFINE_DESTROY(FloatArray)
DEFINE_DESTROY(BoolArray)
DEFINE_DESTROY(TensorList)
DEFINE_DESTROY(ScalarList)

bool format_is_blocked(int format)
{
    return format == ACL_FORMAT_NC1HWC0 || format == ACL_FORMAT_FRACTAL_Z ||
           format == ACL_FORMAT_FRACTAL_NZ || format == ACL_FORMAT_NDC1HWC0 ||
           format == ACL_FRACTAL_Z_3D;
}
