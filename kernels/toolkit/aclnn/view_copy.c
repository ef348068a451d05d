#include "kernels/toolkit/aclnn/view_copy.h"

#include <string.h>

#include "common/dtype.h"
#include "kernels/toolkit/acl/status.h"

static bool have_one_shape(const struct npu_shape *a, const struct npu_shape *b)
{
    return a->rank == b->rank && memcmp(a->dims, b->dims, a->rank * sizeof *a->dims) == 0;
}

static bool lies_in_its_memory(const struct npu_value *value)
{
    if (value->is_on_host || npu_shape_elements(&value->view) == 0)
        return true;
    int64_t size = npu_dtype_size(value->data_dtype), first = 0, last = 0;
    for (size_t i = 0; i < value->view.rank; i++) {
        int64_t reach = (value->view.dims[i] - 1) * value->strides[i];
        first += MIN(reach, 0);
        last += MAX(reach, 0);
    }
    return value->data &&
           npu_global_contains((char *)value->data + first * size, (last - first + 1) * size);
}

aclnnStatus view_copy_check(const struct npu_value *from, const struct npu_value *to)
{
    if (!dtype_traits(from->data_dtype) || !dtype_traits(to->data_dtype)) {
        npu_report_unsupported("DataType");
        return ACLNN_ERR_INNER;
    }
    if (!have_one_shape(&from->view, &to->view))
        return STATUS_FAIL(ACLNN_ERR_PARAM_INVALID, "A tensor is copied to one of another shape.",
                           "拷贝的源张量和目标张量形状不同。");
    if (!lies_in_its_memory(from) || !lies_in_its_memory(to))
        return STATUS_FAIL(ACLNN_ERR_PARAM_INVALID,
                           "A tensor's shape, strides and offset reach outside its device memory.",
                           "张量的形状、步长和偏移超出了它的 Device 内存。");
    return ACLNN_SUCCESS;
}

static char *element_at(const struct npu_value *value, int64_t index)
{
    int64_t offset = 0;
    for (size_t i = value->view.rank; i-- > 0; index /= value->view.dims[i])
        offset += index % value->view.dims[i] * value->strides[i];
    return (char *)value->data + offset * npu_dtype_size(value->data_dtype);
}

aclnnStatus view_copy(const struct npu_value *from, const struct npu_value *to)
{
    /* The caller may have freed a tensor since the call was prepared. */
    aclnnStatus status = view_copy_check(from, to);
    if (status != ACLNN_SUCCESS)
        return status;
    size_t size = npu_dtype_size(to->data_dtype);
    int64_t count = npu_shape_elements(&to->view);
    bool is_contiguous = npu_value_is_contiguous(to);
    for (int64_t i = 0; i < count; i++) {
        char *target = element_at(to, i);
        if (from->data_dtype == to->data_dtype)
            memmove(target, element_at(from, i), size);
        else
            dtype_store(to->data_dtype, target, dtype_load(from->data_dtype, element_at(from, i)));
        if (!is_contiguous)
            npu_global_written(target, size);
    }
    if (is_contiguous && count > 0)
        npu_global_written(to->data, count * size);
    return ACLNN_SUCCESS;
}
