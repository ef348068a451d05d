/* Makes the contexts that unit tests hand to tiling and inference functions. */
#ifndef BASE_CONTEXT_BUILDER_OP_CONTEXT_BUILDER_H
#define BASE_CONTEXT_BUILDER_OP_CONTEXT_BUILDER_H

#include "exe_graph/runtime/infer_shape_context.h"
#include "exe_graph/runtime/tiling_context.h"
#include "graph/ascend_string.h"
#include "npupool/device.h"

namespace gert
{

template <typename Context>
class ContextHolder
{
public:
    explicit ContextHolder(std::shared_ptr<npu_context> context) : context_(context) {}
    Context *GetContext() const { return static_cast<Context *>(context_.get()); }

private:
    std::shared_ptr<npu_context> context_;
};

template <typename Builder, typename Context>
class OpContextBuilderBase
{
public:
    Builder &OpType(const ge::AscendString &type)
    {
        npu_context_set_names(context_.get(), context_->node_name, type.GetString());
        return Self();
    }

    Builder &OpName(const ge::AscendString &name)
    {
        npu_context_set_names(context_.get(), name.GetString(), context_->op_type);
        return Self();
    }

    Builder &IONum(size_t inputs, size_t outputs)
    {
        return IOInstanceNum(std::vector<uint32_t>(inputs, 1), std::vector<uint32_t>(outputs, 1));
    }

    Builder &IOInstanceNum(const std::vector<uint32_t> &inputs,
                           const std::vector<uint32_t> &outputs)
    {
        for (uint32_t count : inputs)
            npu_ports_declare(&context_->inputs, count);
        for (uint32_t count : outputs)
            npu_ports_declare(&context_->outputs, count);
        return Self();
    }

    Builder &InputTensors(const std::vector<Tensor *> &tensors)
    {
        return SetTensors(context_->inputs, tensors);
    }

    template <typename T, typename = std::enable_if_t<std::is_arithmetic_v<T>>>
    Builder &AppendAttr(T value)
    {
        npu_context_add_attribute(context_.get(), &value, sizeof value);
        return Self();
    }

    Builder &AppendAttr(const ge::AscendString &text)
    {
        npu_context_add_attribute(context_.get(), text.GetString(), text.GetLength() + 1);
        return Self();
    }

    template <typename T>
    Builder &AppendAttr(const std::vector<T> &list)
    {
        if constexpr (std::is_arithmetic_v<T>) {
            /* A vector of bool has no array to point to. */
            std::vector<std::conditional_t<std::is_same_v<T, bool>, uint8_t, T>> elements(
                list.begin(), list.end());
            npu_context_add_list_attribute(context_.get(), elements.data(), list.size(), sizeof(T));
        } else {
            npu_report_unsupported("AppendAttr of a list of lists or strings");
            std::exit(EXIT_FAILURE);
        }
        return Self();
    }

    ContextHolder<Context> Build() { return ContextHolder<Context>(context_); }

protected:
    Builder &Self() { return static_cast<Builder &>(*this); }

    Builder &SetTensors(npu_ports &ports, const std::vector<Tensor *> &tensors)
    {
        for (size_t i = 0; i < tensors.size(); i++)
            *npu_ports_tensor(&ports, i) = *tensors[i];
        return Self();
    }

    std::shared_ptr<npu_context> context_{npu_context_new(), npu_context_free};
};

class OpTilingContextBuilder : public OpContextBuilderBase<OpTilingContextBuilder, TilingContext>
{
public:
    OpTilingContextBuilder &OutputTensors(const std::vector<Tensor *> &tensors)
    {
        return SetTensors(context_->outputs, tensors);
    }

    OpTilingContextBuilder &CompileInfo(const void *info)
    {
        context_->compile_info = const_cast<void *>(info);
        return *this;
    }

    OpTilingContextBuilder &PlatformInfo(const void *platform)
    {
        context_->platform = static_cast<const fe::PlatFormInfos *>(platform);
        return *this;
    }

    OpTilingContextBuilder &TilingData(const gert::TilingData *data)
    {
        context_->tiling_data = const_cast<gert::TilingData *>(data);
        return *this;
    }

    OpTilingContextBuilder &Workspace(const ContinuousVector *sizes)
    {
        context_->workspace_sizes = const_cast<ContinuousVector *>(sizes);
        return *this;
    }

    /* The model is always deterministic. */
    OpTilingContextBuilder &Deterministic(int32_t) { return *this; }
};

class OpInferShapeContextBuilder
    : public OpContextBuilderBase<OpInferShapeContextBuilder, InferShapeContext>
{
public:
    OpInferShapeContextBuilder &OutputTensorDesc(size_t index, ge::DataType type, ge::Format origin,
                                                 ge::Format storage)
    {
        *npu_ports_tensor(&context_->outputs, index) = {{}, type, origin, storage, nullptr};
        return *this;
    }
};

} // namespace gert

#endif
