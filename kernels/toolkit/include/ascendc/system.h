/* The running block, its workspace and its tiling key. */
#ifndef ASCENDC_SYSTEM_H
#define ASCENDC_SYSTEM_H

#include "chip_rules.h"

#define TILING_KEY_VAR static_cast<uint64_t>(npu_get(NPU_TILING_KEY))
#define TILING_KEY_IS(key) (TILING_KEY_VAR == static_cast<uint64_t>(key))

/* Each stands between `if` and its statement. */
#if defined(NPUPOOL_HOST) || defined(NPUPOOL_DEVICE)
#define NPU_IF_CORE(condition) constexpr(condition)
#else
#define NPU_IF_CORE(condition) (condition)
#endif
#define ASCEND_IS_AIC NPU_IF_CORE(g_coreType == AscendC::AIC)
#define ASCEND_IS_AIV NPU_IF_CORE(g_coreType == AscendC::AIV)
#define ASCEND_IS_NOT_AIC NPU_IF_CORE(g_coreType != AscendC::AIC)
#define ASCEND_IS_NOT_AIV NPU_IF_CORE(g_coreType != AscendC::AIV)

inline int64_t get_block_num()
{
    return npu_get(NPU_BLOCK_COUNT);
}

inline int64_t get_block_idx()
{
    return npu_get(NPU_BLOCK_INDEX) / npu_get(NPU_SUB_BLOCK_COUNT);
}

inline GM_ADDR GetSysWorkSpacePtr()
{
    return reinterpret_cast<GM_ADDR>(npu_get(NPU_SYSTEM_WORKSPACE));
}

namespace npupool
{

/* A variable that reads the running core, and that a kernel's own `block_idx` may hide. */
template <int64_t (*read)()>
struct CoreVariable {
    operator int64_t() const { return read(); }
};

inline int64_t core_type()
{
    return !npu_get(NPU_IS_VECTOR_CORE) ? AscendC::AIC
           : npu_get(NPU_IS_CUBE_CORE)  ? AscendC::MIX
                                        : AscendC::AIV;
}

namespace builtins
{
#if !defined(NPUPOOL_HOST) && !defined(NPUPOOL_DEVICE)
inline constexpr CoreVariable<core_type> g_coreType;
#endif
inline constexpr CoreVariable<get_block_idx> block_idx;
inline constexpr CoreVariable<get_block_num> block_num;
} // namespace builtins

} // namespace npupool

namespace AscendC
{

using ::GetSysWorkSpacePtr;

inline int64_t GetBlockIdx()
{
    return npu_get(NPU_BLOCK_INDEX);
}

inline int64_t GetBlockNum()
{
    return npu_get(NPU_BLOCK_COUNT);
}

inline int64_t GetSubBlockIdx()
{
    return npu_get(NPU_SUB_BLOCK_INDEX);
}

inline int64_t GetSubBlockNum()
{
    return npu_get(NPU_SUB_BLOCK_COUNT);
}

inline int64_t GetSystemCycle()
{
    return npu_get(NPU_SYSTEM_CYCLE);
}

inline int64_t GetTaskRatio()
{
    return GetSubBlockNum();
}

/* The earlier spelling. */
inline int64_t GetTaskRation()
{
    return GetTaskRatio();
}

/* The launch has already told the model. */
inline void SetSysWorkspace(GM_ADDR) {}

/* A launcher that has already split the workspace gives the same user part again. */
inline GM_ADDR GetUserWorkspace(GM_ADDR workspace)
{
    int64_t user_part = npu_get(NPU_USER_WORKSPACE);
    return user_part ? reinterpret_cast<GM_ADDR>(user_part) : workspace;
}

inline void InitSocState()
{
    npu_set_mask_counting(false);
    npu_set_mask(UINT64_MAX, UINT64_MAX);
    npu_set_atomic_operation(NPU_OP_DataCopy);
}

struct AscendCUtils {
    /* With 1, float16 overflows to infinity, and with 0 it saturates. */
    static void SetOverflow(uint64_t overflows) { npu_set_saturation(overflows != 1); }
};

constexpr int16_t GetDataBlockSizeInBytes()
{
    return ONE_BLK_SIZE;
}

constexpr uint32_t GetVecLen()
{
    return ONE_REPEAT_BYTE_SIZE;
}

constexpr uint32_t GetUBSizeInBytes()
{
    return NPU_FOR_THIS_CHIP(256, 256, 192, 248, 248) * 1024;
}

} // namespace AscendC

#endif
