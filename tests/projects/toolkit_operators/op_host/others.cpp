// Three operators whose tiling is in the plain style.
#include "../op_kernel/plain_tiling.h"
#include "register/op_def_registry.h"
#include "tiling/platform/platform_ascendc.h"

namespace
{

PlainTiling &Begin(gert::TilingContext *context)
{
    context->SetBlockDim(1);
    PlainTiling *tiling = context->GetTilingData<PlainTiling>();
    tiling->length = context->GetDynamicInputShape(0, 0)->GetOriginShape().GetShapeSize();
    return *tiling;
}

struct Chip {
    uint32_t systemWorkspace;
};

ge::graphStatus ReadChip(gert::TilingParseContext *context)
{
    platform_ascendc::PlatformAscendC platform(context->GetPlatformInfo());
    context->GetCompiledInfo<Chip>()->systemWorkspace = platform.GetLibApiWorkSpaceSize();
    return ge::GRAPH_SUCCESS;
}

ge::graphStatus TileSumAll(gert::TilingContext *context)
{
    Begin(context).first = context->GetIrInputInstanceInfo(0)->GetInstanceNum();
    context->GetWorkspaceSizes(1)[0] = context->GetCompileInfo<Chip>()->systemWorkspace + 64;
    return ge::GRAPH_SUCCESS;
}

ge::graphStatus InferSumAll(gert::InferShapeContext *context)
{
    *context->GetOutputShape(0) = *context->GetDynamicInputShape(0, 0);
    return ge::GRAPH_SUCCESS;
}

ge::graphStatus TileAddAt(gert::TilingContext *context)
{
    Begin(context).first = context->GetInputTensor(2)->GetData<int64_t>()[0];
    return ge::GRAPH_SUCCESS;
}

ge::graphStatus TileStepUp(gert::TilingContext *context)
{
    Begin(context);
    const gert::RuntimeAttrs *attributes = context->GetAttrs();
    ASCENDC_TPL_SEL_PARAM(context, context->GetInputDesc(0)->GetDataType(), *attributes->GetInt(0),
                          *attributes->GetBool(1));
    return ge::GRAPH_SUCCESS;
}

} // namespace

IMPL_OP_OPTILING(SumAll).Tiling(TileSumAll).TilingParse<Chip>(ReadChip);
IMPL_OP_INFERSHAPE(SumAll).InferShape(InferSumAll);

namespace ops
{

struct SumAll : OpDef {
    explicit SumAll(const char *name) : OpDef(name)
    {
        Input("x").ParamType(DYNAMIC).DataType({ge::DT_FLOAT});
        Output("y").DataType({ge::DT_FLOAT}).InitValue({ScalarType::FLOAT32, 0.5F});
        AICore().AddConfig("ascend910b");
    }
};
OP_ADD(SumAll);

struct AddAt : OpDef {
    explicit AddAt(const char *name) : OpDef(name)
    {
        Input("self").DataType({ge::DT_FLOAT});
        Input("amount").DataType({ge::DT_FLOAT}).Scalar().To("self");
        Input("places").DataType({ge::DT_INT64}).ValueDepend(REQUIRED);
        Output("self").DataType({ge::DT_FLOAT});
        OpAICoreConfig config;
        config.ExtendCfgInfo("opFile.value", "others")
            .ExtendCfgInfo("opInterface.value", "add_in_place");
        AICore().SetTiling(TileAddAt).AddConfig("ascend910b", config);
    }
};
OP_ADD(AddAt);

struct StepUp : OpDef {
    explicit StepUp(const char *name) : OpDef(name)
    {
        Input("x").DataTypeList({ge::DT_FLOAT, ge::DT_INT32});
        Attr("step").Int();
        Attr("twice").AttrType(OPTIONAL).Bool(false).Version(2);
        Output("y").Follow("x");
        AICore().SetTiling(TileStepUp).AddConfig("ascend910b");
    }
};
OP_ADD(StepUp);

} // namespace ops
