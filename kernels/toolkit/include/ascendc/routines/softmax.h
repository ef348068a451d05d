/* SoftMax and its kin, in the ND format. */
#ifndef ASCENDC_ROUTINES_SOFTMAX_H
#define ASCENDC_ROUTINES_SOFTMAX_H

#include "../../npupool/device.h"
#include "call.h"

namespace AscendC
{

struct SoftMaxShapeInfo {
    uint32_t srcM = 0, srcK = 0, oriSrcM = 0, oriSrcK = 0;
};

enum class SoftmaxMode {
    SOFTMAX_NORMAL,
    SOFTMAX_OUTPUT_WITHOUT_BRC
};

struct SoftmaxConfig {
    bool isCheckTiling = true;
    uint32_t oriSrcM = 0, oriSrcK = 0;
    SoftmaxMode mode = SoftmaxMode::SOFTMAX_NORMAL;
};

constexpr SoftmaxConfig SOFTMAX_DEFAULT_CFG = {};

constexpr SoftMaxTiling SoftMaxFlashV2TilingFunc(const SoftMaxShapeInfo &shape, uint32_t, uint32_t,
                                                 uint32_t, bool = false, bool = false, bool = false,
                                                 bool = false)
{
    return {shape.srcM, shape.srcK};
}

} // namespace AscendC

namespace npupool
{

/* The shape is the one given, else the tensor's own, else the tiling's. */
template <typename T, typename Tiling>
npu_rows softmax_rows(const AscendC::LocalTensor<T> &source, const Tiling &tiling,
                      const AscendC::SoftMaxShapeInfo &given, bool is_nz)
{
    if (is_nz)
        npu_report_unsupported("SoftMax in the NZ format");
    if (given.srcM > 0 && given.srcK > 0)
        return {given.srcM, given.oriSrcK > 0 ? given.oriSrcK : given.srcK, given.srcK};
    AscendC::ShapeInfo own = source.GetShapeInfo();
    if (own.shapeDim == 0 || own.originalShapeDim == 0 || AscendC::GetShapeSize(own) == 0)
        return declared_rows<T>(tiling.srcM, tiling.srcK);
    uint32_t stride = own.shape[own.shapeDim - 1];
    return {AscendC::GetShapeSize(own) / stride, own.originalShape[own.originalShapeDim - 1],
            stride};
}

} // namespace npupool

#define NPU_SOFTMAX_ROWS(is_nz) npupool::softmax_rows(src, tiling, shape, is_nz)
#define NPU_SOFTMAX(name, is_nz, ...)                                                              \
    NPU_REQUIRE_ROUTINE(name, T);                                                                  \
    const npu_softmax_call call = {NPU_ROUTINE_##name, NPU_SOFTMAX_ROWS(is_nz), &dst.place,        \
                                   &src.place, __VA_ARGS__};                                       \
    npu_softmax(site, options, &call)
#define NPU_FLASH(name, is_nz, ...)                                                                \
    options.in_basic_blocks = isBasicBlock;                                                        \
    NPU_SOFTMAX(name, is_nz, &sum.place, &max.place, isUpdate ? &inSum.place : nullptr,            \
                isUpdate ? &inMax.place : nullptr, &expMax.place, __VA_ARGS__)
#define NPU_GRADIENT(routine)                                                                      \
    NPU_REQUIRE_ROUTINE(SoftmaxGrad, T);                                                           \
    npu_softmax_gradient(site, options, routine, NPU_SOFTMAX_ROWS(isDataFormatNZ), &dst.place,     \
                         &grad.place, &src.place)

/* The statistics have the type S, which is T or float. */
#define NPU_SOFTMAX_OPTIONS                                                                        \
    bool isReuseSource = false, bool isBasicBlock = false, bool isDataFormatNZ = false,            \
         const SoftmaxConfig &config = SOFTMAX_DEFAULT_CFG, typename S
#define NPU_STATISTICS npupool::Local<S> sum, npupool::Local<S> max, npupool::Local<T> src
#define NPU_EARLIER npupool::Local<T> expMax, npupool::Local<S> inSum, npupool::Local<S> inMax
#define NPU_SOFTMAX_SHAPE const SoftMaxShapeInfo &shape = {}, NPU_SITE
#define NPU_SOFTMAX_TILING const SoftMaxTiling &tiling, NPU_SOFTMAX_SHAPE
#define NPU_PACKS_STATISTICS config.mode == SoftmaxMode::SOFTMAX_OUTPUT_WITHOUT_BRC

namespace AscendC
{

/* clang-format off */
NPU_BOTH_FORMS(SoftMax, (typename T, NPU_SOFTMAX_OPTIONS),
               (npupool::Local<T> dst, NPU_STATISTICS), (NPU_SOFTMAX_TILING),
               NPU_DEMAND(SOFTMAX_MODE, !(NPU_PACKS_STATISTICS));
               options.in_basic_blocks = isBasicBlock;
               NPU_SOFTMAX(SoftMax, isDataFormatNZ, &sum.place, &max.place))

NPU_BOTH_FORMS(SoftMax, (typename T, bool isReuseSource = false, bool isBasicBlock = false,
                         const SoftmaxConfig &config = SOFTMAX_DEFAULT_CFG),
               (NPU_DST_SRC), (NPU_SOFTMAX_TILING),
               NPU_DEMAND(SOFTMAX_MODE, !(NPU_PACKS_STATISTICS));
               options.in_basic_blocks = isBasicBlock;
               NPU_SOFTMAX(SoftMax, false, nullptr))

NPU_BOTH_FORMS(SimpleSoftMax, (typename T, NPU_SOFTMAX_OPTIONS),
               (npupool::Local<T> dst, NPU_STATISTICS), (NPU_SOFTMAX_TILING),
               options.in_basic_blocks = isBasicBlock;
               NPU_SOFTMAX(SimpleSoftMax, isDataFormatNZ, nullptr, nullptr, &sum.place, &max.place))

NPU_BOTH_FORMS(LogSoftMax,
               (typename T, bool isReuseSource = false, bool isDataFormatNZ = false, typename S),
               (npupool::Local<T> dst, NPU_STATISTICS),
               (const LogSoftMaxTiling &tiling, NPU_SOFTMAX_SHAPE),
               NPU_SOFTMAX(LogSoftMax, isDataFormatNZ, &sum.place, &max.place))

NPU_BOTH_FORMS(SoftmaxFlash,
               (typename T, bool isReuseSource = false, bool isBasicBlock = false, typename S),
               (npupool::Local<T> dst, NPU_STATISTICS, NPU_EARLIER),
               (const SoftMaxTiling &tiling, bool isUpdate = false, NPU_SOFTMAX_SHAPE),
               NPU_FLASH(SoftmaxFlash, false, false))

NPU_BOTH_FORMS(SoftmaxFlashV2, (typename T, bool isUpdate = false, NPU_SOFTMAX_OPTIONS),
               (npupool::Local<T> dst, NPU_STATISTICS, NPU_EARLIER), (NPU_SOFTMAX_TILING),
               NPU_DEMAND(FLASH_MODE, !(NPU_PACKS_STATISTICS));
               NPU_FLASH(SoftmaxFlashV2, isDataFormatNZ, NPU_PACKS_STATISTICS))

NPU_BOTH_FORMS(SoftmaxFlashV2, (typename T, bool isUpdate = false, NPU_SOFTMAX_OPTIONS),
               (npupool::Local<T> dst, npupool::Local<T> ownMax, NPU_STATISTICS, NPU_EARLIER),
               (NPU_SOFTMAX_TILING),
               NPU_DEMAND(FLASH_OWN_MAX, NPU_PACKS_STATISTICS);
               NPU_FLASH(SoftmaxFlashV2, isDataFormatNZ, NPU_PACKS_STATISTICS,
                         isUpdate ? &ownMax.place : nullptr))

NPU_BOTH_FORMS(SoftmaxGrad, (typename T, bool isReuseSource = false, bool isDataFormatNZ = false),
               (npupool::Local<T> dst, npupool::Local<T> grad, npupool::Local<T> src),
               (const SoftMaxTiling &tiling, bool isFront = false, NPU_SOFTMAX_SHAPE),
               NPU_GRADIENT(isFront ? NPU_ROUTINE_SoftmaxGradFront : NPU_ROUTINE_SoftmaxGrad))

NPU_BOTH_FORMS(SoftmaxGradFront,
               (typename T, bool isBasicBlock = false, bool isDataFormatNZ = false),
               (npupool::Local<T> dst, npupool::Local<T> grad, npupool::Local<T> src),
               (NPU_SOFTMAX_TILING),
               options.in_basic_blocks = isBasicBlock;
               NPU_GRADIENT(NPU_ROUTINE_SoftmaxGradFront))
/* clang-format on */

template <typename T, typename S, bool isDataFormatNZ = false, uint8_t stepSizeMode = 0>
bool AdjustSoftMaxRes(npupool::Local<T> dst, npupool::Local<S> max, uint32_t from, T to,
                      const SoftMaxShapeInfo &shape, NPU_SITE)
{
    NPU_REQUIRE_ROUTINE(AdjustSoftMaxRes, T);
    npu_softmax_call call = {NPU_ROUTINE_AdjustSoftMaxRes,
                             npupool::softmax_rows(dst, SoftMaxTiling(), shape, isDataFormatNZ),
                             &dst.place};
    call.max = &max.place;
    call.packs_statistics = stepSizeMode != 0;
    return npu_softmax_adjust(site, &call, from, static_cast<float>(to));
}

} // namespace AscendC

#endif
