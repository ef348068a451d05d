/* A tensor's dimensions. */
#ifndef EXE_GRAPH_RUNTIME_SHAPE_H
#define EXE_GRAPH_RUNTIME_SHAPE_H

#include <algorithm>
#include <initializer_list>

#include "npupool/context.h"

namespace gert
{

struct Shape : npu_shape {
    enum : size_t {
        kMaxDimNum = NPU_RANK_LIMIT,
    };
    enum : int64_t {
        kInvalidDimValue = INT64_MIN,
    };

    Shape() : npu_shape() {}
    Shape(const std::initializer_list<int64_t> &values) : npu_shape()
    {
        for (int64_t value : values)
            AppendDim(value);
    }

    size_t GetDimNum() const { return rank; }
    void SetDimNum(size_t count) { rank = count < kMaxDimNum ? count : kMaxDimNum; }
    bool IsScalar() const { return rank == 0; }
    void SetScalar() { rank = 0; }
    int64_t GetShapeSize() const { return npu_shape_elements(this); }

    /* Projects read past the rank and go on, so only the array's own end is refused. */
    int64_t GetDim(size_t index) const
    {
        return index < kMaxDimNum ? dims[index] : kInvalidDimValue;
    }

    void SetDim(size_t index, int64_t value)
    {
        if (index >= kMaxDimNum)
            return;
        dims[index] = value;
        if (rank <= index)
            rank = index + 1;
    }

    Shape &AppendDim(int64_t value)
    {
        SetDim(rank, value);
        return *this;
    }

    const int64_t &operator[](size_t index) const { return dims[index]; }
    int64_t &operator[](size_t index) { return dims[index]; }
    bool operator==(const Shape &other) const
    {
        return rank == other.rank && __builtin_memcmp(dims, other.dims, rank * sizeof *dims) == 0;
    }
    bool operator!=(const Shape &other) const { return !(*this == other); }
};

} // namespace gert

#endif
