// It takes the length from the first two dimensions only.
#include "register/op_def_registry.h"
#include "sinh_custom_tiling.h"
#include "tiling/platform/platform_ascendc.h"

namespace optiling
{
constexpr uint32_t TILE_LENGTH = 2048;

static uint32_t DivideRoundingUp(uint32_t dividend, uint32_t divisor)
{
    return (dividend + divisor - 1) / divisor;
}

// Every block gets whole tiles, so only the tensor's last tile can be short.
static ge::graphStatus TilingFunc(gert::TilingContext *context)
{
    const gert::Shape &shape = context->GetInputShape(0)->GetStorageShape();
    uint32_t totalLength = shape.GetDim(0) * (shape.GetDimNum() > 1 ? shape.GetDim(1) : 1);
    uint32_t cores = platform_ascendc::PlatformAscendC(context->GetPlatformInfo()).GetCoreNumAiv();
    uint32_t tiles = DivideRoundingUp(totalLength, TILE_LENGTH);
    uint32_t blockLength = DivideRoundingUp(tiles, cores) * TILE_LENGTH;
    context->SetBlockDim(DivideRoundingUp(totalLength, blockLength));

    SinhCustomTilingData tiling;
    tiling.set_totalLength(totalLength);
    tiling.set_blockLength(blockLength);
    tiling.set_tileLength(TILE_LENGTH);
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
class SinhCustom : public OpDef
{
public:
    explicit SinhCustom(const char *name) : OpDef(name)
    {
        this->Input("x").ParamType(REQUIRED).DataType({ge::DT_FLOAT16}).Format({ge::FORMAT_ND});
        this->Output("y").ParamType(REQUIRED).DataType({ge::DT_FLOAT16}).Format({ge::FORMAT_ND});
        this->SetInferShape(ge::InferShape);
        this->AICore().SetTiling(optiling::TilingFunc);
        this->AICore().AddConfig("ascend910b");
        this->AICore().AddConfig("ascend310b");
    }
};

OP_ADD(SinhCustom);
} // namespace ops
