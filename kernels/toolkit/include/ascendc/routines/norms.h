/* The normalisations. */
#ifndef ASCENDC_ROUTINES_NORMS_H
#define ASCENDC_ROUTINES_NORMS_H

#include "call.h"

#define NPU_NORM_CALL(name, ...)                                                                   \
    NPU_REQUIRE_ROUTINE(name, T);                                                                  \
    const npu_norm_call call = {NPU_ROUTINE_##name, __VA_ARGS__}
#define NPU_NORMALIZE(name, rows, ...)                                                             \
    NPU_NORM_CALL(name, rows, static_cast<float>(epsilon), &dst.place, &src.place, __VA_ARGS__);   \
    npu_normalize(site, &call)

#define NPU_NORM_RESULTS(S)                                                                        \
    npupool::Local<T> dst, npupool::Local<S> mean, npupool::Local<S> spread, npupool::Local<T> src
#define NPU_NORM_TENSORS NPU_NORM_RESULTS(T), npupool::Local<T> gamma, npupool::Local<T> beta
#define NPU_NORM_PLACES &gamma.place, &beta.place, &mean.place, &spread.place

namespace npupool
{

template <typename T, typename Tiling>
npu_rows batch_rows(const Tiling &tiling)
{
    npu_rows rows = padded_rows<T>(tiling.bLength * tiling.sLength, tiling.hLength);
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
                   parameters, (const WelfordFinalizePara &shape, NPU_SITE),                       \
                   NPU_WELFORD_CALL(shape.abLength);                                               \
                   const npu_welford_counts lanes =                                                \
                       {counted, shape.abLength - shape.tailCountLength,                           \
                        shape.tailCountLength > 0 ? shape.headCount : shape.rnLength,              \
                        shape.tailCount, shape.rRec,                                               \
                        config.isCorrection ? shape.rRecWithCorrection : shape.rRec};              \
                   npu_welford_finish(site, &call, &lanes))

/* clang-format off */
NPU_BOTH_FORMS(LayerNorm, (typename T, bool isReuseSource = false),
               (NPU_NORM_TENSORS), (T epsilon, const LayerNormTiling &tiling, NPU_SITE),
               NPU_NORMALIZE(LayerNorm, npupool::batch_rows<T>(tiling),
                             NPU_NORM_PLACES))

NPU_BOTH_FORMS(LayerNorm, (typename U, typename T, bool isReuseSource = false,
                           const LayerNormConfig &config = LNCFG_NORM),
               (NPU_NORM_RESULTS(float), npupool::Local<U> gamma, npupool::Local<U> beta,
                float epsilon),
               (const LayerNormPara &shape, const LayerNormSeparateTiling &, NPU_SITE),
               const npu_rows rows = {shape.aLength, shape.rLength, shape.rLengthWithPadding};
               NPU_NORMALIZE(LayerNorm, rows,
                             config.isNoGamma ? nullptr : &gamma.place,
                             config.isNoBeta ? nullptr : &beta.place, &mean.place,
                             config.isOutputRstd ? nullptr : &spread.place,
                             config.isOutputRstd ? &spread.place : nullptr))

NPU_BOTH_FORMS(RmsNorm, (NPU_ANY_OPTIONS),
               (NPU_DST_SRC, npupool::Local<T> gamma),
               (T epsilon, const RmsNormTiling &tiling, NPU_SITE),
               NPU_NORMALIZE(RmsNorm, npupool::batch_rows<T>(tiling),
                             &gamma.place))

/* The reference calls the third result rstd, but its recorded outputs are variances. */
NPU_BOTH_FORMS(DeepNorm, (NPU_ANY_OPTIONS),
               (NPU_NORM_RESULTS(T), npupool::Local<T> sublayer, npupool::Local<T> beta,
                npupool::Local<T> gamma),
               (T alpha, T epsilon, const DeepNormTiling &tiling, NPU_SITE),
               NPU_NORMALIZE(DeepNorm, npupool::batch_rows<T>(tiling),
                             NPU_NORM_PLACES, nullptr, &sublayer.place, static_cast<float>(alpha)))

NPU_BOTH_FORMS(BatchNorm, (NPU_ANY_OPTIONS),
               (NPU_NORM_TENSORS), (T epsilon, const BatchNormTiling &tiling, NPU_SITE),
               NPU_NORMALIZE(BatchNorm,
                             npupool::padded_rows<T>(tiling.originalBLength, tiling.meanVarSize),
                             NPU_NORM_PLACES))

NPU_BOTH_FORMS(GroupNorm, (NPU_ANY_OPTIONS),
               (NPU_NORM_TENSORS), (T epsilon, const GroupNormTiling &tiling, NPU_SITE),
               uint32_t channels = tiling.c / tiling.g;
               NPU_NORMALIZE(GroupNorm,
                             npupool::padded_rows<T>(tiling.n * tiling.g, channels * tiling.hw),
                             NPU_NORM_PLACES, nullptr, nullptr, 0, tiling.g, channels))

NPU_BOTH_FORMS(Normalize, (typename U, typename T, bool isReuseSource = false,
                           const NormalizeConfig &config = NLCFG_NORM),
               (npupool::Local<T> dst, npupool::Local<float> rstd, npupool::Local<float> mean,
                npupool::Local<float> variance, npupool::Local<T> src, npupool::Local<U> gamma,
                npupool::Local<U> beta),
               (float epsilon, const NormalizePara &shape, NPU_SITE),
               const npu_rows rows = {shape.aLength, shape.rLength, shape.rLengthWithPadding};
               NPU_NORMALIZE(Normalize, rows,
                             config.isNoGamma ? nullptr : &gamma.place,
                             config.isNoBeta ? nullptr : &beta.place,
                             &mean.place, &variance.place, &rstd.place))

NPU_BOTH_FORMS(LayerNormGrad, (NPU_ANY_OPTIONS),
               (npupool::Local<T> dst, npupool::Local<T> standardized, npupool::Local<T> gradient,
                npupool::Local<T> src, npupool::Local<T> variance, npupool::Local<T> mean,
                npupool::Local<T> gamma),
               (T epsilon, const LayerNormGradTiling &tiling, const LayerNormGradShapeInfo & = {},
                NPU_SITE),
               NPU_NORM_CALL(LayerNormGrad, npupool::batch_rows<T>(tiling),
                             static_cast<float>(epsilon), &dst.place, &src.place, &gamma.place,
                             nullptr, &mean.place, &variance.place);
               npu_norm_gradient(site, &call, &gradient.place, &standardized.place))

NPU_BOTH_FORMS(LayerNormGradBeta, (NPU_ANY_OPTIONS),
               (npupool::Local<T> gamma, npupool::Local<T> beta, npupool::Local<T> standardized,
                npupool::Local<T> gradient),
               (const LayerNormGradBetaTiling &tiling, NPU_SITE),
               NPU_NORM_CALL(LayerNormGradBeta, npupool::batch_rows<T>(tiling), 0,
                             nullptr, &standardized.place, &gamma.place, &beta.place);
               npu_norm_weight_gradients(site, &call, &gradient.place))

NPU_BOTH_FORMS(WelfordUpdate, (typename T, typename U = float, bool isReuseSource = false,
                               const WelfordUpdateConfig &config = WFUPDATE_DEFAULT_CFG),
               (NPU_WELFORD_TENSORS, npupool::Local<T> src),
               (const WelfordUpdateParam &shape, NPU_SITE),
               NPU_REQUIRE_ROUTINE(WelfordUpdate, T);
               NPU_WELFORD_CALL(config.isInplace ? shape.abLength : shape.abComputeLength);
               npu_welford_update(site, &call, &src.place, shape.abComputeLength, shape.nRec))

NPU_WELFORD_FINALIZE((NPU_WELFORD_TENSORS), nullptr)
NPU_WELFORD_FINALIZE((NPU_WELFORD_TENSORS, npupool::Local<int32_t> counts), &counts.place)
/* clang-format on */

} // namespace AscendC

#endif
