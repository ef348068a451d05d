/* What the inference functions read and write. A generated aclnn call never runs them. */
#ifndef EXE_GRAPH_RUNTIME_INFER_SHAPE_CONTEXT_H
#define EXE_GRAPH_RUNTIME_INFER_SHAPE_CONTEXT_H

#include "exe_graph/runtime/extended_kernel_context.h"

namespace gert
{

template <typename T>
class Range
{
public:
    Range(T *least = nullptr, T *most = nullptr) : least_(least), most_(most) {}
    T *GetMin() const { return least_; }
    T *GetMax() const { return most_; }

private:
    T *least_, *most_;
};

/* Only a graph has ranges, so such a function compiles and is never called. */
class InferShapeRangeContext : public ExtendedKernelContext
{
public:
    const Range<Shape> *GetInputShapeRange(size_t) const { return nullptr; }
    Range<Shape> *GetOutputShapeRange(size_t) { return nullptr; }
};

class InferShapeContext : public ContextWithShapes<Shape>
{
public:
    Shape *GetOutputShape(size_t index) { return ShapeOf(At(outputs, index)); }
};

class InferDataTypeContext : public ExtendedKernelContext
{
public:
    ge::DataType GetInputDataType(size_t index) const { return TypeOf(At(inputs, index)); }
    ge::DataType GetOutputDataType(size_t index) const { return TypeOf(At(outputs, index)); }
    ge::DataType GetRequiredInputDataType(size_t declared) const
    {
        return GetDynamicInputDataType(declared, 0);
    }
    ge::DataType GetOptionalInputDataType(size_t declared) const
    {
        return GetDynamicInputDataType(declared, 0);
    }
    ge::DataType GetDynamicInputDataType(size_t declared, size_t instance) const
    {
        return TypeOf(At(inputs, declared, instance));
    }

    ge::graphStatus SetOutputDataType(size_t index, ge::DataType type)
    {
        Tensor *output = At(outputs, index);
        if (!output)
            return ge::GRAPH_FAILED;
        output->SetDataType(type);
        return ge::GRAPH_SUCCESS;
    }

private:
    static ge::DataType TypeOf(const Tensor *tensor)
    {
        return tensor ? tensor->GetDataType() : ge::DT_UNDEFINED;
    }
};

} // namespace gert

#endif
