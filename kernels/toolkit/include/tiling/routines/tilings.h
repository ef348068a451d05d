/* The tiling functions of high-level calls. Each fills a struct of either style. */
#ifndef TILING_ROUTINES_TILINGS_H
#define TILING_ROUTINES_TILINGS_H

#include "graph/tensor.h"
#include "npupool/routine_types.h"
#include "register/tilingdata_base.h"
#include "tiling/platform/platform_ascendc.h"

namespace optiling
{
#define NPU_FIELD(name) TILING_DATA_FIELD_DEF(uint32_t, name)
#define NPU_REAL_FIELD(name) TILING_DATA_FIELD_DEF(float, name)
#define NPU_TILING(name, fields)                                                                   \
    BEGIN_TILING_DATA_DEF(name)                                                                    \
    fields void operator=(const AscendC::tiling::name &plain)                                      \
    {                                                                                              \
        std::memcpy(static_cast<void *>(this), &plain, sizeof plain);                              \
    }                                                                                              \
    END_TILING_DATA_DEF
#include "npupool/tilings.def"
#undef NPU_TILING
#undef NPU_REAL_FIELD
#undef NPU_FIELD
} // namespace optiling

namespace npupool
{

/* The product of the dimensions from `first` up to `end`. */
inline uint32_t DimProduct(const ge::Shape &shape, size_t first, size_t end)
{
    int64_t product = 1;
    for (size_t i = first; i < end && i < shape.GetDimNum(); i++)
        product *= shape.GetDim(i);
    return static_cast<uint32_t>(product);
}

inline uint32_t Dim(const ge::Shape &shape, size_t index)
{
    return DimProduct(shape, index, index + 1);
}

inline uint32_t LastDim(const ge::Shape &shape)
{
    return Dim(shape, shape.GetDimNum() - 1);
}

/* A plain struct whose fields are the number of rows and their length. */
template <typename Plain>
Plain AsMatrix(const ge::Shape &shape)
{
    Plain plain;
    const uint32_t sizes[] = {DimProduct(shape, 0, shape.GetDimNum() - 1), LastDim(shape)};
    static_assert(sizeof plain == sizeof sizes, "the struct has two fields");
    std::memcpy(static_cast<void *>(&plain), sizes, sizeof sizes);
    return plain;
}

/* A plain struct for the shape [B, S, H]. */
template <typename Plain>
Plain AsBatches(const ge::Shape &shape)
{
    Plain plain;
    plain.bLength = DimProduct(shape, 0, shape.GetDimNum() > 1);
    plain.sLength = DimProduct(shape, 1, shape.GetDimNum() - 1);
    plain.hLength = LastDim(shape);
    return plain;
}

template <typename Plain>
Plain AsPaddedBatches(const ge::Shape &shape, const ge::Shape &original)
{
    Plain plain = AsBatches<Plain>(shape);
    plain.originalHLength = LastDim(original);
    return plain;
}

/* LayerNorm's shape may also be [B, S, H as stored, H]. */
template <typename Plain>
Plain AsLayers(const ge::Shape &shape)
{
    Plain plain = AsPaddedBatches<Plain>(shape, shape);
    if (shape.GetDimNum() == 4) {
        plain.sLength = Dim(shape, 1);
        plain.hLength = Dim(shape, 2);
    }
    return plain;
}

} // namespace npupool

/* The parameters without names give sizes of types and buffers, and choose among fast paths. */
namespace AscendC
{

#define NPU_MATRIX_TILING(name, Plain, ...)                                                        \
    template <typename Tiling>                                                                     \
    void name(const ge::Shape &shape, __VA_ARGS__)                                                 \
    {                                                                                              \
        result = npupool::AsMatrix<tiling::Plain>(shape);                                          \
    }

NPU_MATRIX_TILING(SoftMaxTilingFunc, SoftMaxTiling, uint32_t, uint32_t, Tiling &result)
NPU_MATRIX_TILING(SoftMaxFlashTilingFunc, SoftMaxTiling, uint32_t, uint32_t, Tiling &result,
                  bool = false)
NPU_MATRIX_TILING(SoftMaxFlashV2TilingFunc, SoftMaxTiling, uint32_t, uint32_t, uint32_t,
                  Tiling &result, bool, bool = false, bool = false)
NPU_MATRIX_TILING(SoftMaxGradTilingFunc, SoftMaxTiling, uint32_t, uint32_t, Tiling &result,
                  bool = false)
NPU_MATRIX_TILING(LogSoftMaxTilingFunc, LogSoftMaxTiling, uint32_t, uint32_t, Tiling &result)
NPU_MATRIX_TILING(GetLayerNormNDTilingInfo, LayerNormSeparateTiling, uint32_t, uint32_t, bool, bool,
                  Tiling &result)
NPU_MATRIX_TILING(PadTilingFunc, PadTiling, const ge::Shape &, uint32_t, uint32_t, Tiling &result)
NPU_MATRIX_TILING(UnPadTilingFunc, UnPadTiling, uint32_t, uint32_t, Tiling &result)

#undef NPU_MATRIX_TILING

template <typename Tiling>
bool IsBasicBlockInSoftMax(const Tiling &given, uint32_t typeSize = 2)
{
    tiling::SoftMaxTiling plain;
    std::memcpy(static_cast<void *>(&plain), &given, sizeof plain);
    return plain.srcM % 8 == 0 && plain.srcK % 64 == 0 && plain.srcK < 2048 &&
           plain.srcK * typeSize >= 256;
}

#define NPU_BATCH_TILING(name, Plain)                                                              \
    template <typename Tiling>                                                                     \
    void name(const ge::Shape &shape, uint32_t, uint32_t, bool, Tiling &result)                    \
    {                                                                                              \
        result = npupool::AsLayers<tiling::Plain>(shape);                                          \
    }

NPU_BATCH_TILING(GetLayerNormNDTilingInfo, LayerNormTiling)
NPU_BATCH_TILING(GetLayerNormNDTillingInfo, LayerNormTiling)
NPU_BATCH_TILING(GetLayerNormGradNDTilingInfo, LayerNormGradTiling)
NPU_BATCH_TILING(GetLayerNormGradBetaNDTilingInfo, LayerNormGradBetaTiling)

#undef NPU_BATCH_TILING

template <typename Tiling>
bool GetRmsNormTilingInfo(const ge::Shape &shape, const ge::Shape &original, uint32_t, uint32_t,
                          Tiling &result, bool = false)
{
    result = npupool::AsPaddedBatches<tiling::RmsNormTiling>(shape, original);
    return true;
}

template <typename Tiling>
bool GetDeepNormTilingInfo(const ge::Shape &shape, const ge::Shape &original, uint32_t, uint32_t,
                           bool, bool, Tiling &result)
{
    result = npupool::AsPaddedBatches<tiling::DeepNormTiling>(shape, original);
    return true;
}

template <typename Tiling>
bool GetBatchNormNDTilingInfo(const ge::Shape &shape, const ge::Shape &original, uint32_t, uint32_t,
                              bool, Tiling &result, bool = false)
{
    tiling::BatchNormTiling plain;
    plain.originalBLength = npupool::Dim(original, 0);
    plain.meanVarSize = npupool::DimProduct(shape, 1, shape.GetDimNum());
    result = plain;
    return true;
}

template <typename Tiling>
void GetGroupNormNDTilingInfo(const ge::Shape &shape, uint32_t, uint32_t, bool, uint32_t groups,
                              Tiling &result)
{
    tiling::GroupNormTiling plain;
    plain.n = npupool::Dim(shape, 0);
    plain.c = npupool::Dim(shape, 1);
    plain.hw = npupool::DimProduct(shape, 2, shape.GetDimNum());
    plain.g = groups;
    result = plain;
}

template <typename Tiling>
bool TopKTilingFunc(const platform_ascendc::PlatformAscendC &, int32_t inner, int32_t, int32_t,
                    uint32_t, bool, TopKMode, bool, Tiling &result)
{
    tiling::TopkTiling plain;
    plain.tmpLocalSize = inner;
    result = plain;
    return inner % 32 == 0;
}

} // namespace AscendC

#endif
