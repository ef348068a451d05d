#include "reduce_sum_custom_tiling.h"
#include "register/op_def_registry.h"

namespace optiling
{
static ge::graphStatus TilingFunc(gert::TilingContext *context)
{
    const gert::Shape &shape = context->GetInputShape(0)->GetStorageShape();
    uint32_t rowLength = shape.GetDim(shape.GetDimNum() - 1);
    uint32_t rows = shape.GetShapeSize() / rowLength;

    // TODO: Choose the number of blocks and the size of a tile, and put them in the tiling data.
    // TODO：确定核数和每次处理的数据量，并写入 Tiling 数据。
    context->SetBlockDim(1);

    ReduceSumCustomTilingData tiling;
    tiling.set_rows(rows);
    tiling.set_rowLength(rowLength);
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
    gert::Shape *shape = context->GetOutputShape(0);
    *shape = *context->GetInputShape(0);
    shape->SetDimNum(shape->GetDimNum() - 1);
    return GRAPH_SUCCESS;
}
} // namespace ge

namespace ops
{
class ReduceSumCustom : public OpDef
{
public:
    explicit ReduceSumCustom(const char *name) : OpDef(name)
    {
        this->Input("x")
            .ParamType(REQUIRED)
            .DataType({ge::DT_FLOAT16, ge::DT_FLOAT})
            .Format({ge::FORMAT_ND, ge::FORMAT_ND});
        this->Output("y")
            .ParamType(REQUIRED)
            .DataType({ge::DT_FLOAT16, ge::DT_FLOAT})
            .Format({ge::FORMAT_ND, ge::FORMAT_ND});
        this->SetInferShape(ge::InferShape);
        this->AICore().SetTiling(optiling::TilingFunc);
        this->AICore().AddConfig("ascend910b");
        this->AICore().AddConfig("ascend310b");
    }
};

OP_ADD(ReduceSumCustom);
} // namespace ops
