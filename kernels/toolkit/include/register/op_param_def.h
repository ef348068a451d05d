/* The inputs, outputs and attributes of an operator's definition. */
#ifndef REGISTER_OP_PARAM_DEF_H
#define REGISTER_OP_PARAM_DEF_H

#include <initializer_list>

#include "graph/types.h"
#include "npupool/registry.h"

namespace ops
{

enum Option {
    IGNORE = 0,
    OPTIONAL = 1,
    REQUIRED = 2,
    DYNAMIC = 3,
    VIRTUAL = 4,
};

enum class FollowType {
    ALL,
    DTYPE,
    FORMAT,
    SHAPE,
};

enum class DependScope {
    ALL,
    TILING,
};

enum class ScalarType {
    UINT64,
    INT64,
    UINT32,
    INT32,
    UINT16,
    INT16,
    UINT8,
    INT8,
    FLOAT32,
    FLOAT16,
};

/* The number is converted to the output's own type. */
class ScalarVar
{
public:
    template <typename Number>
    ScalarVar(ScalarType, Number number) : number_(static_cast<double>(number))
    {
    }
    explicit operator double() const { return number_; }

private:
    double number_;
};

/* The definition's classes hold no data: each is a view of the node at its own address. */
template <typename Self>
class NodeView
{
public:
    NodeView() = delete;
    NodeView(const NodeView &) = delete;

    /* The place is kept so that the builder can name it in an error. */
    static Self &Child(npu_node *parent, const char *list, const char *name, const char *file,
                       int line)
    {
        Self &child = *reinterpret_cast<Self *>(npu_node_child(parent, list, name));
        return child.SetText("file", file).SetNumber("line", line);
    }

    Self &Comment(const char *) { return self(); }
    Self &Version(uint32_t version) { return SetNumber("version", version); }

protected:
    Self &self() { return static_cast<Self &>(*this); }
    npu_node *node() { return reinterpret_cast<npu_node *>(this); }

    Self &SetText(const char *key, const char *text)
    {
        npu_node_set_text(node(), key, text);
        return self();
    }

    Self &SetNumber(const char *key, double number)
    {
        npu_node_set_number(node(), key, number);
        return self();
    }

    template <typename List>
    Self &SetList(const char *key, const List &list)
    {
        npu_node_clear_list(node(), key);
        for (auto element : list)
            npu_node_append_number(node(), key, static_cast<double>(element));
        return self();
    }
};

class OpParamDef : public NodeView<OpParamDef>
{
public:
    OpParamDef &ParamType(Option option) { return SetNumber("option", option); }

    /* A braced list is taken as it is, which saves compiling a vector's code. */
    OpParamDef &DataType(std::initializer_list<ge::DataType> types)
    {
        return SetList("dtypes", types);
    }
    OpParamDef &Format(std::initializer_list<ge::Format> formats)
    {
        return SetList("formats", formats);
    }
    NPUPOOL_WHEN_CALLED OpParamDef &DataType(const std::vector<ge::DataType> &types)
    {
        return SetList("dtypes", types);
    }
    NPUPOOL_WHEN_CALLED OpParamDef &Format(const std::vector<ge::Format> &formats)
    {
        return SetList("formats", formats);
    }
    NPUPOOL_WHEN_CALLED OpParamDef &DataTypeList(const std::vector<ge::DataType> &types)
    {
        return SetList("any_dtypes", types);
    }
    NPUPOOL_WHEN_CALLED OpParamDef &FormatList(const std::vector<ge::Format> &formats)
    {
        return SetList("any_formats", formats);
    }

    OpParamDef &Follow(const char *input, FollowType type = FollowType::ALL)
    {
        if (type == FollowType::ALL || type == FollowType::DTYPE)
            SetText("dtypes_follow", input);
        if (type == FollowType::ALL || type == FollowType::FORMAT)
            SetText("formats_follow", input);
        return *this;
    }

    OpParamDef &ValueDepend(Option option, DependScope = DependScope::ALL)
    {
        return SetNumber("value_depend", option != IGNORE);
    }

    OpParamDef &Scalar() { return SetNumber("scalar", 1); }
    OpParamDef &ScalarList() { return SetNumber("scalar_list", 1); }
    OpParamDef &To(ge::DataType type) { return SetNumber("to_dtype", type); }
    OpParamDef &To(const char *input) { return SetText("to_input", input); }
    OpParamDef &AutoContiguous() { return SetNumber("auto_contiguous", 1); }
    OpParamDef &IgnoreContiguous() { return SetNumber("auto_contiguous", 0); }
    OpParamDef &InitValue(uint64_t value) { return InitValue({ScalarType::UINT64, value}); }
    OpParamDef &InitValue(const ScalarVar &value)
    {
        return SetList("initial_values", std::initializer_list<ScalarVar>{value});
    }
    NPUPOOL_WHEN_CALLED OpParamDef &InitValue(const std::vector<ScalarVar> &values)
    {
        return SetList("initial_values", values);
    }

    /* These matter only in a graph, or to the vendor's search for a kernel binary. */
    OpParamDef &UnknownShapeFormat(std::initializer_list<ge::Format>) { return *this; }
    OpParamDef &UnknownShapeFormat(const std::vector<ge::Format> &) { return *this; }
    OpParamDef &DataTypeForBinQuery(const std::vector<ge::DataType> &) { return *this; }
    OpParamDef &FormatForBinQuery(const std::vector<ge::Format> &) { return *this; }
};

class OpAttrDef : public NodeView<OpAttrDef>
{
public:
    OpAttrDef &AttrType(Option option) { return SetNumber("option", option); }
    OpAttrDef &Bool(bool value = false) { return Type("bool").SetNumber("default_number", value); }
    OpAttrDef &Float(float value = 0) { return Type("float").SetNumber("default_number", value); }
    OpAttrDef &Int(int64_t value = 0)
    {
        return Type("int").SetNumber("default_number", static_cast<double>(value));
    }
    OpAttrDef &String(const char *value = "")
    {
        return Type("string").SetText("default_text", value);
    }
    NPUPOOL_WHEN_CALLED OpAttrDef &ListBool(const std::vector<bool> &values = {})
    {
        return Type("list_bool").SetList("default_list", values);
    }
    NPUPOOL_WHEN_CALLED OpAttrDef &ListFloat(const std::vector<float> &values = {})
    {
        return Type("list_float").SetList("default_list", values);
    }
    NPUPOOL_WHEN_CALLED OpAttrDef &ListInt(const std::vector<int64_t> &values = {})
    {
        return Type("list_int").SetList("default_list", values);
    }
    OpAttrDef &ListListInt(const std::vector<std::vector<int64_t>> & = {})
    {
        return Type("list_list_int");
    }

private:
    OpAttrDef &Type(const char *type) { return SetText("type", type); }
};

} // namespace ops

#endif
