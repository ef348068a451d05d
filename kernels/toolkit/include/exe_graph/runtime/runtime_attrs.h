/* An operator's attributes, by their place in its definition. */
#ifndef EXE_GRAPH_RUNTIME_RUNTIME_ATTRS_H
#define EXE_GRAPH_RUNTIME_RUNTIME_ATTRS_H

#include "exe_graph/runtime/continuous_vector.h"

namespace gert
{

struct RuntimeAttrs : npu_attributes {
    template <typename T>
    const T *GetAttrPointer(size_t index) const
    {
        return index < count ? static_cast<const T *>(values[index]) : nullptr;
    }

    size_t GetAttrNum() const { return count; }
    const int64_t *GetInt(size_t index) const { return GetAttrPointer<int64_t>(index); }
    const float *GetFloat(size_t index) const { return GetAttrPointer<float>(index); }
    const bool *GetBool(size_t index) const { return GetAttrPointer<bool>(index); }
    const char *GetStr(size_t index) const { return GetAttrPointer<char>(index); }

    const TypedContinuousVector<int64_t> *GetListInt(size_t index) const
    {
        return GetAttrPointer<TypedContinuousVector<int64_t>>(index);
    }

    const TypedContinuousVector<float> *GetListFloat(size_t index) const
    {
        return GetAttrPointer<TypedContinuousVector<float>>(index);
    }
};

} // namespace gert

#endif
