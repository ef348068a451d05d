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

/* These two hold no data: each is a view of the node at its own address. */
#pragma GCC visibility push(default)

class OpParamDef
{
public:
    OpParamDef() = delete;
    OpParamDef(const OpParamDef &) = delete;

    OpParamDef &ParamType(Option option);
    OpParamDef &Version(uint32_t version);
    /* A braced list is taken as it is, which saves compiling a vector's code. */
    OpParamDef &DataType(std::initializer_list<ge::DataType> types);
    OpParamDef &Format(std::initializer_list<ge::Format> formats);
    OpParamDef &DataType(const std::vector<ge::DataType> &types);
    OpParamDef &Format(const std::vector<ge::Format> &formats);
    OpParamDef &DataTypeList(const std::vector<ge::DataType> &types);
    OpParamDef &FormatList(const std::vector<ge::Format> &formats);
    OpParamDef &Follow(const char *input, FollowType type = FollowType::ALL);
    OpParamDef &ValueDepend(Option option, DependScope = DependScope::ALL);
    OpParamDef &Scalar();
    OpParamDef &ScalarList();
    OpParamDef &To(ge::DataType type);
    OpParamDef &To(const char *input);
    OpParamDef &AutoContiguous();
    OpParamDef &IgnoreContiguous();
    OpParamDef &InitValue(const ScalarVar &value);
    OpParamDef &InitValue(const std::vector<ScalarVar> &values);
    OpParamDef &InitValue(uint64_t value) { return InitValue({ScalarType::UINT64, value}); }

    /* These matter only in a graph, or to the vendor's search for a kernel binary. */
    OpParamDef &Comment(const char *) { return *this; }
    OpParamDef &UnknownShapeFormat(std::initializer_list<ge::Format>) { return *this; }
    OpParamDef &UnknownShapeFormat(const std::vector<ge::Format> &) { return *this; }
    OpParamDef &DataTypeForBinQuery(const std::vector<ge::DataType> &) { return *this; }
    OpParamDef &FormatForBinQuery(const std::vector<ge::Format> &) { return *this; }
};

class OpAttrDef
{
public:
    OpAttrDef() = delete;
    OpAttrDef(const OpAttrDef &) = delete;

    OpAttrDef &AttrType(Option option);
    OpAttrDef &Version(uint32_t version);
    OpAttrDef &Bool(bool value = false);
    OpAttrDef &Float(float value = 0);
    OpAttrDef &Int(int64_t value = 0);
    OpAttrDef &String(const char *value = "");
    OpAttrDef &ListBool(const std::vector<bool> &values = {});
    OpAttrDef &ListFloat(const std::vector<float> &values = {});
    OpAttrDef &ListInt(const std::vector<int64_t> &values = {});
    OpAttrDef &ListListInt(const std::vector<std::vector<int64_t>> & = {});
    OpAttrDef &Comment(const char *) { return *this; }
};

#pragma GCC visibility pop

} // namespace ops

#endif
