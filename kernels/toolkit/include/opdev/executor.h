/* The executor as a hand-written aclnn API sees it. It owns whatever it allocates. */
#ifndef OPDEV_EXECUTOR_H
#define OPDEV_EXECUTOR_H

#include <memory>
#include <type_traits>

#include "opdev/values.h"

namespace npupool
{

template <typename T>
constexpr ge::DataType graph_type_of()
{
    static_assert(std::is_arithmetic_v<T>);
    constexpr ge::DataType integers[][2] = {{ge::DT_UINT8, ge::DT_INT8},
                                            {ge::DT_UINT16, ge::DT_INT16},
                                            {ge::DT_UINT32, ge::DT_INT32},
                                            {ge::DT_UINT64, ge::DT_INT64}};
    if (std::is_floating_point_v<T>)
        return sizeof(T) == sizeof(float) ? ge::DT_FLOAT : ge::DT_DOUBLE;
    return std::is_same_v<T, bool> ? ge::DT_BOOL
                                   : integers[__builtin_ctz(sizeof(T))][std::is_signed_v<T>];
}

} // namespace npupool

struct aclOpExecutor {
    aclOpExecutor() = delete;

    uint64_t GetWorkspaceSize() const { return npu_executor_workspace_size(this); }

    aclTensor *AllocTensor(const op::Shape &storage, const op::Shape &origin, op::DataType type,
                           op::Format storageFormat, op::Format originFormat)
    {
        aclTensor *tensor = Keep(aclTensor());
        tensor->description = {{origin, storage}, type, originFormat, storageFormat, nullptr};
        tensor->data_dtype = type;
        tensor->awaits_memory = true;
        tensor->SetViewShape(origin);
        tensor->SetViewFormat(originFormat);
        return tensor;
    }
    aclTensor *AllocTensor(const op::Shape &shape, op::DataType type,
                           op::Format format = ge::FORMAT_ND)
    {
        return AllocTensor(shape, shape, type, format, format);
    }
    aclTensor *AllocTensor(op::DataType type, op::Format storageFormat, op::Format originFormat)
    {
        return AllocTensor({}, {}, type, storageFormat, originFormat);
    }

    /* The offset counts from the storage's start, not from the tensor's. */
    aclTensor *CreateView(const aclTensor *tensor, const op::Shape &shape, int64_t offset)
    {
        if (!tensor || npu_executor_place(this, tensor) != ACLNN_SUCCESS)
            return nullptr;
        aclTensor *view = Keep(*tensor);
        view->data = static_cast<char *>(tensor->data) +
                     (offset - tensor->offset) * npu_dtype_size(tensor->data_dtype);
        view->offset = offset;
        view->description.shape = {shape, shape};
        view->SetViewShape(shape);
        return view;
    }

    aclTensorList *AllocTensorList(const aclTensor *const *tensors, uint64_t size)
    {
        aclTensorList *list = Keep(aclTensorList());
        list->members =
            static_cast<npu_value **>(npu_executor_keep(this, tensors, size * sizeof *tensors));
        list->member_count = size;
        return list;
    }

    aclIntArray *AllocIntArray(const int64_t *values, uint64_t size)
    {
        return OnHost<aclIntArray>(values, size, ge::DT_INT64);
    }
    aclFloatArray *AllocFloatArray(const float *values, uint64_t size)
    {
        return OnHost<aclFloatArray>(values, size, ge::DT_FLOAT);
    }
    aclBoolArray *AllocBoolArray(const bool *values, uint64_t size)
    {
        return OnHost<aclBoolArray>(values, size, ge::DT_BOOL);
    }
    aclScalar *AllocScalar(const void *value, op::DataType type)
    {
        return OnHost<aclScalar>(value, 1, type);
    }
    template <typename T>
    aclScalar *AllocScalar(T value)
    {
        return AllocScalar(&value, npupool::graph_type_of<T>());
    }

    /* Takes an array or a scalar. */
    const aclTensor *ConvertToTensor(const npu_value *value, op::DataType type)
    {
        return value ? Converted(value->data, value->view.dims[0], value->data_dtype, type)
                     : nullptr;
    }
    template <typename T>
    const aclTensor *ConvertToTensor(const T *values, uint64_t size, op::DataType type)
    {
        return Converted(values, size, npupool::graph_type_of<T>(), type);
    }

private:
    template <typename Value>
    Value *Keep(const Value &value)
    {
        return static_cast<Value *>(npu_executor_keep(this, &value, sizeof value));
    }

    template <typename Value>
    Value *OnHost(const void *elements, uint64_t count, int type)
    {
        if (npu_dtype_size(type) < 0)
            return nullptr;
        op::Shape shape = {static_cast<int64_t>(count)};
        Value *value = Keep(Value());
        value->description = {{shape, shape}, type, ge::FORMAT_ND, ge::FORMAT_ND, nullptr};
        value->view_format = ge::FORMAT_ND;
        value->is_on_host = true;
        value->data = npu_executor_keep(this, elements, count * npu_dtype_size(type));
        value->data_dtype = type;
        npu_value_set_view(value, &shape);
        return value;
    }

    /* Host values are converted where they are used. */
    const aclTensor *Converted(const void *elements, uint64_t count, int from, op::DataType to)
    {
        aclTensor *tensor = OnHost<aclTensor>(elements, count, from);
        if (tensor)
            tensor->description.dtype = to;
        return tensor;
    }
};

struct UniqueExecutor : std::unique_ptr<aclOpExecutor, aclnnStatus (*)(aclOpExecutor *)> {
    UniqueExecutor() : unique_ptr(npu_executor_new(), aclDestroyAclOpExecutor) {}
    void ReleaseTo(aclOpExecutor **executor) { *executor = release(); }
};

#define CREATE_EXECUTOR() UniqueExecutor()

inline aclnnStatus CommonOpExecutorRun(void *workspace, uint64_t workspaceSize,
                                       aclOpExecutor *executor, aclrtStream)
{
    return npu_executor_launch(workspace, workspaceSize, executor);
}

#endif
