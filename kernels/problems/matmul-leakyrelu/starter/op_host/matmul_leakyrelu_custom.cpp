#include "matmul_leakyrelu_custom_tiling.h"
#include "register/op_def_registry.h"
#include "tiling/platform/platform_ascendc.h"

namespace optiling
{
static ge::graphStatus TilingFunc(gert::TilingContext *context)
{
    int32_t m = context->GetInputShape(0)->GetStorageShape().GetDim(0);
    int32_t k = context->GetInputShape(0)->GetStorageShape().GetDim(1);
    int32_t n = context->GetInputShape(1)->GetStorageShape().GetDim(1);
    platform_ascendc::PlatformAscendC platform(context->GetPlatformInfo());
    MatmulLeakyreluCustomTilingData tiling;

    // TODO: Fill in tiling.cube with MultiCoreMatmulTiling, and choose the number of blocks.
    // TODO：用 MultiCoreMatmulTiling 生成 tiling.cube，并确定核数。
    context->SetBlockDim(1);

    gert::TilingData *raw = context->GetRawTilingData();
    tiling.SaveToBuffer(raw->GetData(), raw->GetCapacity());
    raw->SetDataSize(tiling.GetDataSize());
    context->GetWorkspaceSizes(1)[0] = platform.GetLibApiWorkSpaceSize();
    return ge::GRAPH_SUCCESS;
}
} // namespace optiling

namespace ge
{
static graphStatus InferShape(gert::InferShapeContext *context)
{
    *context->GetOutputShape(0) = {context->GetInputShape(0)->GetDim(0),
                                   context->GetInputShape(1)->GetDim(1)};
    return GRAPH_SUCCESS;
}
} // namespace ge

namespace ops
{
class MatmulLeakyreluCustom : public OpDef
{
public:
    explicit MatmulLeakyreluCustom(const char *name) : OpDef(name)
    {
        this->Input("a").ParamType(REQUIRED).DataType({ge::DT_FLOAT16}).Format({ge::FORMAT_ND});
        this->Input("b").ParamType(REQUIRED).DataType({ge::DT_FLOAT16}).Format({ge::FORMAT_ND});
        this->Input("bias").ParamType(REQUIRED).DataType({ge::DT_FLOAT}).Format({ge::FORMAT_ND});
        this->Output("c").ParamType(REQUIRED).DataType({ge::DT_FLOAT}).Format({ge::FORMAT_ND});
        this->SetInferShape(ge::InferShape);
        this->AICore().SetTiling(optiling::TilingFunc);
        this->AICore().AddConfig("ascend910b");
    }
};

OP_ADD(MatmulLeakyreluCustom);
} // namespace ops
