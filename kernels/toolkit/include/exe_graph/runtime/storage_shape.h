/* A tensor's shape as the caller sees it, and as it lies in memory. */
#ifndef EXE_GRAPH_RUNTIME_STORAGE_SHAPE_H
#define EXE_GRAPH_RUNTIME_STORAGE_SHAPE_H

#include "exe_graph/runtime/shape.h"

namespace gert
{

struct StorageShape : npu_storage_shape {
    StorageShape() : npu_storage_shape() {}
    StorageShape(const std::initializer_list<int64_t> &originDims,
                 const std::initializer_list<int64_t> &storageDims)
        : npu_storage_shape{Shape(originDims), Shape(storageDims)}
    {
    }

    const Shape &GetOriginShape() const { return static_cast<const Shape &>(origin); }
    const Shape &GetStorageShape() const { return static_cast<const Shape &>(storage); }
    const Shape &GetShape() const { return GetOriginShape(); }
    Shape &MutableOriginShape() { return static_cast<Shape &>(origin); }
    Shape &MutableStorageShape() { return static_cast<Shape &>(storage); }
    Shape &MutableShape() { return MutableOriginShape(); }

    bool operator==(const StorageShape &other) const
    {
        return GetOriginShape() == other.GetOriginShape() &&
               GetStorageShape() == other.GetStorageShape();
    }
    bool operator!=(const StorageShape &other) const { return !(*this == other); }
};

} // namespace gert

#endif
