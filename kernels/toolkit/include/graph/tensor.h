/* The shape that the tiling functions of high-level APIs take. */
#ifndef GRAPH_TENSOR_H
#define GRAPH_TENSOR_H

#include "graph/types.h"

namespace ge
{

class Shape
{
public:
    Shape() = default;
    NPUPOOL_WHEN_CALLED explicit Shape(const std::vector<int64_t> &dims) : dims_(dims) {}

    size_t GetDimNum() const { return dims_.size(); }
    int64_t GetDim(size_t index) const { return index < dims_.size() ? dims_[index] : 0; }
    NPUPOOL_WHEN_CALLED std::vector<int64_t> GetDims() const { return dims_; }

private:
    std::vector<int64_t> dims_;
};

} // namespace ge

#endif
