/*
 * The classes in which host code writes a definition. Their code is here, and not inline, so that
 * g++ need not compile it for every project.
 */
#include <register/op_def.h>

namespace ops
{

template <typename View>
static View &set(View *view, const char *key, double number)
{
    npu_node_set_number(reinterpret_cast<npu_node *>(view), key, number);
    return *view;
}

template <typename View>
static View &set_text(View *view, const char *key, const char *text)
{
    npu_node_set_text(reinterpret_cast<npu_node *>(view), key, text);
    return *view;
}

template <typename View, typename List>
static View &set_list(View *view, const char *key, const List &list)
{
    npu_node_clear_list(reinterpret_cast<npu_node *>(view), key);
    for (auto element : list)
        npu_node_append_number(reinterpret_cast<npu_node *>(view), key,
                               static_cast<double>(element));
    return *view;
}

/* The place is kept so that the builder can name it in an error. */
template <typename View>
static View &placed(npu_node *node, const char *file, int line)
{
    return set(&set_text(reinterpret_cast<View *>(node), "file", file), "line", line);
}

OpParamDef &OpParamDef::ParamType(Option option)
{
    return set(this, "option", option);
}

OpParamDef &OpParamDef::Version(uint32_t version)
{
    return set(this, "version", version);
}

OpParamDef &OpParamDef::DataType(std::initializer_list<ge::DataType> types)
{
    return set_list(this, "dtypes", types);
}

OpParamDef &OpParamDef::Format(std::initializer_list<ge::Format> formats)
{
    return set_list(this, "formats", formats);
}

OpParamDef &OpParamDef::DataType(const std::vector<ge::DataType> &types)
{
    return set_list(this, "dtypes", types);
}

OpParamDef &OpParamDef::Format(const std::vector<ge::Format> &formats)
{
    return set_list(this, "formats", formats);
}

OpParamDef &OpParamDef::DataTypeList(const std::vector<ge::DataType> &types)
{
    return set_list(this, "any_dtypes", types);
}

OpParamDef &OpParamDef::FormatList(const std::vector<ge::Format> &formats)
{
    return set_list(this, "any_formats", formats);
}

OpParamDef &OpParamDef::Follow(const char *input, FollowType type)
{
    if (type == FollowType::ALL || type == FollowType::DTYPE)
        set_text(this, "dtypes_follow", input);
    if (type == FollowType::ALL || type == FollowType::FORMAT)
        set_text(this, "formats_follow", input);
    return *this;
}

OpParamDef &OpParamDef::ValueDepend(Option option, DependScope)
{
    return set(this, "value_depend", option != IGNORE);
}

OpParamDef &OpParamDef::Scalar()
{
    return set(this, "scalar", 1);
}

OpParamDef &OpParamDef::ScalarList()
{
    return set(this, "scalar_list", 1);
}

OpParamDef &OpParamDef::To(ge::DataType type)
{
    return set(this, "to_dtype", type);
}

OpParamDef &OpParamDef::To(const char *input)
{
    return set_text(this, "to_input", input);
}

OpParamDef &OpParamDef::AutoContiguous()
{
    return set(this, "auto_contiguous", 1);
}

OpParamDef &OpParamDef::IgnoreContiguous()
{
    return set(this, "auto_contiguous", 0);
}

OpParamDef &OpParamDef::InitValue(const ScalarVar &value)
{
    return set_list(this, "initial_values", std::initializer_list<ScalarVar>{value});
}

OpParamDef &OpParamDef::InitValue(const std::vector<ScalarVar> &values)
{
    return set_list(this, "initial_values", values);
}

OpAttrDef &OpAttrDef::AttrType(Option option)
{
    return set(this, "option", option);
}

OpAttrDef &OpAttrDef::Version(uint32_t version)
{
    return set(this, "version", version);
}

OpAttrDef &OpAttrDef::Bool(bool value)
{
    return set(&set_text(this, "type", "bool"), "default_number", value);
}

OpAttrDef &OpAttrDef::Float(float value)
{
    return set(&set_text(this, "type", "float"), "default_number", value);
}

OpAttrDef &OpAttrDef::Int(int64_t value)
{
    return set(&set_text(this, "type", "int"), "default_number", double(value));
}

OpAttrDef &OpAttrDef::String(const char *value)
{
    return set_text(&set_text(this, "type", "string"), "default_text", value);
}

OpAttrDef &OpAttrDef::ListBool(const std::vector<bool> &values)
{
    return set_list(&set_text(this, "type", "list_bool"), "default_list", values);
}

OpAttrDef &OpAttrDef::ListFloat(const std::vector<float> &values)
{
    return set_list(&set_text(this, "type", "list_float"), "default_list", values);
}

OpAttrDef &OpAttrDef::ListInt(const std::vector<int64_t> &values)
{
    return set_list(&set_text(this, "type", "list_int"), "default_list", values);
}

OpAttrDef &OpAttrDef::ListListInt(const std::vector<std::vector<int64_t>> &)
{
    return set_text(this, "type", "list_list_int");
}

OpParamDef &TensorDeclarations::Input(const char *name, const char *file, int line)
{
    return placed<OpParamDef>(npu_node_child(node_, "inputs", name), file, line);
}

OpParamDef &TensorDeclarations::Output(const char *name, const char *file, int line)
{
    return placed<OpParamDef>(npu_node_child(node_, "outputs", name), file, line);
}

OpAttrDef &OpDef::Attr(const char *name, const char *file, int line)
{
    return placed<OpAttrDef>(npu_node_child(node_, "attributes", name), file, line);
}

OpDef::OpDef(const char *opType, const char *file, int line)
    : TensorDeclarations(npu_definition(opType)), core_(opType)
{
    placed<npu_node>(node_, file, line);
}

OpAICoreDef::OpAICoreDef(const char *opType)
    : node_(npu_definition(opType)), functions_(npu_implementation_of(opType))
{
}

OpAICoreDef &OpAICoreDef::SetTiling(gert::OpImplRegisterV2::TilingKernelFunc function)
{
    functions_->tiling = reinterpret_cast<npu_context_function>(function);
    return *this;
}

OpAICoreDef &OpAICoreDef::AddConfig(const char *soc)
{
    npu_node_child(node_, "configs", soc);
    return *this;
}

OpAICoreDef &OpAICoreDef::AddConfig(const char *soc, const OpAICoreConfig &config)
{
    config.CopyTo(npu_node_child(node_, "configs", soc));
    return *this;
}

} // namespace ops
