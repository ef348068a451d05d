/* Fixpipe, and the forms of DataCopy that take a result out of L0C. */
#ifndef ASCENDC_CUBE_STORE_H
#define ASCENDC_CUBE_STORE_H

#include "../npupool/call_rules.h"
#include "copy.h"

/* The modes whose names start with V have one parameter for each column. */
enum QuantMode_t {
    NoQuant,
    F322F16,
    F322BF16,
    DEQF16,
    QF322B8_PRE,
    REQ8,
    QS322BF16_PRE,
    QF322F16_PRE,
    QF322BF16_PRE,
    QF322F32_PRE,
    VDEQF16,
    VQF322B8_PRE,
    VREQ8,
    VQS322BF16_PRE,
    VQF322F16_PRE,
    VQF322BF16_PRE,
    VQF322F32_PRE,
};

enum pad_t {
    PAD_NONE
};

namespace AscendC
{

using ::QuantMode_t;

enum class CO2Layout : uint8_t {
    NZ,
    ROW_MAJOR,
    COLUMN_MAJOR
};

struct FixpipeConfig {
    CO2Layout format;
    bool isToUB = false;
};

inline constexpr FixpipeConfig CFG_NZ = {CO2Layout::NZ};
inline constexpr FixpipeConfig CFG_ROW_MAJOR = {CO2Layout::ROW_MAJOR};
inline constexpr FixpipeConfig CFG_COLUMN_MAJOR = {CO2Layout::COLUMN_MAJOR};

struct FixpipeParamsV220 {
    constexpr FixpipeParamsV220() = default;
    constexpr FixpipeParamsV220(uint16_t n, uint16_t m, uint16_t source, uint32_t destination,
                                bool relu = false, QuantMode_t mode = NoQuant, uint64_t scale = 0,
                                uint16_t matrices = 1, uint16_t sourceMatrix = 0,
                                uint16_t destinationMatrix = 0, uint8_t flag = 0)
        : nSize(n), mSize(m), srcStride(source), ndNum(matrices), srcNdStride(sourceMatrix),
          dstNdStride(destinationMatrix), dstStride(destination), quantPre(mode), deqScalar(scale),
          reluEn(relu), unitFlag(flag)
    {
    }

    uint16_t nSize = 0, mSize = 0, srcStride = 0, ndNum = 1, srcNdStride = 0, dstNdStride = 0;
    uint32_t dstStride = 0;
    QuantMode_t quantPre = NoQuant;
    uint64_t deqScalar = 0;
    bool reluEn = false, isChannelSplit = false;
    uint8_t unitFlag = 0;
};
using FixpipeParamsM300 = FixpipeParamsV220;

/* The 950's form, whose strides between strips and between matrices count smaller units. */
template <CO2Layout format = CO2Layout::ROW_MAJOR>
struct FixpipeParamsArch3510 : FixpipeParamsV220 {
    using FixpipeParamsV220::FixpipeParamsV220;
    struct {
        uint16_t ndNum = 1, srcNdStride = 0;
        uint32_t dstNdStride = 0;
    } params;
};
template <CO2Layout format = CO2Layout::ROW_MAJOR>
using FixpipeParamsC310 = FixpipeParamsArch3510<format>;

/* An early form that the reference omits. Shared headers hold calls with it that never run. */
template <typename T>
struct FixpipeParams {
    FixpipeParams(uint16_t = 0, uint16_t = 0, uint16_t = 0, uint32_t = 0) {}
    struct {
        bool nz2ndEn;
        uint16_t ndNum, srcNdStride, dstNdStride, originalNSize;
    } nz2ndParams;
    struct {
        QuantMode_t preQuantMode;
    } quantParams;
};

struct DataCopyCO12DstParams {
    constexpr DataCopyCO12DstParams() = default;
    constexpr DataCopyCO12DstParams(uint16_t n, uint16_t m, uint32_t destination, uint16_t source,
                                    QuantMode_t mode, uint8_t relu, bool splits, bool toRows)
        : nSize(n), mSize(m), srcStride(source), dstStride(destination), quantPre(mode),
          reluPre(relu), channelSplit(splits), nz2ndEn(toRows)
    {
    }

    uint16_t nSize = 0, mSize = 0, srcStride = 0;
    uint32_t dstStride = 0;
    QuantMode_t quantPre = NoQuant;
    uint8_t sid = 0, unitFlag = 0, reluPre = 0;
    bool channelSplit = false, nz2ndEn = false;
};

} // namespace AscendC

namespace npupool
{

template <typename T, typename U>
constexpr bool converts_between(QuantMode_t mode)
{
    constexpr bool from_float = std::is_same_v<U, float>;
    switch (mode) {
    case NoQuant:
        return sizeof(T) == sizeof(U) && is_integer<T> == is_integer<U>;
    case F322F16:
    case QF322F16_PRE:
    case VQF322F16_PRE:
        return from_float && std::is_same_v<T, half>;
    case F322BF16:
    case QF322BF16_PRE:
    case VQF322BF16_PRE:
        return from_float && std::is_same_v<T, bfloat16_t>;
    case DEQF16:
    case VDEQF16:
        return !from_float && std::is_same_v<T, half>;
    case QS322BF16_PRE:
    case VQS322BF16_PRE:
        return !from_float && std::is_same_v<T, bfloat16_t>;
    case QF322B8_PRE:
    case VQF322B8_PRE:
        return from_float && sizeof(T) == 1;
    case REQ8:
    case VREQ8:
        return !from_float && sizeof(T) == 1;
    default:
        return from_float && std::is_same_v<T, float>;
    }
}

template <typename T, typename U>
npu_drain_shape drain_of(Site site, AscendC::CO2Layout format,
                         const AscendC::FixpipeParamsV220 &params, const npu_tensor *quantizations)
{
    NPU_REQUIRE_TYPE(Fixpipe, U);
    NPU_DEMAND(FIXPIPE_MODE, (converts_between<T, U>(params.quantPre)));
    NPU_DEMAND(FIXPIPE_CHANNEL_SPLIT, !params.isChannelSplit || (format == AscendC::CO2Layout::NZ &&
                                                                 std::is_same_v<T, float>));
    NPU_DEMAND(FIXPIPE_FLAG_VALUE,
               params.unitFlag == 0 || params.unitFlag == 2 || params.unitFlag == 3,
               params.unitFlag);
    npu_drain_shape drain = {params.mSize,
                             params.nSize,
                             params.srcStride,
                             npu_drain_shape::NPU_DRAIN_ROWS,
                             params.dstStride,
                             params.ndNum,
                             params.srcNdStride * 256U,
                             params.dstNdStride,
                             npu_drain_shape::NPU_SCALE_NONE,
                             params.deqScalar,
                             quantizations,
                             params.reluEn,
                             params.unitFlag >= 2};
    if (format == AscendC::CO2Layout::NZ) {
        drain.layout = params.isChannelSplit ? npu_drain_shape::NPU_DRAIN_NARROW_STRIPS
                                             : npu_drain_shape::NPU_DRAIN_STRIPS;
        drain.stride *= AscendC::ONE_BLK_SIZE / sizeof(T);
        drain.matrices = 1;
    } else if (format == AscendC::CO2Layout::COLUMN_MAJOR) {
        drain.layout = npu_drain_shape::NPU_DRAIN_COLUMNS;
    }
    if (params.quantPre >= DEQF16)
        drain.scaling = params.quantPre >= VDEQF16 ? npu_drain_shape::NPU_SCALE_COLUMNS
                                                   : npu_drain_shape::NPU_SCALE_ALL;
    return drain;
}

template <typename T, typename U, AscendC::CO2Layout format>
npu_drain_shape drain_of(Site site, AscendC::CO2Layout,
                         const AscendC::FixpipeParamsArch3510<format> &params,
                         const npu_tensor *quantizations)
{
    npu_drain_shape drain = drain_of<T, U>(
        site, format, static_cast<const AscendC::FixpipeParamsV220 &>(params), quantizations);
    drain.stride = params.dstStride;
    drain.matrices = params.params.ndNum;
    drain.source_matrix_stride = params.params.srcNdStride * AscendC::BLOCK_CUBE;
    drain.matrix_stride = params.params.dstNdStride;
    return drain;
}

template <typename T, typename U>
npu_drain_shape drain_of(Site, AscendC::CO2Layout, const AscendC::FixpipeParams<U> &,
                         const npu_tensor *)
{
    npu_report_unsupported("FixpipeParams");
    return {};
}

} // namespace npupool

namespace AscendC
{

template <typename T, typename U, const FixpipeConfig &config = CFG_ROW_MAJOR, typename Offset,
          typename Params = FixpipeParamsV220>
void Fixpipe(const npupool::Tensor<T, Offset> &dst, const LocalTensor<U> &src, const Params &params,
             NPU_SITE)
{
    const npu_drain_shape drain =
        npupool::drain_of<T, U>(site, config.format, params, &npu_cube_registers()->quantizations);
    npu_drain(site, &dst.place, &src.place, &drain);
}

template <typename T, typename U, const FixpipeConfig &config = CFG_ROW_MAJOR, typename Offset,
          typename Params = FixpipeParamsV220>
void Fixpipe(const npupool::Tensor<T, Offset> &dst, const LocalTensor<U> &src,
             const LocalTensor<uint64_t> &quantizations, const Params &params, NPU_SITE)
{
    NPU_DEMAND(FIXPIPE_QUANTIZATIONS, quantizations.place.memory == NPU_L1);
    const npu_drain_shape drain =
        npupool::drain_of<T, U>(site, config.format, params, &quantizations.place);
    npu_drain(site, &dst.place, &src.place, &drain);
}

inline void SetFixpipePreQuantFlag(uint64_t quantization)
{
    npu_cube_registers()->quantization = quantization;
}

template <typename T>
void SetFixPipeConfig(const LocalTensor<T> &quantizations, bool /* isUnitFlag */ = false, NPU_SITE)
{
    NPU_DEMAND(FIXPIPE_CONFIG, quantizations.place.memory == NPU_FIXPIPE_TABLE);
    npu_cube_registers()->quantizations = quantizations.place;
}

inline void SetFixpipeNz2ndFlag(uint16_t matrices, uint16_t srcNdStride, uint32_t dstNdStride)
{
    auto *settings = npu_cube_registers();
    settings->has_drained_shape = true;
    settings->drained_matrices = matrices;
    settings->drained_source_stride = srcNdStride;
    settings->drained_destination_stride = dstNdStride;
}

template <typename T, typename U, typename Offset>
void DataCopy(const npupool::Tensor<T, Offset> &dst, const LocalTensor<U> &src,
              const DataCopyCO12DstParams &given, NPU_SITE)
{
    const auto *settings = npu_cube_registers();
    NPU_DEMAND(FIXPIPE_ROWS_UNSET, !given.nz2ndEn || settings->has_drained_shape);
    FixpipeParamsV220 params(given.nSize, given.mSize, given.srcStride, given.dstStride,
                             given.reluPre, given.quantPre, settings->quantization,
                             settings->drained_matrices, settings->drained_source_stride,
                             settings->drained_destination_stride, given.unitFlag);
    params.isChannelSplit = given.channelSplit;
    const npu_drain_shape drain =
        npupool::drain_of<T, U>(site, given.nz2ndEn ? CO2Layout::ROW_MAJOR : CO2Layout::NZ, params,
                                &settings->quantizations);
    npu_drain(site, &dst.place, &src.place, &drain);
}

enum class BlockMode : uint8_t {
    BLOCK_MODE_NORMAL = NPU_UNIT_BLOCK,
    BLOCK_MODE_MATRIX = NPU_UNIT_FRACTAL,
    BLOCK_MODE_VECTOR = NPU_UNIT_FRACTAL_ROW,
};

enum class DeqScale : uint8_t {
    DEQ_NONE,
    DEQ,
    VDEQ,
    DEQ8,
    VDEQ8,
    DEQ16,
    VDEQ16
};

struct DataCopyEnhancedParams {
    constexpr DataCopyEnhancedParams(BlockMode mode = BlockMode::BLOCK_MODE_NORMAL,
                                     DeqScale scale = DeqScale::DEQ_NONE, uint64_t = 0, uint8_t = 0,
                                     bool relu = false, pad_t = PAD_NONE, uint64_t = 0)
        : blockMode(mode), deqScale(scale), isRelu(relu)
    {
    }

    BlockMode blockMode;
    DeqScale deqScale;
    bool isRelu;
};

/* Between L0C and the unified buffer, on chips whose one core has both. */
template <typename T, typename U>
void DataCopy(const LocalTensor<T> &dst, const LocalTensor<U> &src, const DataCopyParams &params,
              const DataCopyEnhancedParams &enhanced, NPU_SITE)
{
    if (enhanced.deqScale != DeqScale::DEQ_NONE || enhanced.isRelu)
        npu_report_unsupported("DataCopyEnhancedParams with deqScale or isRelu");
    const npu_copy_shape blocks = {params.blockCount, params.blockLen, params.srcStride,
                                   params.dstStride};
    npu_copy_local_blocks(site, &dst.place, &src.place, &blocks, npu_copy_unit(enhanced.blockMode));
}

} // namespace AscendC

#endif
