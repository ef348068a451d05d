// y = ±(x * scale + shift + the sum of taps + bias). `mode` asks for a faulty tiling.
#include "affine_tiling.h"
#include "register/op_def_registry.h"

namespace optiling
{

static ge::graphStatus Tile(gert::TilingContext *context)
{
    const gert::RuntimeAttrs *attributes = context->GetAttrs();
    std::string mode = attributes->GetStr(3);
    if (mode == "fail")
        return ge::GRAPH_FAILED;
    if (mode != "no blocks")
        context->SetBlockDim(1);
    context->SetTilingKey(context->GetOptionalInputShape(1) ? 2 : 1);

    AffineTiling tiling;
    tiling.set_length(context->GetInputTensor(0)->GetShapeSize());
    tiling.set_scale(*attributes->GetFloat(0));
    tiling.terms.set_shift(*attributes->GetAttrPointer<int>(1));
    tiling.terms.set_negate(*attributes->GetBool(2));
    const auto *given = attributes->GetListInt(4);
    int16_t taps[3] = {};
    std::copy_n(given->GetData(), std::min<size_t>(given->GetSize(), 3), taps);
    tiling.terms.set_taps(taps);

    gert::TilingData *raw = context->GetRawTilingData();
    tiling.SaveToBuffer(raw->GetData(), raw->GetCapacity());
    raw->SetDataSize(tiling.GetDataSize());
    return ge::GRAPH_SUCCESS;
}

} // namespace optiling

namespace ops
{

struct Affine : OpDef {
    explicit Affine(const char *name) : OpDef(name)
    {
        std::cout << "The definition prints, as learners' code does." << std::endl;
        Input("x").DataType({ge::DT_FLOAT, ge::DT_INT32}).Format({ge::FORMAT_ND, ge::FORMAT_ND});
        Input("bias").ParamType(OPTIONAL).Follow("x");
        Attr("scale").Float();
        Attr("shift").Int();
        Attr("negate").Bool();
        Attr("mode").AttrType(OPTIONAL).String("plain");
        Attr("taps").AttrType(OPTIONAL).ListInt({100, 200});
        Output("y").Follow("x");
        AICore().SetTiling(optiling::Tile).AddConfig("ascend910b");
    }
};
OP_ADD(Affine);

} // namespace ops
