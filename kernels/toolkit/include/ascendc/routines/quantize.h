/* AscendQuant and AscendAntiQuant, for a whole tensor or by channel. */
#ifndef ASCENDC_ROUTINES_QUANTIZE_H
#define ASCENDC_ROUTINES_QUANTIZE_H

#include "call.h"

namespace AscendC
{

struct AscendQuantConfig {
    uint32_t calcCount, offsetCount, scaleCount, workLocalSize;
};

inline constexpr AscendQuantConfig ASCEND_QUANT_DEFAULT_CFG = {0, 0, 0, 0};

struct AntiQuantShapeInfo {
    uint32_t offsetHeight = 0, offsetWidth = 0, scaleHeight = 0, scaleWidth = 0;
};

} // namespace AscendC

namespace npupool
{

/* A count that the configuration fixes wins over the call's. */
template <const AscendC::AscendQuantConfig &config, typename T>
void quantize(Site site, const npu_routine_options &options, Local<int8_t> dst, Local<T> src,
              npu_source scales, npu_source offsets, uint32_t channels, uint32_t count)
{
    NPU_REQUIRE_ROUTINE(AscendQuant, T);
    count = config.calcCount ? config.calcCount : count;
    channels = !scales.tensor ? count : config.scaleCount ? config.scaleCount : channels;
    NPU_DEMAND(QUANTIZE_CHANNELS, channels == 0 || count % channels == 0, count, channels);
    NPU_DEMAND(QUANTIZE_CONFIG, config.workLocalSize <= options.room_bytes || !options.room);
    const uint32_t rows = channels ? count / channels : 0;
    const npu_channel_scaling scaling = {scales, offsets, rows, channels, rows};
    npu_quantize(site, options, &dst.place, &src.place, &scaling);
}

template <bool is_transposed, typename T, typename U, typename Scale>
void restore(Site site, const npu_routine_options &options, Local<T> dst, Local<U> src,
             const Scale &scales, npu_source offsets, uint32_t rows, uint32_t groups)
{
    NPU_REQUIRE_ROUTINE(AscendAntiQuant, U);
    npu_channel_scaling scaling = {source(scales), offsets, 1, src.GetSize(), 1, is_transposed};
    if constexpr (!std::is_same_v<Scale, T>) {
        scaling.rows = rows;
        scaling.channels = rows ? src.GetSize() / rows : 0;
        groups = groups ? groups : scales.GetSize() / ::max(scaling.channels, 1U);
        scaling.rows_per_group = ::max(rows / ::max(groups, 1U), 1U);
    }
    npu_restore_quantized(site, options, &dst.place, &src.place, &scaling);
}

} // namespace npupool

namespace AscendC
{

/* clang-format off */
#define NPU_QUANTIZE(parameters, channels, offsetCount, count)                                     \
    NPU_BOTH_FORMS(AscendQuant, (typename T, bool isReuseSource = false,                           \
                                 const AscendQuantConfig &config = ASCEND_QUANT_DEFAULT_CFG),      \
                   (npupool::Local<int8_t> dst, npupool::Local<T> src),                            \
                   (NPU_LIST parameters, NPU_SITE),                                                \
                   NPU_DEMAND(QUANTIZE_OFFSETS, offsetCount == channels);                          \
                   npupool::quantize<config>(site, options, dst, src, npupool::source(scale),      \
                                             npupool::source(offset), channels, count))

NPU_QUANTIZE((float scale, float offset, uint32_t count), count, count, count)
NPU_QUANTIZE((float scale, float offset), 0, 0, src.GetSize())
NPU_QUANTIZE((npupool::Local<T> scale, T offset, uint32_t channels, uint32_t count),
             channels, channels, count)
NPU_QUANTIZE((npupool::Local<T> scale, T offset), scale.GetSize(), scale.GetSize(), src.GetSize())
NPU_QUANTIZE((npupool::Local<T> scale, npupool::Local<T> offset, uint32_t channels,
              uint32_t offsets, uint32_t count), channels, offsets, count)
NPU_QUANTIZE((npupool::Local<T> scale, npupool::Local<T> offset),
             scale.GetSize(), offset.GetSize(), src.GetSize())

#define NPU_RESTORE(parameters, offsets)                                                           \
    NPU_BOTH_FORMS(AscendAntiQuant, (typename U, typename T, bool isTranspose),                    \
                   (npupool::Local<T> dst, npupool::Local<U> src, NPU_LIST parameters),            \
                   (uint32_t k, const AntiQuantShapeInfo &shape = {}, NPU_SITE),                   \
                   npupool::restore<isTranspose>(site, options, dst, src, scale,                  \
                                                 npupool::source(offsets), k, shape.scaleHeight))

NPU_RESTORE((npupool::Local<T> offset, npupool::Local<T> scale), offset)
NPU_RESTORE((npupool::Local<T> scale), 0)
NPU_RESTORE((T offset, T scale), offset)
NPU_RESTORE((T scale), 0)
/* clang-format on */

} // namespace AscendC

#endif
