/*
 * Calls the learner's tiling function for one case and records what it set. The function sees
 * shapes, attributes and the inputs that the problem marks for it, and no other data.
 */
#include <algorithm>
#include <glib.h>
#include <string>
#include <vector>

#include "tiling/context/context_builder.h"

extern "C" {
#include "common/cleanup.h"
#include "common/problem_case.h"
#include "worker/harness/record.h"
#include "worker/harness/status.h"
}

using context_ascendc::ContextBuilder;

template <typename Element>
static std::vector<Element> elements_of(const cJSON *list)
{
    std::vector<Element> elements;
    const cJSON *element;
    cJSON_ArrayForEach (element, list)
        elements.push_back(cJSON_IsTrue(element) ? 1 : static_cast<Element>(element->valuedouble));
    return elements;
}

static gert::StorageShape shape_of(const cJSON *tensor)
{
    gert::StorageShape shape;
    for (int64_t dimension : elements_of<int64_t>(json_member(tensor, "shape"))) {
        shape.MutableOriginShape().AppendDim(dimension);
        shape.MutableStorageShape().AppendDim(dimension);
    }
    return shape;
}

static ge::DataType type_of(const cJSON *tensor)
{
    return static_cast<ge::DataType>(problem_tensor_dtype(tensor)->dtype);
}

static void add_tensors(ContextBuilder &builder, const cJSON *plan, const std::string &folder)
{
    const ge::Format format = ge::FORMAT_ND;
    int input_count = cJSON_GetArraySize(json_member(plan, "inputs"));
    int output_count = cJSON_GetArraySize(json_member(plan, "outputs"));
    builder.NodeIoNum(input_count, output_count);
    builder.IrInstanceNum(std::vector<uint32_t>(input_count, 1));
    for (int i = 0; i < input_count; i++) {
        const cJSON *input = cJSON_GetArrayItem(json_member(plan, "inputs"), i);
        if (json_is_true(input, "tiling"))
            builder.AddInputTd(i, type_of(input), format, format, shape_of(input),
                               folder + "/input_" + std::to_string(i) + ".bin");
        else
            builder.AddInputTd(i, type_of(input), format, format, shape_of(input));
    }
    for (int i = 0; i < output_count; i++) {
        const cJSON *output = cJSON_GetArrayItem(json_member(plan, "outputs"), i);
        builder.AddOutputTd(i, type_of(output), format, format, shape_of(output));
    }
}

static void add_attribute(ContextBuilder &builder, const cJSON *attribute)
{
    std::string name = json_string(attribute, "name", "");
    std::string type = json_string(attribute, "type", "");
    const cJSON *value = json_member(attribute, "value");
    if (type == "int")
        builder.AddAttr(name, static_cast<int64_t>(value->valuedouble));
    else if (type == "float")
        builder.AddAttr(name, static_cast<float>(value->valuedouble));
    else if (type == "bool")
        builder.AddAttr(name, static_cast<bool>(cJSON_IsTrue(value)));
    else if (type == "string")
        builder.AddAttr(name, std::string(value->valuestring));
    else if (type == "list_int")
        builder.AddAttr(name, elements_of<int64_t>(value));
    else if (type == "list_float")
        builder.AddAttr(name, elements_of<float>(value));
    else
        builder.AddAttr(name, elements_of<bool>(value));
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
    if (data->GetDataSize() > RECORD_MAX_DATA_BYTES ||
        record.workspace_count > RECORD_MAX_WORKSPACES)
        return HARNESS_TILING_TOO_LARGE;
    std::copy_n(context->GetWorkspaceSizes(record.workspace_count), record.workspace_count,
                record.workspace_bytes);

    g_autoptr(FILE) file = fopen(path, "wb");
    if (!file || fwrite(&record, sizeof record, 1, file) != 1 ||
        fwrite(data->GetData(), 1, data->GetDataSize(), file) != data->GetDataSize() ||
        fflush(file) != 0)
        return harness_fail(HARNESS_BROKEN, "Cannot write %s: %s", path, g_strerror(errno));
    return HARNESS_DONE;
}

static harness_status tile(ContextBuilder &builder, const char *name, const char *library,
                           const char *record_path)
{
    auto data = gert::TilingData::CreateCap(RECORD_MAX_DATA_BYTES);
    auto workspaces = gert::ContinuousVector::Create<size_t>(RECORD_MAX_WORKSPACES);
    builder.TilingData(data.get());
    builder.Workspace(reinterpret_cast<gert::ContinuousVector *>(workspaces.get()));
    auto holder = builder.BuildTilingContext();
    if (!holder)
        return harness_fail(HARNESS_BROKEN, "The toolkit made no tiling context.");

    context_ascendc::OpTilingRegistry registry;
    if (!registry.LoadTilingLibrary(library))
        return HARNESS_NOT_LOADED;
    context_ascendc::TilingFunc tiling = registry.GetTilingFunc(name);
    if (!tiling)
        return HARNESS_NO_TILING_FUNCTION;
    auto *context = holder->GetContext<gert::TilingContext>();
    if (tiling(context) != ge::GRAPH_SUCCESS)
        return HARNESS_TILING_FAILED;
    return save_record(context, record_path);
}

int main(int argc, char **argv)
{
    if (argc != 5)
        return harness_fail(HARNESS_BROKEN, "Usage: tiler PLAN_FOLDER LIBOPTILING SOC RECORD");
    const std::string folder = argv[1];
    const char *library = argv[2];
    const char *soc = argv[3];
    const char *record_path = argv[4];
    /* What the learner's code prints before a crash should reach the log. */
    setlinebuf(stdout);

    message error;
    g_autoptr(cJSON) plan = json_read_file((folder + "/case.json").c_str(), &error);
    if (!plan)
        return harness_fail(HARNESS_BROKEN, "%s", error.en);
    const char *name = json_string(plan, "operator", "");
    ContextBuilder builder;
    builder.SetOpNameType(name, name).AddPlatformInfo(soc);
    add_tensors(builder, plan, folder);
    const cJSON *attribute;
    cJSON_ArrayForEach (attribute, json_member(plan, "attributes"))
        add_attribute(builder, attribute);
    return tile(builder, name, library, record_path);
}
