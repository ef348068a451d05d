#include "register/op_def_registry.h"
#include "scopy_custom_tiling.h"

namespace optiling
{
static ge::graphStatus TilingFunc(gert::TilingContext *context)
{
    uint32_t totalLength = context->GetInputShape(0)->GetStorageShape().GetShapeSize();

    // TODO: Choose the number of blocks and the size of a tile, and put them in the tiling data.
    // TODO：确定核数和每次处理的数据量，并写入 Tiling 数据。
    context->SetBlockDim(1);

    ScopyCustomTilingData tiling;
    tiling.set_totalLength(totalLength);
    gert::TilingData *raw = context->GetRawTilingData();
    tiling.SaveToBuffer(raw->GetData(), raw->GetCapacity());
    raw->SetDataSize(tiling.GetDataSize());
    context->GetWorkspaceSizes(1)[0] = 0;
    return ge::GRAPH_SUCCESS;
}
} // namespace optiling

namespace ge
{
static graphStatus InferShape(gert::InferShapeContext *context)
{
    *context->GetOutputShape(0) = *context->GetInputShape(0);
    return GRAPH_SUCCESS;
}
} // namespace ge

namespace ops
{
class ScopyCustom : public OpDef
{
public:
    explicit ScopyCustom(const char *name) : OpDef(name)
    {
        this->Input("x").ParamType(REQUIRED).DataType({ge::DT_FLOAT}).Format({ge::FORMAT_ND});
        this->Output("y").ParamType(REQUIRED).DataType({ge::DT_FLOAT}).Format({ge::FORMAT_ND});
        this->SetInferShape(ge::InferShape);
        this->AICore().SetTiling(optiling::TilingFunc);
        this->AICore().AddConfig("ascend910b");
        this->AICore().AddConfig("ascend310b");
    }
};

OP_ADD(ScopyCustom);
} // namespace ops
