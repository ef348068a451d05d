// An operator with every kind of attribute, which commits the fault that one of them names.
#include <cstdlib>
#include <map>
#include <string>

#include "../op_kernel/blend_custom_tiling.h"
#include "register/op_def_registry.h"

template <typename Element>
static float SumOfList(const gert::RuntimeAttrs *attributes, size_t index)
{
    const auto *list = attributes->GetAttrPointer<gert::ContinuousVector>(index);
    float sum = 0;
    for (size_t i = 0; i < list->GetSize(); i++)
        sum += static_cast<const Element *>(list->GetData())[i];
    return sum;
}

static ge::graphStatus TilingFunc(gert::TilingContext *context)
{
    const gert::RuntimeAttrs *attributes = context->GetAttrs();
    const std::string fault = attributes->GetStr(0);
    if (fault == "tiling_exits")
        std::exit(0);
    if (fault == "tiling_fails" || context->GetInputTensor(0)->GetData<float>())
        return ge::GRAPH_FAILED;

    std::map<std::string, Fault> kernelFaults = {{"skip_last", Fault::SKIP_LAST},
                                                 {"wrong_sign", Fault::WRONG_SIGN},
                                                 {"fill_padding", Fault::FILL_PADDING},
                                                 {"overrun", Fault::OVERRUN}};
    BlendTiling *tiling = context->GetTilingData<BlendTiling>();
    tiling->length = context->GetInputShape(0)->GetStorageShape().GetShapeSize();
    tiling->fault = kernelFaults[fault];
    tiling->scale = *attributes->GetBool(3) ? -*attributes->GetFloat(2) : *attributes->GetFloat(2);
    tiling->shift = *attributes->GetInt(1) + SumOfList<int64_t>(attributes, 4) +
                    SumOfList<float>(attributes, 5) + SumOfList<bool>(attributes, 6) +
                    context->GetInputTensor(2)->GetData<int64_t>()[1];
    context->SetBlockDim(fault == "no_blocks" ? 0 : 1);
    context->SetTilingKey(7);
    context->GetWorkspaceSizes(1)[0] = fault == "huge_workspace" ? 1ULL << 50 : 0;
    return ge::GRAPH_SUCCESS;
}

namespace ops
{
class BlendCustom : public OpDef
{
public:
    explicit BlendCustom(const char *name) : OpDef(name)
    {
        Input("left").DataType({ge::DT_FLOAT}).Format({ge::FORMAT_ND});
        Input("right").DataType({ge::DT_INT32}).Format({ge::FORMAT_ND});
        Input("extra").DataType({ge::DT_INT64}).Format({ge::FORMAT_ND}).ValueDepend(REQUIRED);
        Output("total").DataType({ge::DT_FLOAT}).Format({ge::FORMAT_ND});
        Output("signs").DataType({ge::DT_INT8}).Format({ge::FORMAT_ND});
        Attr("fault").String();
        Attr("whole").Int();
        Attr("scale").Float();
        Attr("negate").Bool();
        Attr("wholes").ListInt();
        Attr("fractions").ListFloat();
        Attr("flags").ListBool();
        AICore().SetTiling(TilingFunc).AddConfig("ascend910b");
    }
};

OP_ADD(BlendCustom);
} // namespace ops
