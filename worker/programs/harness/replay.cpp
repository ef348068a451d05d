/*
 * Stands in for a package's liboptiling.so and replays what the tiler recorded, so that none of the
 * learner's host code runs in the process that holds the inputs.
 */
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <memory>

#include "register/op_impl_registry.h"
#include "worker/programs/harness/record.h"

static ge::graphStatus replay_workspaces(const tiling_record &record, gert::TilingContext *context)
{
    if (record.workspace_count == 0)
        return ge::GRAPH_SUCCESS;
    if (record.workspace_count > RECORD_MAX_WORKSPACES)
        return ge::GRAPH_FAILED;
    size_t *sizes = context->GetWorkspaceSizes(record.workspace_count);
    if (!sizes)
        return ge::GRAPH_FAILED;
    std::copy_n(record.workspace_bytes, record.workspace_count, sizes);
    return ge::GRAPH_SUCCESS;
}

static ge::graphStatus replay(gert::TilingContext *context)
{
    const char *path = std::getenv(RECORD_PATH_VARIABLE);
    std::unique_ptr<FILE, int (*)(FILE *)> file(path ? std::fopen(path, "rb") : nullptr,
                                                std::fclose);
    tiling_record record;
    if (!file || std::fread(&record, sizeof record, 1, file.get()) != 1)
        return ge::GRAPH_FAILED;
    gert::TilingData *data = context->GetRawTilingData();
    data->SetDataSize(std::fread(data->GetData(), 1, data->GetCapacity(), file.get()));
    if (std::fgetc(file.get()) != EOF)
        return ge::GRAPH_FAILED;
    context->SetBlockDim(record.blocks);
    context->SetScheduleMode(record.schedule_mode);
    context->SetTilingKey(record.key);
    return replay_workspaces(record, context);
}

__attribute__((constructor)) static void register_replay()
{
    const char *name = std::getenv(RECORD_OPERATOR_VARIABLE);
    /* A toolkit may register the function when the builder is copied, as IMPL_OP_OPTILING does. */
    if (name) [[maybe_unused]]
        static gert::OpImplRegisterV2 registration =
            gert::OpImplRegisterV2(name).Tiling(replay, RECORD_MAX_DATA_BYTES);
}
