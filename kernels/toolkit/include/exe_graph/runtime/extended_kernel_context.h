/*
 * What every context offers. A plain index counts the tensors that were given, so an absent
 * optional input shifts it. The Required, Optional and Dynamic forms count declarations.
 */
#ifndef EXE_GRAPH_RUNTIME_EXTENDED_KERNEL_CONTEXT_H
#define EXE_GRAPH_RUNTIME_EXTENDED_KERNEL_CONTEXT_H

#include "exe_graph/runtime/runtime_attrs.h"
#include "exe_graph/runtime/tensor.h"

namespace gert
{

struct AnchorInstanceInfo : npu_instances {
    size_t GetInstanceNum() const { return count; }
    size_t GetInstanceStart() const { return first; }
};

struct ComputeNodeInfo : npu_context {
    size_t GetInputsNum() const { return inputs.tensor_count; }
    size_t GetOutputsNum() const { return outputs.tensor_count; }
    size_t GetIrInputsNum() const { return inputs.declared_count; }
};

class ExtendedKernelContext : public ComputeNodeInfo
{
public:
    const ComputeNodeInfo *GetComputeNodeInfo() const { return this; }
    const char *GetNodeName() const { return node_name; }
    const char *GetNodeType() const { return op_type; }
    size_t GetComputeNodeInputNum() const { return inputs.tensor_count; }
    size_t GetComputeNodeOutputNum() const { return outputs.tensor_count; }
    const RuntimeAttrs *GetAttrs() const { return static_cast<const RuntimeAttrs *>(&attributes); }

    const AnchorInstanceInfo *GetIrInputInstanceInfo(size_t declared) const
    {
        return Instances(inputs, declared);
    }
    const AnchorInstanceInfo *GetIrOutputInstanceInfo(size_t declared) const
    {
        return Instances(outputs, declared);
    }

    const Tensor *GetInputTensor(size_t index) const { return At(inputs, index); }
    const Tensor *GetRequiredInputTensor(size_t declared) const { return At(inputs, declared, 0); }
    const Tensor *GetOptionalInputTensor(size_t declared) const { return At(inputs, declared, 0); }
    const Tensor *GetDynamicInputTensor(size_t declared, size_t instance) const
    {
        return At(inputs, declared, instance);
    }

    const CompileTimeTensorDesc *GetInputDesc(size_t index) const { return At(inputs, index); }
    const CompileTimeTensorDesc *GetOutputDesc(size_t index) const { return At(outputs, index); }
    const CompileTimeTensorDesc *GetRequiredInputDesc(size_t declared) const
    {
        return At(inputs, declared, 0);
    }
    const CompileTimeTensorDesc *GetOptionalInputDesc(size_t declared) const
    {
        return At(inputs, declared, 0);
    }
    const CompileTimeTensorDesc *GetDynamicInputDesc(size_t declared, size_t instance) const
    {
        return At(inputs, declared, instance);
    }

protected:
    static const AnchorInstanceInfo *Instances(const npu_ports &ports, size_t declared)
    {
        if (declared >= ports.declared_count)
            return nullptr;
        return static_cast<const AnchorInstanceInfo *>(&ports.declared[declared]);
    }

    static Tensor *At(const npu_ports &ports, size_t index)
    {
        return index < ports.tensor_count ? static_cast<Tensor *>(&ports.tensors[index]) : nullptr;
    }

    static Tensor *At(const npu_ports &ports, size_t declared, size_t instance)
    {
        const npu_instances *given = Instances(ports, declared);
        return given && instance < given->count ? At(ports, given->first + instance) : nullptr;
    }
};

/* Adds the input shapes, which tiling and shape inference see as different types. */
template <typename ShapeType>
class ContextWithShapes : public ExtendedKernelContext
{
public:
    const ShapeType *GetInputShape(size_t index) const { return ShapeOf(At(inputs, index)); }
    const ShapeType *GetRequiredInputShape(size_t declared) const
    {
        return GetDynamicInputShape(declared, 0);
    }
    const ShapeType *GetOptionalInputShape(size_t declared) const
    {
        return GetDynamicInputShape(declared, 0);
    }
    const ShapeType *GetDynamicInputShape(size_t declared, size_t instance) const
    {
        return ShapeOf(At(inputs, declared, instance));
    }

protected:
    /* A storage shape begins with its origin shape, so one address serves both types. */
    static ShapeType *ShapeOf(Tensor *tensor)
    {
        return tensor ? reinterpret_cast<ShapeType *>(&tensor->shape) : nullptr;
    }
};

} // namespace gert

#endif
