/* LoadData in its forms, and the other calls that bring data to the cube unit. */
#ifndef ASCENDC_CUBE_LOAD_H
#define ASCENDC_CUBE_LOAD_H

#include "../npupool/call_rules.h"
#include "copy.h"

namespace AscendC
{

struct LoadData2DParams {
    constexpr LoadData2DParams() = default;
    constexpr LoadData2DParams(uint16_t start, uint8_t repeats, uint16_t stride, uint8_t id,
                               uint16_t gap, bool transposes, uint8_t descends)
        : startIndex(start), srcStride(stride), dstGap(gap), repeatTimes(repeats), sid(id),
          addrMode(descends), ifTranspose(transposes)
    {
    }

    uint16_t startIndex = 0, srcStride = 0, dstGap = 0;
    uint8_t repeatTimes = 0, sid = 0, addrMode = 0;
    bool ifTranspose = false;
};
using LoadData2dParams = LoadData2DParams;

struct LoadData2DParamsV2 {
    constexpr LoadData2DParamsV2() = default;
    constexpr LoadData2DParamsV2(uint32_t mStart, uint32_t kStart, uint16_t m, uint16_t k,
                                 int32_t source, uint16_t destination, bool transposes, uint8_t id)
        : mStartPosition(mStart), kStartPosition(kStart), srcStride(source), mStep(m), kStep(k),
          dstStride(destination), ifTranspose(transposes), sid(id)
    {
    }

    uint32_t mStartPosition = 0, kStartPosition = 0;
    int32_t srcStride = 0;
    uint16_t mStep = 0, kStep = 0, dstStride = 0;
    bool ifTranspose = false;
    uint8_t sid = 0;
};

struct LoadData2dTransposeParams {
    constexpr LoadData2dTransposeParams() = default;
    constexpr LoadData2dTransposeParams(uint16_t start, uint8_t repeats, uint16_t stride,
                                        uint16_t gap, uint16_t fractalGap, uint8_t descends = 0)
        : startIndex(start), srcStride(stride), dstGap(gap), dstFracGap(fractalGap),
          repeatTimes(repeats), addrMode(descends)
    {
    }

    uint16_t startIndex = 0, srcStride = 0, dstGap = 0, dstFracGap = 0;
    uint8_t repeatTimes = 0, addrMode = 0;
};

template <typename T, typename Offset>
void LoadData(const LocalTensor<T> &dst, const npupool::Tensor<T, Offset> &src,
              const LoadData2DParams &params, NPU_SITE)
{
    NPU_REQUIRE_TYPE(LoadData, T);
    const npu_fractal_run run = {params.repeatTimes, params.startIndex,
                                 params.addrMode ? -params.srcStride : params.srcStride, 0,
                                 params.dstGap + 1};
    npu_load_fractals(site, &dst.place, &src.place, run, params.ifTranspose);
}

template <typename T, typename Offset>
void LoadData(const LocalTensor<T> &dst, const npupool::Tensor<T, Offset> &src,
              const LoadData2DParamsV2 &params, NPU_SITE)
{
    NPU_REQUIRE_TYPE(LoadData, T);
    const npu_fractal_window window = {
        params.mStartPosition, params.kStartPosition, params.mStep,      params.kStep,
        params.srcStride,      params.dstStride,      params.ifTranspose};
    npu_load_window(site, &dst.place, &src.place, &window);
}

/* The start and the source's stride count squares. */
template <typename T>
void LoadDataWithTranspose(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                           const LoadData2dTransposeParams &params, NPU_SITE)
{
    NPU_REQUIRE_TYPE(LoadDataWithTranspose, T);
    constexpr int square = npupool::bits_of<T> == 4 ? 4 : sizeof(T) == 2 ? 1 : 2;
    const npu_fractal_run run = {params.repeatTimes, params.startIndex * square,
                                 params.srcStride * (params.addrMode ? -square : square), 0,
                                 params.dstGap + 1};
    npu_load_squares(site, &dst.place, &src.place, run, params.dstFracGap);
}

constexpr int PAD_SIZE = 4;

struct IsResetLoad3dConfig {
    bool isSetFMatrix = true, isSetPadding = true;
};
inline constexpr IsResetLoad3dConfig IS_RESER_LOAD3D_DEFAULT_CONFIG;

enum class FmatrixMode : uint8_t {
    FMATRIX_LEFT,
    FMATRIX_RIGHT
};

template <typename T>
struct LoadData3DParamsV2 {
    uint8_t padList[PAD_SIZE] = {};
    uint16_t l1H = 0, l1W = 0, channelSize = 0;
    uint16_t kExtension = 0, mExtension = 0, kStartPt = 0, mStartPt = 0;
    uint8_t strideW = 1, strideH = 1, filterW = 1, filterH = 1, dilationFilterW = 1,
            dilationFilterH = 1;
    bool enTranspose = false, enSmallK = false;
    T padValue = {};
    bool filterSizeW = false, filterSizeH = false, fMatrixCtrl = false;
};

struct LoadData3DParamsV2Pro {
    uint16_t channelSize = 0;
    bool enTranspose = false, enSmallK = false, filterSizeW = false, filterSizeH = false,
         fMatrixCtrl = false;
    uint64_t extConfig = 0, filterConfig = 0x10101010101;
};

struct LoadDataRepeatParam {
    uint16_t repeatStride = 0;
    uint8_t repeatTime = 1, repeatMode = 0;
    uint16_t dstStride = 0;
};

inline void SetFmatrix(uint16_t height, uint16_t width, const uint8_t pads[PAD_SIZE],
                       FmatrixMode side, NPU_SITE)
{
    NPU_DEMAND(FMATRIX_SIZE, height >= 1 && height <= INT16_MAX && width >= 1 && width <= INT16_MAX,
               height, width);
    NPU_DEMAND(FMATRIX_SIDE, side == FmatrixMode::FMATRIX_LEFT);
    npu_cube_registers()->images[side != FmatrixMode::FMATRIX_LEFT] = {
        height, width, {pads[0], pads[1], pads[2], pads[3]}};
}

template <typename T>
void SetLoadDataPaddingValue(T value)
{
    __builtin_memcpy(&npu_cube_registers()->image_pad_value, &value, sizeof value);
}

inline void SetLoadDataBoundary(uint32_t bytes)
{
    npu_cube_registers()->image_boundary_bytes = bytes;
}

inline void SetLoadDataRepeat(const LoadDataRepeatParam &params, NPU_SITE)
{
    NPU_DEMAND(IMAGE_REPEAT_MODE, params.repeatMode <= 1, params.repeatMode);
    auto *settings = npu_cube_registers();
    settings->has_image_repeat_stride = params.dstStride > 0;
    settings->image_repeats = params.repeatTime;
    settings->image_repeat_stride = params.repeatStride;
    settings->image_repeats_across = params.repeatMode;
}

template <typename T, const IsResetLoad3dConfig &config = IS_RESER_LOAD3D_DEFAULT_CONFIG>
void LoadData(const LocalTensor<T> &dst, const LocalTensor<T> &src,
              const LoadData3DParamsV2<T> &params, NPU_SITE)
{
    NPU_REQUIRE_TYPE(Load3D, T);
    npu_image &image = npu_cube_registers()->images[params.fMatrixCtrl ? 1 : 0];
    const uint8_t *pads = params.padList;
    if constexpr (config.isSetFMatrix)
        image = {params.l1H, params.l1W, {pads[0], pads[1], pads[2], pads[3]}};
    NPU_DEMAND(IMAGE_UNSET, config.isSetFMatrix || image.height > 0);
    NPU_DEMAND(IMAGE_SIDE, !params.fMatrixCtrl);
    NPU_DEMAND(IMAGE_REPEAT_STRIDE, npu_cube_registers()->has_image_repeat_stride);
    if constexpr (config.isSetPadding)
        SetLoadDataPaddingValue(params.padValue);
    const npu_image_call call = {
        image,
        params.channelSize,
        {params.filterW + 256U * params.filterSizeW, params.strideW, params.dilationFilterW},
        {params.filterH + 256U * params.filterSizeH, params.strideH, params.dilationFilterH},
        params.mStartPt,
        params.kStartPt,
        params.mExtension,
        params.kExtension,
        params.enTranspose,
        npu_cube_registers()->image_pad_value};
    npu_load_image(site, &dst.place, &src.place, &call);
}

template <typename T>
void LoadData(const LocalTensor<T> &dst, const LocalTensor<T> &src,
              const LoadData3DParamsV2Pro &packed, NPU_SITE)
{
    static constexpr IsResetLoad3dConfig keep_settings = {false, false};
    LoadData3DParamsV2<T> params;
    /* The packed fields lie in the order of the plain ones. */
    __builtin_memcpy(&params.kExtension, &packed.extConfig, 4 * sizeof params.kExtension);
    __builtin_memcpy(&params.strideW, &packed.filterConfig, 6 * sizeof params.strideW);
    params.channelSize = packed.channelSize;
    params.enTranspose = packed.enTranspose;
    params.filterSizeW = packed.filterSizeW;
    params.filterSizeH = packed.filterSizeH;
    params.fMatrixCtrl = packed.fMatrixCtrl;
    LoadData<T, keep_settings>(dst, src, params, site);
}

template <typename T>
struct InitConstValueParams {
    InitConstValueParams() = default;
    InitConstValueParams(uint16_t repeats, uint16_t blocks, uint16_t gap, T value)
        : repeatTimes(repeats), blockNum(blocks), dstGap(gap), initValue(value)
    {
    }

    uint16_t repeatTimes = 0, blockNum = 0, dstGap = 0;
    T initValue = {};
};

template <typename T>
void InitConstValue(const LocalTensor<T> &dst, const InitConstValueParams<T> &params, NPU_SITE)
{
    NPU_REQUIRE_TYPE(InitConstValue, T);
    const npu_copy_shape shape = {params.repeatTimes, params.blockNum, 0, params.dstGap};
    npu_fill_cube_memory(site, &dst.place, &shape, &params.initValue);
}

template <typename T>
void Fill(const LocalTensor<T> &dst, const InitConstValueParams<T> &params, NPU_SITE)
{
    InitConstValue(dst, params, site);
}

} // namespace AscendC

#endif
