#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <string>
#include <vector>

#include "tiling/context/context_builder.h"

extern "C" {
#include "worker/programs/harness/record.h"
#include "worker/programs/harness/tiling_call.h"
}

using context_ascendc::ContextBuilder;

template <typename Element>
static std::vector<Element> elements_of(const tiling_numbers &numbers)
{
    return std::vector<Element>(numbers.values, numbers.values + numbers.count);
}

static gert::StorageShape shape_of(const tiling_tensor &tensor)
{
    gert::StorageShape shape;
    for (size_t axis = 0; axis < tensor.rank; axis++) {
        shape.MutableOriginShape().AppendDim(tensor.shape[axis]);
        shape.MutableStorageShape().AppendDim(tensor.shape[axis]);
    }
    return shape;
}

static void add_tensors(ContextBuilder &builder, const tiling_request &request)
{
    const ge::Format format = ge::FORMAT_ND;
    builder.NodeIoNum(request.input_count, request.output_count);
    builder.IrInstanceNum(std::vector<uint32_t>(request.input_count, 1));
    for (int i = 0; i < request.input_count; i++) {
        const tiling_tensor &input = request.inputs[i];
        auto type = static_cast<ge::DataType>(input.dtype);
        if (input.values_path)
            builder.AddInputTd(i, type, format, format, shape_of(input),
                               std::string(input.values_path));
        else
            builder.AddInputTd(i, type, format, format, shape_of(input));
    }
    for (int i = 0; i < request.output_count; i++) {
        const tiling_tensor &output = request.outputs[i];
        auto type = static_cast<ge::DataType>(output.dtype);
        builder.AddOutputTd(i, type, format, format, shape_of(output));
    }
}

static void add_attribute(ContextBuilder &builder, const tiling_attribute &attribute)
{
    const std::string name = attribute.name;
    const std::string type = attribute.type;
    const tiling_numbers &numbers = attribute.numbers;
    if (type == "int")
        builder.AddAttr(name, static_cast<int64_t>(numbers.values[0]));
    else if (type == "float")
        builder.AddAttr(name, static_cast<float>(numbers.values[0]));
    else if (type == "bool")
        builder.AddAttr(name, numbers.values[0] != 0);
    else if (type == "string")
        builder.AddAttr(name, std::string(attribute.text));
    else if (type == "list_int")
        builder.AddAttr(name, elements_of<int64_t>(numbers));
    else if (type == "list_float")
        builder.AddAttr(name, elements_of<float>(numbers));
    else
        builder.AddAttr(name, elements_of<bool>(numbers));
}

static harness_status save_record(gert::TilingContext *context, const char *path)
{
    gert::TilingData *data = context->GetRawTilingData();
    tiling_record record = {};
    record.blocks = context->GetBlockDim();
    record.schedule_mode = context->GetScheduleMode();
    record.key = context->GetTilingKey();
    record.workspace_count = context->GetWorkspaceNum();
    if (record.blocks == 0)
        return HARNESS_NO_BLOCKS;
    size_t size = data->GetDataSize();
    if (size > RECORD_MAX_DATA_BYTES || record.workspace_count > RECORD_MAX_WORKSPACES)
        return HARNESS_TILING_TOO_LARGE;
    std::copy_n(context->GetWorkspaceSizes(record.workspace_count), record.workspace_count,
                record.workspace_bytes);

    std::unique_ptr<FILE, int (*)(FILE *)> file(std::fopen(path, "wb"), std::fclose);
    if (file && std::fwrite(&record, sizeof record, 1, file.get()) == 1 &&
        std::fwrite(data->GetData(), 1, size, file.get()) == size && std::fflush(file.get()) == 0)
        return HARNESS_DONE;
    std::perror(path);
    return HARNESS_BROKEN;
}

harness_status tiling_call(const tiling_request *request)
{
    ContextBuilder builder;
    builder.SetOpNameType(request->operator_name, request->operator_name);
    builder.AddPlatformInfo(request->soc);
    add_tensors(builder, *request);
    for (int i = 0; i < request->attribute_count; i++)
        add_attribute(builder, request->attributes[i]);
    auto data = gert::TilingData::CreateCap(RECORD_MAX_DATA_BYTES);
    auto workspaces = gert::ContinuousVector::Create<size_t>(RECORD_MAX_WORKSPACES);
    builder.TilingData(data.get());
    builder.Workspace(reinterpret_cast<gert::ContinuousVector *>(workspaces.get()));
    auto holder = builder.BuildTilingContext();
    if (!holder) {
        std::fputs("The toolkit made no tiling context.\n", stderr);
        return HARNESS_BROKEN;
    }

    auto *context = holder->GetContext<gert::TilingContext>();
    if (std::getenv(HARNESS_CONTROL_VARIABLE)) {
        context->SetBlockDim(1);
        return save_record(context, request->record_path);
    }

    context_ascendc::OpTilingRegistry registry;
    if (!registry.LoadTilingLibrary(request->library_path))
        return HARNESS_NOT_LOADED;
    context_ascendc::TilingFunc tiling = registry.GetTilingFunc(request->operator_name);
    if (!tiling)
        return HARNESS_NO_TILING_FUNCTION;
    if (tiling(context) != ge::GRAPH_SUCCESS)
        return HARNESS_TILING_FAILED;
    return save_record(context, request->record_path);
}
