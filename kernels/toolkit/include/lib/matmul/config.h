/* The types and settings that a Matmul is declared with. Most settings only tune a card's code. */
#ifndef LIB_MATMUL_CONFIG_H
#define LIB_MATMUL_CONFIG_H

#include "../../kernel_operator.h"
#include "../../kernel_tiling/kernel_tiling.h"
#include "../../npupool/matmul.h"

enum class CubeFormat {
    NPU_CUBE_FORMATS
};
enum class LayoutMode {
    NONE,
    BSNGD,
    SBNGD,
    BNGS1S2,
    NORMAL
};
enum class BatchMode {
    NONE,
    BATCH_LESS_THAN_L1,
    BATCH_LARGE_THAN_L1,
    SINGLE_LARGE_THAN_L1
};
enum class BatchOutMode {
    SINGLE_BATCH,
    MULTI_BATCH,
    DYNAMIC
};
enum class IterateOrder {
    ORDER_M,
    ORDER_N,
    UNDEF
};
enum class ScheduleType {
    INNER_PRODUCT,
    OUTER_PRODUCT,
    N_BUFFER_33
};
enum IterateMode : uint8_t {
    ITERATE_MODE_NORMAL = 1,
    ITERATE_MODE_ALL = 2,
    ITERATE_MODE_BATCH = 4,
    ITERATE_MODE_N_BATCH = 8,
    ITERATE_MODE_DEFAULT = 15
};
enum class MatmulConfigMode {
    CONFIG_NORM,
    CONFIG_MDL,
    CONFIG_SPECIALMDL,
    CONFIG_IBSHARE
};

struct MatmulConfig {
    bool doNorm = true, doBasicBlock = false, doMultiDataLoad = false, doSpecialMDL = false,
         doIBShareNorm = false;
    uint32_t singleCoreM = 0, singleCoreN = 0, singleCoreK = 0, basicM = 0, basicN = 0, basicK = 0;
    uint32_t stepM = 0, stepN = 0, baseMN = 0, singleCoreMN = 0;
    uint32_t doMTE2Preload = 0, sharedCO1BufferSize = 0;
    bool doSpecialBasicBlock = false, enableDoubleCache = false, enableStaticPadZeros = false;
    bool isCO1Shared = false, enableL1BankConflictOptimise = false;
    bool intraBlockPartSum = false, enableRelu = false;
    IterateMode iterateMode = ITERATE_MODE_DEFAULT;
    bool intrinsicsCheck = false, isNBatch = false, enVecND2NZ = false, enUnitFlag = true;
    bool isPerTensor = false, hasAntiQuantOffset = false, enableReuse = true, enableUBReuse = true;
    bool enableL1CacheUB = false, enableKdimReorderLoad = false, isA2B2Shared = false;
    bool enableInit = true, enableEnd = true, enableGetTensorC = true, enableSetOrgShape = true;
    bool enableSetBias = true, enableSetTail = true, enableQuantVector = true,
         enableSetDefineData = true;
    bool enableMixDualMaster = false, isPartialOutput = false, isEnableChannelSplit = false,
         isBiasBatch = true;
    BatchMode batchMode = BatchMode::BATCH_LESS_THAN_L1;
    BatchOutMode bmmOutMode = BatchOutMode::SINGLE_BATCH;
    IterateOrder iterateOrder = IterateOrder::UNDEF;
    ScheduleType scheduleType = ScheduleType::INNER_PRODUCT;
};

struct MatmulShapeParams {
    uint32_t singleCoreM, singleCoreN, singleCoreK, basicM, basicN, basicK;

    constexpr void apply(MatmulConfig &config) const
    {
        config.singleCoreM = singleCoreM;
        config.singleCoreN = singleCoreN;
        config.singleCoreK = singleCoreK;
        config.basicM = basicM;
        config.basicN = basicN;
        config.basicK = basicK;
    }
};

struct MatmulBatchParams {
    bool isNBatch;
    BatchMode batchMode;
    bool isBiasBatch = true;
    BatchOutMode bmmOutMode = BatchOutMode::SINGLE_BATCH;

    constexpr void apply(MatmulConfig &config) const
    {
        config.isNBatch = isNBatch;
        config.batchMode = batchMode;
        config.isBiasBatch = isBiasBatch;
        config.bmmOutMode = bmmOutMode;
    }
};

struct MatmulQuantParams {
    bool isPerTensor, hasAntiQuantOffset;

    constexpr void apply(MatmulConfig &config) const
    {
        config.isPerTensor = isPerTensor;
        config.hasAntiQuantOffset = hasAntiQuantOffset;
    }
};

struct MatmulBiasParams {
    bool enableSetBias = true;

    constexpr void apply(MatmulConfig &config) const { config.enableSetBias = enableSetBias; }
};

struct MatmulFuncParams {
    bool intrinsicsLimit, enVecND2NZ, enableDoubleCache, enableL1CacheUB;
    uint32_t doMTE2Preload;
    IterateOrder iterateOrder;
    ScheduleType scheduleType;
    bool enableReuse = true, enableUBReuse, isPartialOutput = false, isA2B2Shared = false;
    bool isEnableChannelSplit = false, enableKdimReorderLoad = false;
    bool enableL1BankConflictOptimise = false;

    constexpr void apply(MatmulConfig &config) const
    {
        config.intrinsicsCheck = intrinsicsLimit;
        config.enableDoubleCache = enableDoubleCache;
        config.enableL1CacheUB = enableL1CacheUB;
        config.doMTE2Preload = doMTE2Preload;
        config.isA2B2Shared = isA2B2Shared;
        config.enableKdimReorderLoad = enableKdimReorderLoad;
        config.enableL1BankConflictOptimise = enableL1BankConflictOptimise;
        config.iterateOrder = iterateOrder;
        config.scheduleType = scheduleType;
        config.isPartialOutput = isPartialOutput;
        config.isEnableChannelSplit = isEnableChannelSplit;
    }
};

template <MatmulConfigMode mode, typename... Params>
constexpr MatmulConfig GetMMConfig(const Params &...params)
{
    MatmulConfig config;
    config.doNorm = mode == MatmulConfigMode::CONFIG_NORM;
    config.doMultiDataLoad = mode == MatmulConfigMode::CONFIG_MDL;
    config.doSpecialMDL = mode == MatmulConfigMode::CONFIG_SPECIALMDL;
    config.doIBShareNorm = mode == MatmulConfigMode::CONFIG_IBSHARE;
    (params.apply(config), ...);
    return config;
}

constexpr MatmulConfig GetNormalConfig(bool longRows = false, bool batchLoop = false, bool = false,
                                       BatchMode batchMode = BatchMode::BATCH_LESS_THAN_L1,
                                       bool = true, IterateOrder order = IterateOrder::UNDEF,
                                       ScheduleType schedule = ScheduleType::INNER_PRODUCT,
                                       bool = true, bool mixDualMaster = false,
                                       BatchOutMode outMode = BatchOutMode::SINGLE_BATCH)
{
    MatmulConfig config = GetMMConfig<MatmulConfigMode::CONFIG_NORM>(
        MatmulBatchParams{batchLoop, batchMode, true, outMode});
    config.intrinsicsCheck = longRows;
    config.iterateOrder = order;
    config.scheduleType = schedule;
    config.enableMixDualMaster = mixDualMaster;
    return config;
}

constexpr MatmulConfig GetMDLConfig(bool longRows = false, bool batchLoop = false,
                                    uint32_t preload = 0, bool = false, bool = false, bool = false,
                                    bool = false, bool = true, bool = true, bool cachesInL1 = false,
                                    bool mixDualMaster = false, bool reordersK = false)
{
    MatmulConfig config = GetMMConfig<MatmulConfigMode::CONFIG_MDL>();
    config.intrinsicsCheck = longRows;
    config.isNBatch = batchLoop;
    config.doMTE2Preload = preload;
    config.enableL1CacheUB = cachesInL1;
    config.enableMixDualMaster = mixDualMaster;
    config.enableKdimReorderLoad = reordersK;
    return config;
}

constexpr MatmulConfig GetSpecialMDLConfig(bool longRows = false, bool batchLoop = false,
                                           uint32_t preload = 0, bool = false, bool = false,
                                           bool = false)
{
    MatmulConfig config = GetMMConfig<MatmulConfigMode::CONFIG_SPECIALMDL>();
    config.intrinsicsCheck = longRows;
    config.isNBatch = batchLoop;
    config.doMTE2Preload = preload;
    return config;
}

constexpr MatmulConfig GetIBShareNormConfig(bool longRows = false, bool batchLoop = false,
                                            bool = false,
                                            BatchMode batchMode = BatchMode::BATCH_LESS_THAN_L1,
                                            bool cachesTwice = false, bool = true)
{
    MatmulConfig config =
        GetMMConfig<MatmulConfigMode::CONFIG_IBSHARE>(MatmulBatchParams{batchLoop, batchMode});
    config.intrinsicsCheck = longRows;
    config.enableDoubleCache = cachesTwice;
    return config;
}

constexpr MatmulConfig GetBasicConfig(uint32_t m, uint32_t n, uint32_t k, bool longRows = false,
                                      bool batchLoop = false,
                                      BatchMode batchMode = BatchMode::BATCH_LESS_THAN_L1)
{
    MatmulConfig config = GetMMConfig<MatmulConfigMode::CONFIG_NORM>(
        MatmulShapeParams{0, 0, 0, m, n, k}, MatmulBatchParams{batchLoop, batchMode});
    config.intrinsicsCheck = longRows;
    config.doNorm = false;
    config.doBasicBlock = true;
    return config;
}

inline constexpr MatmulConfig CFG_NORM = GetNormalConfig();
inline constexpr MatmulConfig CFG_MDL = GetMDLConfig();
inline constexpr MatmulConfig CFG_IBSHARE_NORM = GetIBShareNormConfig();
inline constexpr MatmulConfig MM_CFG_BB = GetBasicConfig(128, 128, 128);

/* A tiling known at compile time. A field that is -1 comes from the TCubeTiling. */
struct MatmulApiStaticTiling {
#define NPU_FIELD(name) int32_t name = -1;
#include "../../npupool/cube_tiling.def"
#undef NPU_FIELD
    MatmulConfig cfg;
};

namespace AscendC
{

constexpr uint32_t TOTAL_VEC_LOCAL_SIZE = GetUBSizeInBytes() - 8 * 1024;

template <TPosition position, CubeFormat cubeFormat, typename Element, bool transposes = false,
          LayoutMode batchLayout = LayoutMode::NONE, bool shared = false>
struct MatmulType {
    using T = Element;
    static constexpr TPosition pos = position;
    static constexpr CubeFormat format = cubeFormat;
    static constexpr bool isTrans = transposes;
    static constexpr LayoutMode layout = batchLayout;
    static constexpr bool ibShare = shared;
};

template <typename T>
struct GetMmDstType {
    using Type = std::conditional_t<npupool::is_integer<T>, int32_t, float>;
};

/* The kernel's own functions for copying a tile out, and a tile of A or B into L1. */
using NpuTileStore = void (*)(const __gm__ void *, const LocalTensor<int8_t> &, const void *,
                              uint64_t, uint64_t);
using NpuTileLoad = void (*)(const LocalTensor<int8_t> &, const __gm__ void *, int, int, int, int,
                             uint64_t, uint64_t);

template <NpuTileStore copyOut = nullptr, NpuTileLoad copyLeft = nullptr,
          NpuTileLoad copyRight = nullptr>
struct MatmulCallBackFunc {
    static constexpr NpuTileStore DataCopyOut = copyOut;
    static constexpr NpuTileLoad CopyA1 = copyLeft, CopyB1 = copyRight;
};

namespace Impl
{

constexpr int32_t QUEUE_DEPTH = 1;

namespace Detail
{

#define NPU_MATMUL_POLICY(Name, computed, buffered)                                                \
    template <const auto &, typename...>                                                           \
    struct Name {                                                                                  \
        static constexpr npu_computed_tiles tiles = computed;                                      \
        static constexpr bool has_nine_buffers = buffered;                                         \
    };

NPU_MATMUL_POLICY(MatmulPolicy, NPU_ALL_TILES, false)
NPU_MATMUL_POLICY(NBuffer33MatmulPolicy, NPU_ALL_TILES, true)
NPU_MATMUL_POLICY(TrianUpperMatmulPolicy, NPU_UPPER_TILES, false)
NPU_MATMUL_POLICY(TrianLowerMatmulPolicy, NPU_LOWER_TILES, false)

} // namespace Detail
} // namespace Impl

template <typename A, typename B, typename C, typename Bias>
constexpr MatmulApiStaticTiling GetMatmulApiTiling(const MatmulConfig &config,
                                                   int32_t l1Bytes = 512 * 1024)
{
    const auto known = [](uint32_t size) { return size ? int32_t(size) : -1; };
    MatmulApiStaticTiling tiling;
    tiling.cfg = config;
    tiling.singleCoreM = known(config.singleCoreM);
    tiling.singleCoreN = known(config.singleCoreN);
    tiling.singleCoreK = known(config.singleCoreK);
    tiling.baseM = known(config.basicM);
    tiling.baseN = known(config.basicN);
    tiling.baseK = known(config.basicK);
    const int32_t tileBytes =
        (config.basicM + config.basicN) * config.basicK * sizeof(typename A::T);
    if (tileBytes > 0) {
        tiling.stepM = tiling.stepN = 1;
        tiling.stepKa = tiling.stepKb = ::max(l1Bytes / tileBytes / 2, 1);
        tiling.depthA1 = tiling.depthB1 = 2 * tiling.stepKa;
    }
    return tiling;
}

} // namespace AscendC

#endif
