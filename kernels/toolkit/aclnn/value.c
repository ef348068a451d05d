#include "kernels/toolkit/aclnn/value.h"

#include <string.h>

#include "common/dtype.h"
#include "kernels/interface/npupool/device.h"
#include "kernels/toolkit/include/aclnn/acl_meta.h"

static bool is_tensor_list(const struct npu_value *value)
{
    return value->members && !value->is_on_host;
}

size_t value_count(const struct npu_value *value)
{
    if (!value)
        return 0;
    return is_tensor_list(value) ? value->member_count : 1;
}

const struct npu_value *value_instance(const struct npu_value *value, size_t index)
{
    return is_tensor_list(value) ? value->members[index] : value;
}

size_t tensor_bytes(const struct npu_host_tensor *tensor)
{
    return npu_shape_elements(&tensor->shape.storage) * aclDataTypeSize(tensor->dtype);
}

void free_on_device(void *address)
{
    npu_global_free(address);
}

static void value_free(struct npu_value *value)
{
    if (!value)
        return;
    for (size_t i = 0; i < value->member_count; i++)
        value_free(value->members[i]);
    g_free(value->members);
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

void npu_value_set_view(struct npu_value *value, const struct npu_shape *shape)
{
    value->view = *shape;
    uint64_t stride = 1;
    for (size_t i = shape->rank; i-- > 0; stride *= shape->dims[i])
        value->strides[i] = (int64_t)stride;
}

bool npu_value_is_contiguous(const struct npu_value *value)
{
    const struct npu_shape *shape = &value->view;
    if (npu_shape_elements(shape) == 0)
        return true;
    int64_t expected = 1;
    for (size_t i = shape->rank; i-- > 0; expected *= shape->dims[i])
        if (shape->dims[i] != 1 && value->strides[i] != expected)
            return false;
    return true;
}

aclTensor *aclCreateTensor(const int64_t *viewDims, uint64_t viewDimsNum, aclDataType dataType,
                           const int64_t *strides, int64_t offset, aclFormat format,
                           const int64_t *storageDims, uint64_t storageDimsNum, void *data)
{
    struct npu_value tensor = {
        .description = {.dtype = dataType, .origin_format = format, .storage_format = format},
        .view_format = format,
        .offset = offset,
        .data_dtype = dataType,
        .data = data ? (char *)data + offset * (int64_t)aclDataTypeSize(dataType) : NULL,
    };
    struct npu_storage_shape *shape = &tensor.description.shape;
    if (!shape_set(&shape->origin, viewDims, viewDimsNum) ||
        !shape_set(&shape->storage, storageDims, storageDimsNum))
        return NULL;
    /* In a plain format the kernel sees the view, however large the storage behind it is. */
    if (!npu_format_is_blocked(format))
        shape->storage = shape->origin;
    npu_value_set_view(&tensor, &shape->origin);
    if (strides)
        memcpy(tensor.strides, strides, viewDimsNum * sizeof *strides);
    return g_memdup2(&tensor, sizeof tensor);
}

static void *host_value_new(int dtype, const void *elements, uint64_t count)
{
    if (aclDataTypeSize(dtype) == 0 || (count > 0 && !elements))
        return NULL;
    struct npu_shape shape = {1, {(int64_t)count}};
    struct npu_value value = {
        .description = {{shape, shape}, dtype, ACL_FORMAT_ND, ACL_FORMAT_ND, NULL},
        .is_on_host = true,
        .data = g_memdup2(elements, count * aclDataTypeSize(dtype)),
        .data_dtype = dtype,
    };
    npu_value_set_view(&value, &shape);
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

static struct npu_value **take_members(const void *const *values, uint64_t size)
{
    for (uint64_t i = 0; i < size; i++)
        if (!values || !values[i])
            return NULL;
    struct npu_value **members = g_new0(struct npu_value *, size + 1);
    for (uint64_t i = 0; i < size; i++)
        members[i] = (struct npu_value *)values[i];
    return members;
}

aclTensorList *aclCreateTensorList(const aclTensor *const *tensors, uint64_t size)
{
    struct npu_value list = {.members = take_members((const void *const *)tensors, size),
                             .member_count = size};
    return list.members ? g_memdup2(&list, sizeof list) : NULL;
}

/* The kernel gets one tensor, of the first scalar's type. */
aclScalarList *aclCreateScalarList(const aclScalar *const *scalars, uint64_t size)
{
    struct npu_value **members = take_members((const void *const *)scalars, size);
    if (!members)
        return NULL;
    g_autofree double *numbers = g_new(double, size);
    for (uint64_t i = 0; i < size; i++)
        numbers[i] = dtype_load(members[i]->data_dtype, members[i]->data);
    struct npu_value *list = host_value_new(ACL_DOUBLE, numbers, size);
    list->members = members;
    list->member_count = size;
    if (size > 0)
        list->description.dtype = members[0]->data_dtype;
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

#define DEFINE_GET_SIZE(Type)                                                                      \
    aclnnStatus aclGet##Type##Size(const acl##Type *array, uint64_t *size)                         \
    {                                                                                              \
        if (!array || !size)                                                                       \
            return ACLNN_ERR_PARAM_NULLPTR;                                                        \
        *size = ((const struct npu_value *)array)->view.dims[0];                                   \
        return ACLNN_SUCCESS;                                                                      \
    }

DEFINE_GET_SIZE(IntArray)
DEFINE_GET_SIZE(FloatArray)
DEFINE_GET_SIZE(BoolArray)

bool npu_format_is_blocked(int format)
{
    return format == ACL_FORMAT_NC1HWC0 || format == ACL_FORMAT_FRACTAL_Z ||
           format == ACL_FORMAT_FRACTAL_NZ || format == ACL_FORMAT_NDC1HWC0 ||
           format == ACL_FRACTAL_Z_3D;
}
