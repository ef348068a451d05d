/* What a tiling function reads and decides. */
#ifndef EXE_GRAPH_RUNTIME_TILING_CONTEXT_H
#define EXE_GRAPH_RUNTIME_TILING_CONTEXT_H

#include "exe_graph/runtime/extended_kernel_context.h"
#include "exe_graph/runtime/tiling_data.h"
#include "platform/platform_infos_def.h"

namespace gert
{

class TilingParseContext : public ExtendedKernelContext
{
public:
    fe::PlatFormInfos *GetPlatformInfo() const { return fe::PlatFormInfos::From(platform); }

    template <typename T>
    T *GetCompiledInfo()
    {
        return static_cast<T *>(compile_info);
    }
};

class TilingContext : public ContextWithShapes<StorageShape>
{
public:
    const StorageShape *GetOutputShape(size_t index) const { return ShapeOf(At(outputs, index)); }
    fe::PlatFormInfos *GetPlatformInfo() const { return fe::PlatFormInfos::From(platform); }

    template <typename T = void>
    const T *GetCompileInfo() const
    {
        return static_cast<const T *>(npu_context_compile_info(const_cast<TilingContext *>(this)));
    }

    uint32_t GetBlockDim() const { return blocks; }
    /* Nothing asks for determinism, as on a card by default. */
    int32_t GetDeterministic() const { return 0; }
    uint32_t GetSimdNumBlocks() const { return blocks; }
    uint64_t GetTilingKey() const { return tiling_key; }
    uint32_t GetScheduleMode() const { return schedule_mode; }
    bool NeedAtomic() const { return needs_atomic != 0; }
    ge::graphStatus SetBlockDim(uint32_t count) { return Set(blocks, count); }
    ge::graphStatus SetSimdNumBlocks(uint32_t count) { return Set(blocks, count); }
    ge::graphStatus SetTilingKey(uint64_t key) { return Set(tiling_key, key); }
    ge::graphStatus SetScheduleMode(uint32_t mode) { return Set(schedule_mode, mode); }
    ge::graphStatus SetNeedAtomic(bool needed) { return Set<int>(needs_atomic, needed); }

    TilingData *GetRawTilingData() { return static_cast<TilingData *>(tiling_data); }

    template <typename T>
    T *GetTilingData()
    {
        if (sizeof(T) > tiling_data->capacity)
            return nullptr;
        tiling_data->size = sizeof(T);
        return static_cast<T *>(GetRawTilingData()->GetData());
    }

    size_t GetWorkspaceNum() const { return workspace_sizes->size; }

    size_t *GetWorkspaceSizes(size_t count)
    {
        auto *sizes = static_cast<TypedContinuousVector<size_t> *>(workspace_sizes);
        return sizes->SetSize(count) == ge::GRAPH_SUCCESS ? sizes->MutableData() : nullptr;
    }

private:
    template <typename T>
    static ge::graphStatus Set(T &member, T value)
    {
        member = value;
        return ge::GRAPH_SUCCESS;
    }
};

} // namespace gert

#endif
