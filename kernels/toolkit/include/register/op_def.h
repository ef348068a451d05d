/* An operator's definition: its parameters, its functions and the chips it is built for. */
#ifndef REGISTER_OP_DEF_H
#define REGISTER_OP_DEF_H

#include "register/op_impl_registry.h"
#include "register/op_param_def.h"

#define NPUPOOL_CALLER const char *file = __builtin_FILE(), int line = __builtin_LINE()

namespace ops
{

enum class FormatCheckOption {
    DEFAULT,
    STRICT,
};

enum class CommentSection {
    CATEGORY,
    BRIEF,
    CONSTRAINTS,
    RESTRICTIONS,
    SEE,
    THIRDPARTYFWKCOMPAT,
};

#pragma GCC visibility push(default)

/* A definition and a chip's configuration both declare tensors. The chip's take precedence. */
class TensorDeclarations
{
public:
    OpParamDef &Input(const char *name, NPUPOOL_CALLER);
    OpParamDef &Output(const char *name, NPUPOOL_CALLER);

protected:
    explicit TensorDeclarations(npu_node *node) : node_(node) {}

    npu_node *node_;
};

class OpAICoreConfig : public TensorDeclarations
{
public:
    OpAICoreConfig(const char * = nullptr) : TensorDeclarations(npu_node_new()) {}
    OpAICoreConfig(const OpAICoreConfig &other) : OpAICoreConfig() { other.CopyTo(node_); }
    ~OpAICoreConfig() { npu_node_free(node_); }

    OpAICoreConfig &operator=(OpAICoreConfig other)
    {
        std::swap(node_, other.node_);
        return *this;
    }

    void CopyTo(npu_node *node) const { npu_node_merge(node, node_); }

    OpAICoreConfig &ExtendCfgInfo(const char *key, const char *value)
    {
        npu_node_set_text(npu_node_child(node_, "settings", key), "value", value);
        return *this;
    }

    /* These matter only in a graph. */
    OpAICoreConfig &DynamicCompileStaticFlag(bool) { return *this; }
    OpAICoreConfig &DynamicFormatFlag(bool) { return *this; }
    OpAICoreConfig &DynamicRankSupportFlag(bool) { return *this; }
    OpAICoreConfig &DynamicShapeSupportFlag(bool) { return *this; }
    OpAICoreConfig &NeedCheckSupportFlag(bool) { return *this; }
    OpAICoreConfig &PrecisionReduceFlag(bool) { return *this; }
};

class OpAICoreDef
{
public:
    explicit OpAICoreDef(const char *opType);

    OpAICoreDef &SetTiling(gert::OpImplRegisterV2::TilingKernelFunc function);
    OpAICoreDef &AddConfig(const char *soc);
    OpAICoreDef &AddConfig(const char *soc, const OpAICoreConfig &config);

    OpAICoreDef &LaunchWithZeroEleOutputTensors(bool launch)
    {
        npu_node_set_number(node_, "launch_when_empty", launch);
        return *this;
    }

private:
    npu_node *node_;
    npu_implementation *functions_;
};

class OpDef : public TensorDeclarations
{
public:
    explicit OpDef(const char *opType, NPUPOOL_CALLER);

    OpAICoreDef &AICore() { return core_; }

    OpAttrDef &Attr(const char *name, NPUPOOL_CALLER);

    OpDef &FormatMatchMode(FormatCheckOption option)
    {
        npu_node_set_number(node_, "strict_formats", option == FormatCheckOption::STRICT);
        return *this;
    }

    /* These matter only in a graph. */
    OpDef &SetInferShape(gert::OpImplRegisterV2::InferShapeKernelFunc) { return *this; }
    OpDef &SetInferShapeRange(gert::OpImplRegisterV2::InferShapeRangeKernelFunc) { return *this; }
    OpDef &SetInferDataType(gert::OpImplRegisterV2::InferDataTypeKernelFunc) { return *this; }
    OpDef &EnableFallBack() { return *this; }
    OpDef &Comment(CommentSection, const char *) { return *this; }

private:
    OpAICoreDef core_;
};

#pragma GCC visibility pop

} // namespace ops

#endif
