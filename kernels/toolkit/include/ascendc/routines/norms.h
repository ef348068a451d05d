/* The normalisations. */
#ifndef ASCENDC_ROUTINES_NORMS_H
#define ASCENDC_ROUTINES_NORMS_H

#include "call.h"

#define NPU_NORM_CALL(name, ...)                                                                   \
    NPU_REQUIRE_ROUTINE(name, T);                                                                  \
    npu_norm_call call = {NPU_ROUTINE_##name, __VA_ARGS__}
#define NPU_NORMALIZE(name, in_place, rows, ...)                                                   \
    NPU_NORM_CALL(name, rows, static_cast<float>(epsilon), &dst.place, &src.place, __VA_ARGS__);   \
    call.may_work_in_place = in_place;                                                             \
    npu_normalize(site, options, &call)

#define NPU_NORM_RESULTS(S)                                                                        \
    npupool::Local<T> dst, npupool::Local<S> mean, npupool::Local<S> spread, npupool::Local<T> src
#define NPU_NORM_TENSORS NPU_NORM_RESULTS(T), npupool::Local<T> gamma, npupool::Local<T> beta
#define NPU_NORM_PLACES &gamma.place, &beta.place, &mean.place, &spread.place

namespace npupool
{

template <typename T, typename Tiling>
npu_rows batch_rows(const Tiling &tiling)
{
    npu_rows rows = declared_rows<T>(tiling.bLength * tiling.sLength, tiling.hLength);
    rows.length = tiling.originalHLength ? tiling.originalHLength : tiling.hLength;
    return rows;
}

} // namespace npupool

namespace AscendC
{

struct LayerNormConfig {
    bool isNoBeta = false, isNoGamma = false, isOnlyOutput = false, isOutputRstd = true;
};

constexpr LayerNormConfig LNCFG_NORM = {};

struct LayerNormPara {
    uint32_t aLength, rLength, rLengthWithPadding;
};

struct NormalizeConfig {
    ReducePattern reducePattern = ReducePattern::AR;
    int32_t aLength = -1;
    bool isNoBeta = false, isNoGamma = false, isOnlyOutput = false;
};

constexpr NormalizeConfig NLCFG_NORM = {};

struct NormalizePara {
    uint32_t aLength, rLength, rLengthWithPadding;
};

struct LayerNormGradShapeInfo {
    DataFormat dataFormat = DataFormat::ND;
};

struct WelfordUpdateConfig {
    bool isInplace = false;
};

struct WelfordFinalizeConfig {
    bool isCorrection = false;
};

constexpr WelfordUpdateConfig WFUPDATE_DEFAULT_CFG = {};
constexpr WelfordFinalizeConfig WFFINALIZE_DEFAULT_CFG = {};

struct WelfordUpdateParam {
    uint32_t rnLength, abLength, abComputeLength;
    float nRec;
};

struct WelfordFinalizePara {
    uint32_t rnLength, abLength, headCount, headCountLength, tailCount, tailCountLength;
    float abRec, rRec, rRecWithCorrection;
};

#define NPU_WELFORD_TENSORS                                                                        \
    npupool::Local<float> mean, npupool::Local<float> squares, npupool::Local<float> inMean,       \
        npupool::Local<float> inSquares
#define NPU_WELFORD_CALL(lanes)                                                                    \
    const npu_welford_call call = {&mean.place, &squares.place, &inMean.place, &inSquares.place,   \
                                   lanes}

/* With no tail, every lane has had rnLength samples. */
#define NPU_WELFORD_FINALIZE(parameters, counted)                                                  \
    NPU_BOTH_FORMS(WelfordFinalize,                                                                \
                   (bool isReuseSource = false,                                                    \
                    const WelfordFinalizeConfig &config = WFFINALIZE_DEFAULT_CFG),                 \
                   parameters, (WelfordFinalizePara & shape, NPU_SITE),                            \
                   NPU_DEMAND(WELFORD_LANES,                                                       \
                              shape.abLength % 8 == 0 &&                                           \
                                  shape.headCountLength + shape.tailCountLength == shape.abLength, \
                              shape.abLength);                                                     \
                   NPU_DEMAND(WELFORD_TAIL, shape.tailCount > 0 || shape.tailCountLength == 0);    \
                   NPU_WELFORD_CALL(shape.abLength);                                               \
                   const npu_welford_counts lanes =                                                \
                       {counted, shape.abLength - shape.tailCountLength,                           \
                        shape.tailCountLength > 0 ? shape.headCount : shape.rnLength,              \
                        shape.tailCount, shape.rRec,                                               \
                        config.isCorrection ? shape.rRecWithCorrection : shape.rRec};              \
                   npu_welford_finish(site, options, &call, &lanes))

/* clang-format off */
NPU_BOTH_FORMS(LayerNorm, (typename T, bool isReuseSource = false),
               (NPU_NORM_TENSORS), (T epsilon, LayerNormTiling &tiling, NPU_SITE),
               options.reuses_source = isReuseSource;
               NPU_NORMALIZE(LayerNorm, true, npupool::batch_rows<T>(tiling), NPU_NORM_PLACES))

NPU_BOTH_FORMS(LayerNorm, (typename U, typename T, bool isReuseSource = false,
                           const LayerNormConfig &config = LNCFG_NORM),
               (NPU_NORM_RESULTS(float), npupool::Local<U> gamma, npupool::Local<U> beta,
                float epsilon),
               (const LayerNormPara &shape, const LayerNormSeparateTiling &, NPU_SITE),
               const npu_rows rows = {shape.aLength, shape.rLength, shape.rLengthWithPadding};
               NPU_DEMAND(LAYER_NORM_CONFIG, !config.isOnlyOutput);
               NPU_NORMALIZE(LayerNorm, false, rows,
                             config.isNoGamma ? nullptr : &gamma.place,
                             config.isNoBeta ? nullptr : &beta.place, &mean.place,
                             config.isOutputRstd ? nullptr : &spread.place,
                             config.isOutputRstd ? &spread.place : nullptr))

NPU_BOTH_FORMS(RmsNorm, (typename T, bool isBasicBlock = false),
               (NPU_DST_SRC, npupool::Local<T> gamma),
               (T epsilon, const RmsNormTiling &tiling, NPU_SITE),
               options.in_basic_blocks = isBasicBlock;
               NPU_NORMALIZE(RmsNorm, true, npupool::batch_rows<T>(tiling), &gamma.place))

/* The reference calls the third result rstd, but its recorded outputs are variances. */
NPU_BOTH_FORMS(DeepNorm, (NPU_REUSING, bool isBasicBlock = false),
               (NPU_NORM_RESULTS(T), npupool::Local<T> sublayer, npupool::Local<T> beta,
                npupool::Local<T> gamma),
               (T alpha, T epsilon, DeepNormTiling &tiling, NPU_SITE),
               options.reuses_source = isReuseSource;
               options.in_basic_blocks = isBasicBlock;
               NPU_NORMALIZE(DeepNorm, isReuseSource, npupool::batch_rows<T>(tiling),
                             NPU_NORM_PLACES, nullptr, &sublayer.place, static_cast<float>(alpha)))

NPU_BOTH_FORMS(BatchNorm, (NPU_REUSING, bool isBasicBlock = false),
               (NPU_NORM_TENSORS), (T epsilon, BatchNormTiling &tiling, NPU_SITE),
               options.in_basic_blocks = isBasicBlock;
               NPU_NORMALIZE(BatchNorm, true,
                             npupool::declared_rows<T>(tiling.originalBLength, tiling.meanVarSize),
                             NPU_NORM_PLACES))

NPU_BOTH_FORMS(GroupNorm, (NPU_REUSING),
               (NPU_NORM_TENSORS), (T epsilon, GroupNormTiling &tiling, NPU_SITE),
               uint32_t channels = tiling.g && tiling.c % tiling.g == 0 ? tiling.c / tiling.g : 0;
               options.reuses_source = isReuseSource;
               NPU_NORMALIZE(GroupNorm, true,
                             npupool::padded_rows<T>(tiling.n * tiling.g, channels * tiling.hw),
                             NPU_NORM_PLACES, nullptr, nullptr, 0, tiling.g, channels))

NPU_BOTH_FORMS(Normalize, (typename U, typename T, bool isReuseSource = false,
                           const NormalizeConfig &config = NLCFG_NORM),
               (npupool::Local<T> dst, npupool::Local<float> rstd, npupool::Local<float> mean,
                npupool::Local<float> variance, npupool::Local<T> src, npupool::Local<U> gamma,
                npupool::Local<U> beta),
               (float epsilon, const NormalizePara &shape, NPU_SITE),
               const npu_rows rows = {shape.aLength, shape.rLength, shape.rLengthWithPadding};
               NPU_DEMAND(NORMALIZE_CONFIG,
                          config.reducePattern == ReducePattern::AR && !config.isOnlyOutput);
               NPU_NORMALIZE(Normalize, false, rows,
                             config.isNoGamma ? nullptr : &gamma.place,
                             config.isNoBeta ? nullptr : &beta.place,
                             &mean.place, &variance.place, &rstd.place))

NPU_BOTH_FORMS_NAMED(LayerNormGrad, (NPU_REUSING),
               (npupool::Local<T> dst, npupool::Local<T> standardized, npupool::Local<T> gradient,
                npupool::Local<T> src, npupool::Local<T> variance, npupool::Local<T> mean,
                npupool::Local<T> gamma),
               (T epsilon, LayerNormGradTiling &tiling,
                const LayerNormGradShapeInfo &shape = {}, NPU_SITE),
               NPU_DEMAND(NORM_GRADIENT_FORMAT, shape.dataFormat == DataFormat::ND);
               NPU_NORM_CALL(LayerNormGrad, npupool::batch_rows<T>(tiling),
                             static_cast<float>(epsilon), &dst.place, &src.place, &gamma.place,
                             nullptr, &mean.place, &variance.place);
               options.reuses_source = isReuseSource;
               npu_norm_gradient(site, options, &call, &gradient.place, &standardized.place))

NPU_BOTH_FORMS(LayerNormGradBeta, (NPU_REUSING),
               (npupool::Local<T> gamma, npupool::Local<T> beta, npupool::Local<T> standardized,
                npupool::Local<T> gradient),
               (const LayerNormGradBetaTiling &tiling, NPU_SITE),
               NPU_NORM_CALL(LayerNormGradBeta, npupool::batch_rows<T>(tiling), 0,
                             nullptr, &standardized.place, &gamma.place, &beta.place);
               options.reuses_source = isReuseSource;
               npu_norm_weight_gradients(site, options, &call, &gradient.place))

NPU_BOTH_FORMS(WelfordUpdate, (typename T, typename U = float, bool isReuseSource = false,
                               const WelfordUpdateConfig &config = WFUPDATE_DEFAULT_CFG),
               (NPU_WELFORD_TENSORS, npupool::Local<T> src),
               (const WelfordUpdateParam &shape, NPU_SITE),
               NPU_REQUIRE_ROUTINE(WelfordUpdate, T);
               NPU_WELFORD_CALL(config.isInplace ? shape.abLength : shape.abComputeLength);
               NPU_DEMAND(WELFORD_UPDATE,
                          shape.rnLength == 1 && shape.abLength * sizeof(T) % ONE_BLK_SIZE == 0 &&
                              shape.abComputeLength > 0,
                          shape.abLength, shape.abComputeLength);
               options.reuses_source = config.isInplace;
               npu_welford_update(site, options, &call, &src.place, shape.abComputeLength, shape.nRec))

NPU_WELFORD_FINALIZE((NPU_WELFORD_TENSORS), nullptr)
NPU_WELFORD_FINALIZE((NPU_WELFORD_TENSORS, npupool::Local<int32_t> counts), &counts.place)
/* clang-format on */

} // namespace AscendC

#endif
