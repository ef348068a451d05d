/* The normalisations. */
#ifndef ASCENDC_ROUTINES_NORMS_H
#define ASCENDC_ROUTINES_NORMS_H

#include "call.h"

#define NPU_NORMALIZE(name, rows, ...)                                                             \
    NPU_REQUIRE_ROUTINE(name, T);                                                                  \
    const npu_norm_call call = {NPU_ROUTINE_##name, rows,       static_cast<float>(epsilon),       \
                                &dst.place,         &src.place, __VA_ARGS__};                      \
    npu_normalize(site, &call)

#define NPU_NORM_RESULTS(S)                                                                        \
    npupool::Local<T> dst, npupool::Local<S> mean, npupool::Local<S> spread, npupool::Local<T> src
#define NPU_NORM_TENSORS NPU_NORM_RESULTS(T), npupool::Local<T> gamma, npupool::Local<T> beta
#define NPU_NORM_PLACES &gamma.place, &beta.place, &mean.place, &spread.place

namespace npupool
{

template <typename T, typename Tiling>
npu_rows batch_rows(const Tiling &tiling, uint32_t length)
{
    npu_rows rows = padded_rows<T>(tiling.bLength * tiling.sLength, tiling.hLength);
    rows.length = length;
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

/* clang-format off */
NPU_BOTH_FORMS(LayerNorm, (typename T, bool isReuseSource = false),
               (NPU_NORM_TENSORS), (T epsilon, const LayerNormTiling &tiling, NPU_SITE),
               NPU_NORMALIZE(LayerNorm, npupool::batch_rows<T>(tiling, tiling.hLength),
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
               NPU_NORMALIZE(RmsNorm, npupool::batch_rows<T>(tiling, tiling.originalHLength),
                             &gamma.place))

/* The reference calls the third result rstd, but its recorded outputs are variances. */
NPU_BOTH_FORMS(DeepNorm, (NPU_ANY_OPTIONS),
               (NPU_NORM_RESULTS(T), npupool::Local<T> sublayer, npupool::Local<T> beta,
                npupool::Local<T> gamma),
               (T alpha, T epsilon, const DeepNormTiling &tiling, NPU_SITE),
               NPU_NORMALIZE(DeepNorm, npupool::batch_rows<T>(tiling, tiling.originalHLength),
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
/* clang-format on */

} // namespace AscendC

#endif
