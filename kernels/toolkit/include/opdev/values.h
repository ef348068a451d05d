/* Tensors, scalars, arrays and lists as a hand-written aclnn API sees them, and the chip. */
#ifndef OPDEV_VALUES_H
#define OPDEV_VALUES_H

#include <array>
#include <tuple>

#include "graph/ascend_string.h"
#include "log/log.h"
#include "npupool/executor.h"
#include "tiling/platform/platform_ascendc.h"

namespace op
{

using ge::DataType, ge::Format, gert::Shape, platform_ascendc::SocVersion;
using std::string, std::vector;

constexpr size_t MAX_DIM_NUM = NPU_RANK_LIMIT;

template <typename T, size_t Reserved = 0>
using FVector = std::vector<T>;
using ShapeVector = FVector<int64_t>;
using Strides = FVector<int64_t>;

inline void ToShape(const int64_t *dims, uint64_t rank, Shape &shape)
{
    shape.SetScalar();
    for (uint64_t i = 0; i < rank; i++)
        shape.AppendDim(dims[i]);
}

inline void ToShape(const ShapeVector &dims, Shape &shape)
{
    ToShape(dims.data(), dims.size(), shape);
}

inline ShapeVector ToShapeVector(const Shape &shape)
{
    return ShapeVector(shape.dims, shape.dims + shape.rank);
}

inline DataType ToOpDataType(aclDataType type)
{
    return static_cast<DataType>(type);
}

inline bool IsPrivateFormat(Format format)
{
    return npu_format_is_blocked(format);
}

template <typename T>
auto ToString(const T &value) -> decltype(ge::AscendString(Ops::Base::ToString(value).c_str()))
{
    return Ops::Base::ToString(value).c_str();
}

inline ge::AscendString ToString(const std::initializer_list<DataType> &types)
{
    std::string text;
    for (DataType type : types)
        text += (text.empty() ? "" : ", ") + Ops::Base::ToString(type);
    return ("[" + text + "]").c_str();
}

inline const platform_ascendc::PlatformAscendC &GetCurrentPlatformInfo()
{
    return *platform_ascendc::PlatformAscendCManager::GetInstance();
}

} // namespace op

struct aclTensor : npu_value {
    const op::Shape &GetViewShape() const { return AsShape(view); }
    const op::Shape &GetOriginalShape() const { return AsShape(description.shape.origin); }
    const op::Shape &GetStorageShape() const { return AsShape(description.shape.storage); }
    op::Strides GetViewStrides() const { return op::Strides(strides, strides + view.rank); }
    int64_t GetViewOffset() const { return offset; }
    op::Format GetViewFormat() const { return op::Format(view_format); }
    op::Format GetOriginalFormat() const { return op::Format(description.origin_format); }
    op::Format GetStorageFormat() const { return op::Format(description.storage_format); }
    op::DataType GetDataType() const { return op::DataType(description.dtype); }
    int64_t Numel() const { return npu_shape_elements(&view); }
    int64_t Size() const { return Numel(); }
    bool IsEmpty() const { return Numel() == 0; }

    void SetViewShape(const op::Shape &shape) { npu_value_set_view(this, &shape); }
    void SetOriginalShape(const op::Shape &shape) { description.shape.origin = shape; }
    void SetStorageShape(const op::Shape &shape) { description.shape.storage = shape; }
    void SetViewFormat(op::Format format) { view_format = format; }
    void SetOriginalFormat(op::Format format) { description.origin_format = format; }
    void SetStorageFormat(op::Format format) { description.storage_format = format; }

private:
    static const op::Shape &AsShape(const npu_shape &shape)
    {
        return static_cast<const op::Shape &>(shape);
    }
};

namespace npupool
{

template <typename T>
struct HostArray : npu_value {
    uint64_t Size() const { return view.dims[0]; }
    const T *GetData() const { return static_cast<const T *>(data); }
    const T &operator[](uint64_t index) const { return GetData()[index]; }
    T &operator[](uint64_t index) { return static_cast<T *>(data)[index]; }
};

} // namespace npupool

struct aclIntArray : npupool::HostArray<int64_t> {
};
struct aclFloatArray : npupool::HostArray<float> {
};
struct aclBoolArray : npupool::HostArray<bool> {
};

struct aclScalar : npu_value {
    /* The checks of types take a scalar as they do a tensor. */
    op::Shape GetViewShape() const { return {}; }
    op::DataType GetDataType() const { return op::DataType(data_dtype); }
    const void *GetData() const { return data; }
};

struct aclTensorList : npu_value {
    uint64_t Size() const { return member_count; }
    const aclTensor *operator[](uint64_t index) const
    {
        return static_cast<const aclTensor *>(members[index]);
    }
};

namespace op
{

inline bool IsContiguous(const aclTensor *tensor)
{
    return npu_value_is_contiguous(tensor);
}

} // namespace op

#endif
