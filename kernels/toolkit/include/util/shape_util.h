/* Shapes that a graph does not know yet. */
#ifndef UTIL_SHAPE_UTIL_H
#define UTIL_SHAPE_UTIL_H

#include "exe_graph/runtime/shape.h"
#include "graph/types.h"

namespace Ops::Base
{

inline bool IsUnknownRank(const gert::Shape &shape)
{
    return shape.GetDimNum() == 1 && shape.GetDim(0) == ge::UNKNOWN_DIM_NUM;
}

inline bool IsUnknownShape(const gert::Shape &shape)
{
    for (size_t i = 0; i < shape.GetDimNum(); i++)
        if (shape.GetDim(i) == ge::UNKNOWN_DIM)
            return true;
    return false;
}

inline void SetUnknownRank(gert::Shape &shape)
{
    shape = {ge::UNKNOWN_DIM_NUM};
}

inline void SetUnknownShape(int64_t rank, gert::Shape &shape)
{
    shape.SetDimNum(rank);
    for (int64_t i = 0; i < rank; i++)
        shape.SetDim(i, ge::UNKNOWN_DIM);
}

} // namespace Ops::Base

#endif
