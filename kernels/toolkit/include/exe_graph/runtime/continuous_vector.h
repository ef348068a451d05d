/* Arrays that lie in one piece of memory behind their size and capacity. */
#ifndef EXE_GRAPH_RUNTIME_CONTINUOUS_VECTOR_H
#define EXE_GRAPH_RUNTIME_CONTINUOUS_VECTOR_H

#include <memory>

#include "graph/types.h"

namespace gert
{

struct ContinuousVector : npu_vector {
    template <typename T>
    static std::unique_ptr<uint8_t[]> Create(size_t count)
    {
        std::unique_ptr<uint8_t[]> bytes(new uint8_t[sizeof(npu_vector) + count * sizeof(T)]());
        new (bytes.get()) npu_vector{count, 0};
        return bytes;
    }

    size_t GetSize() const { return size; }
    size_t GetCapacity() const { return capacity; }
    const void *GetData() const { return this + 1; }
    void *MutableData() { return this + 1; }

    ge::graphStatus SetSize(size_t count)
    {
        if (count > capacity)
            return ge::GRAPH_FAILED;
        size = count;
        return ge::GRAPH_SUCCESS;
    }
};

template <typename T>
struct TypedContinuousVector : ContinuousVector {
    const T *GetData() const { return static_cast<const T *>(ContinuousVector::GetData()); }
    T *MutableData() { return static_cast<T *>(ContinuousVector::MutableData()); }
};

} // namespace gert

#endif
