/* An operator's input or output, as host code sees it. */
#ifndef EXE_GRAPH_RUNTIME_TENSOR_H
#define EXE_GRAPH_RUNTIME_TENSOR_H

#include "exe_graph/runtime/storage_shape.h"
#include "graph/types.h"

namespace gert
{

struct ExpandDimsType {
};

enum TensorPlacement {
    kOnDeviceHbm,
    kOnHost,
    kFollowing,
};

class StorageFormat
{
public:
    StorageFormat(ge::Format origin, ge::Format storage, ExpandDimsType = {})
        : origin_(origin), storage_(storage)
    {
    }
    ge::Format GetOriginFormat() const { return origin_; }
    ge::Format GetStorageFormat() const { return storage_; }

private:
    ge::Format origin_, storage_;
};

struct CompileTimeTensorDesc : npu_host_tensor {
    ge::DataType GetDataType() const { return static_cast<ge::DataType>(dtype); }
    ge::Format GetOriginFormat() const { return static_cast<ge::Format>(origin_format); }
    ge::Format GetStorageFormat() const { return static_cast<ge::Format>(storage_format); }
    StorageFormat GetFormat() const { return {GetOriginFormat(), GetStorageFormat()}; }
    void SetDataType(ge::DataType type) { dtype = type; }
};

struct Tensor : CompileTimeTensorDesc {
    Tensor() = default;
    Tensor(const StorageShape &dims, const StorageFormat &format, TensorPlacement,
           ge::DataType type, void *data)
    {
        static_cast<npu_host_tensor &>(*this) = {dims, type, format.GetOriginFormat(),
                                                 format.GetStorageFormat(), data};
    }

    const StorageShape &GetShape() const { return static_cast<const StorageShape &>(shape); }
    const Shape &GetOriginShape() const { return GetShape().GetOriginShape(); }
    const Shape &GetStorageShape() const { return GetShape().GetStorageShape(); }
    int64_t GetShapeSize() const { return GetStorageShape().GetShapeSize(); }
    size_t GetSize() const { return ge::GetSizeInBytes(GetShapeSize(), GetDataType()); }

    /* These are null unless the input is a scalar or declares ValueDepend. */
    const void *GetAddr() const { return values; }
    template <typename T>
    const T *GetData() const
    {
        return static_cast<const T *>(values);
    }
};

} // namespace gert

#endif
