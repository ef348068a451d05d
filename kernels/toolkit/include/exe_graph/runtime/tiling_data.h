/* The bytes that a tiling function hands to its kernel. */
#ifndef EXE_GRAPH_RUNTIME_TILING_DATA_H
#define EXE_GRAPH_RUNTIME_TILING_DATA_H

#include <cstring>

#include "exe_graph/runtime/continuous_vector.h"

namespace gert
{

struct TilingData : npu_vector {
    template <typename Byte = uint8_t>
    static std::unique_ptr<Byte[]> CreateCap(size_t bytes)
    {
        return ContinuousVector::Create<Byte>(bytes);
    }

    size_t GetCapacity() const { return capacity; }
    size_t GetDataSize() const { return size; }
    void SetDataSize(size_t bytes) { size = bytes; }
    void *GetData() { return this + 1; }
    const void *GetData() const { return this + 1; }

    template <typename T>
    ge::graphStatus Append(const T *elements, size_t count)
    {
        if (size > capacity || count > (capacity - size) / sizeof(T))
            return ge::GRAPH_FAILED;
        std::memcpy(static_cast<uint8_t *>(GetData()) + size, elements, count * sizeof(T));
        size += count * sizeof(T);
        return ge::GRAPH_SUCCESS;
    }

    template <typename T>
    ge::graphStatus Append(const T &element)
    {
        return Append(&element, 1);
    }
};

} // namespace gert

#endif
