/* The constraints on how a Matmul is declared, and on its settings together with its tiling. */
#ifndef LIB_MATMUL_RULES_H
#define LIB_MATMUL_RULES_H

#include "../../npupool/call_rules.h"
#include "config.h"

namespace npupool
{

#ifdef ASCENDC_CUBE_ONLY
static constexpr bool matmul_is_cube_only = true;
#else
static constexpr bool matmul_is_cube_only = false;
#endif

/* Tells whether this is a vector core, whose cube core does its Matmul's work. */
inline bool matmul_is_served()
{
    return !npu_get(NPU_IS_CUBE_CORE);
}

template <typename A, typename B, typename C, typename Bias, typename Policy>
struct MatmulRules {
    using Input = typename A::T;
    using Output = typename C::T;
    using TPosition = AscendC::TPosition;

    static constexpr bool has_global_inputs = A::pos == TPosition::GM && B::pos == TPosition::GM;
    static constexpr int64_t LONGEST_ROW = 65535, SHARED_L0_BYTES = 32 * 1024;
    static constexpr int64_t L1_BYTES = NPU_FOR_THIS_CHIP(1024, 1024, 512, 1024, 512) * 1024;

    /* The largest tile that the 310P passes through UB to change its format. */
    static uint64_t converted_bytes(const npu_cube_tiling &tiling)
    {
        const uint64_t m = tiling.baseM, n = tiling.baseN, k = tiling.baseK;
        const uint64_t input =
            ::max(A::format == CubeFormat::ND ? m : 0, B::format == CubeFormat::ND ? n : 0) * k;
        const uint64_t result = C::pos == TPosition::GM || C::format == CubeFormat::ND ? m * n : 0;
        return ::max(input * sizeof(typename A::T), result * sizeof(Output));
    }

    template <const MatmulConfig &config>
    static void refuse_settings()
    {
        static_assert(
            !config.isEnableChannelSplit ||
                (C::pos == TPosition::GM && C::format == CubeFormat::NZ &&
                 std::is_same_v<Output, float>),
            "isEnableChannelSplit needs a float result in GM, as NZ; isEnableChannelSplit 要求结果为 GM 上 NZ 格式的 float");
        static_assert(
            !Policy::has_nine_buffers || config.doMultiDataLoad,
            "NBuffer33MatmulPolicy needs the MDL template; NBuffer33MatmulPolicy 只能用于 MDL 模板");
    }

    template <const MatmulConfig &config>
    static void check_settings(Site site)
    {
        constexpr bool is_usual = config.doNorm || config.doMultiDataLoad;
        constexpr bool is_outer = config.scheduleType == ScheduleType::OUTER_PRODUCT;
        NPU_DEMAND(MATMUL_NEWER_SETTINGS,
                   !(config.enableMixDualMaster || config.enableKdimReorderLoad ||
                     !config.isBiasBatch || is_outer || config.isPartialOutput ||
                     config.isEnableChannelSplit ||
                     (config.isA2B2Shared && NPUPOOL_AICORE == 200)));
        NPU_DEMAND(MATMUL_310P_SETTINGS, !config.enableL1CacheUB);
        NPU_DEMAND(MATMUL_950_SETTINGS, !config.enableL1BankConflictOptimise);
        NPU_DEMAND(MATMUL_DOUBLE_CACHE, !config.enableDoubleCache);
        NPU_DEMAND(MATMUL_TEMPLATE, (config.doMultiDataLoad ||
                                     !(config.doMTE2Preload || config.enableKdimReorderLoad)) &&
                                        (config.doNorm || !config.isNBatch) &&
                                        (is_usual || Policy::tiles == NPU_ALL_TILES));
        NPU_DEMAND(MATMUL_SHARED_TEMPLATE, !config.doIBShareNorm || matmul_is_served());
        NPU_DEMAND(MATMUL_CUBE_ONLY,
                   !((is_outer && A::layout == LayoutMode::NONE) || Policy::has_nine_buffers) ||
                       !matmul_is_served());
        NPU_DEMAND(MATMUL_GLOBAL_INPUTS,
                   has_global_inputs || !(Policy::has_nine_buffers || config.enableMixDualMaster));
        NPU_DEMAND(MATMUL_BIAS_BATCH,
                   config.isBiasBatch || config.batchMode != BatchMode::SINGLE_LARGE_THAN_L1);
        NPU_DEMAND(MATMUL_RESULT_TYPE, takes_result());
    }

    /* `given` is the tiling without the settings' constants, and may be null. */
    template <const MatmulConfig &config>
    static void check_tiling(Site site, const npu_matmul &state, const TCubeTiling *given)
    {
        const npu_cube_tiling &tiling = state.tiling;
        NPU_DEMAND(MATMUL_CONSTANT_TILES,
                   !given || given->baseM <= 0 ||
                       (given->baseM == tiling.baseM && given->baseN == tiling.baseN &&
                        given->baseK == tiling.baseK),
                   tiling.baseM, tiling.baseN, tiling.baseK);
        NPU_DEMAND(BATCH_TILING, given || A::layout == LayoutMode::NONE);
        if constexpr (config.doMultiDataLoad &&
                      (config.doMTE2Preload == 1 || config.doMTE2Preload == 2))
            NPU_DEMAND(MATMUL_PRELOAD,
                       tiling.singleCoreK / ::max(tiling.baseK, 1) <=
                           (config.doMTE2Preload == 1 ? tiling.stepKa : tiling.stepKb));
        if constexpr (config.isA2B2Shared)
            NPU_DEMAND(MATMUL_SHARED_L0, int64_t(::max(tiling.baseM, tiling.baseN)) * tiling.baseK *
                                                 bits_of<Input> / 8 <=
                                             SHARED_L0_BYTES);
        if constexpr (config.scheduleType == ScheduleType::OUTER_PRODUCT)
            NPU_DEMAND(MATMUL_OUTER_PRODUCT,
                       ((config.doNorm && A::layout == LayoutMode::NONE) ||
                        tiling.singleCoreK <= tiling.baseK) &&
                           (A::layout != LayoutMode::NONE ||
                            (config.iterateOrder == IterateOrder::ORDER_M ? tiling.stepN
                                                                          : tiling.stepM) > 1));
        if constexpr (Policy::has_nine_buffers)
            NPU_DEMAND(MATMUL_NINE_BUFFERS, tiling.stepM <= 3 && tiling.stepKa <= 3 &&
                                                tiling.stepKa == tiling.stepKb &&
                                                tiling.stepKa * tiling.baseK >= tiling.singleCoreK);
    }

    template <typename Tensor>
    static void check_bias(Site site, const Tensor &tensor, int32_t columns)
    {
        using Term = typename Bias::T;
        NPU_DEMAND(MATMUL_BIAS_TYPE,
                   (is_integer<Term> == is_integer<Input> &&
                    (NPUPOOL_AICORE == 310 || !std::is_same_v<Term, bfloat16_t>)));
        NPU_DEMAND(MATMUL_BIAS_SIZE,
                   tensor.place.memory == NPU_GLOBAL || int64_t(tensor.GetSize()) >= columns,
                   tensor.GetSize(), columns);
        NPU_DEMAND(MATMUL_BIAS_ALIGNMENT, tensor.place.memory != NPU_L1 || sizeof(Term) < 4 ||
                                              npu_local_offset(&tensor.place) % 64 == 0);
    }

    template <const MatmulConfig &config>
    static void check_product(Site site, const npu_matmul &state)
    {
        const npu_axes &single = state.single;
        if constexpr (config.doBasicBlock)
            NPU_DEMAND(MATMUL_BASIC_BLOCK,
                       single.m % ::max(state.tiling.baseM, 1) == 0 &&
                           single.n % ::max(state.tiling.baseN, 1) == 0,
                       single.m, single.n);
        if constexpr (!config.intrinsicsCheck)
            NPU_DEMAND(MATMUL_LONG_ROWS,
                       (A::format != CubeFormat::ND ||
                        (state.left.is_transposed ? single.m : single.k) <= LONGEST_ROW) &&
                           (B::format != CubeFormat::ND ||
                            (state.right.is_transposed ? single.k : single.n) <= LONGEST_ROW));
        if constexpr (sizeof(Output) == 1 || is_integer<Output> != is_integer<Input>)
            NPU_DEMAND(MATMUL_QUANTIZATION, state.scales || state.quantizations.address);
    }

    template <const MatmulConfig &config>
    static void check_batch(Site site, const npu_matmul &state, const npu_matmul_request &request)
    {
        constexpr bool is_normal = A::layout == LayoutMode::NORMAL;
        constexpr bool is_interleaved =
            A::layout == LayoutMode::BSNGD || A::layout == LayoutMode::SBNGD;
        constexpr bool has_shared_input = A::pos == TPosition::TSCM || B::pos == TPosition::TSCM;
        const bool is_local = request.output.tensor.memory == NPU_UB;
        NPU_DEMAND(BATCH_DECLARATION,
                   config.doNorm && A::layout == B::layout && bits_of<Input> != 4);
        NPU_DEMAND(BATCH_INTERLEAVED,
                   !is_interleaved ||
                       (A::format == CubeFormat::ND && B::format == CubeFormat::ND &&
                        C::format != CubeFormat::NZ && !request.output.is_sequential));
        NPU_DEMAND(BATCH_QUANTIZATION,
                   !state.scales && !state.quantizations.address && sizeof(Output) > 1);
        NPU_DEMAND(BATCH_ASYNCHRONOUS, !request.is_asynchronous || !is_local);
        NPU_DEMAND(BATCH_310P, is_normal && !has_shared_input);
        NPU_DEMAND(BATCH_950, A::pos != TPosition::VECOUT && B::pos != TPosition::VECOUT &&
                                  (is_normal || !has_shared_input) &&
                                  (!is_local || A::layout == LayoutMode::BSNGD));
        if constexpr (A::layout == LayoutMode::BSNGD)
            NPU_DEMAND(BATCH_HEADS, state.tiling.ALayoutInfoN * state.tiling.ALayoutInfoG %
                                                ::max(request.left_count, 1U) ==
                                            0 &&
                                        state.tiling.BLayoutInfoN * state.tiling.BLayoutInfoG %
                                                ::max(request.right_count, 1U) ==
                                            0);
        const int64_t bytes = (int64_t(request.left_count) * state.single.m +
                               int64_t(request.right_count) * state.single.n) *
                              state.single.k * bits_of<Input> / 8;
        NPU_DEMAND(BATCH_L1,
                   bytes <= L1_BYTES ||
                       (is_normal && config.batchMode != BatchMode::BATCH_LESS_THAN_L1),
                   bytes);
    }

private:
    static constexpr bool takes_result()
    {
        if (std::is_same_v<Output, bfloat16_t>)
            return NPUPOOL_AICORE != 200;
        if (sizeof(Output) == 1)
            return NPUPOOL_AICORE != 300;
        return AscendC::SupportType<Output, half, float, int32_t>();
    }
};

} // namespace npupool

#endif
