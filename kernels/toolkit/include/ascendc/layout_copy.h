/* The forms of DataCopy that take slices, or convert between the ND and NZ layouts. */
#ifndef ASCENDC_LAYOUT_COPY_H
#define ASCENDC_LAYOUT_COPY_H

#include "../npupool/call_rules.h"
#include "tensor.h"

namespace AscendC
{

struct SliceInfo {
    constexpr SliceInfo() = default;
    constexpr SliceInfo(uint32_t first, uint32_t last, uint32_t gap, uint32_t blocks,
                        uint32_t length = 0)
        : startIndex(first), endIndex(last), stride(gap), burstLen(blocks), shapeValue(length)
    {
    }

    uint32_t startIndex = 0, endIndex = ONE_BLK_SIZE - 1, stride = 0, burstLen = 1, shapeValue = 0;
};

struct Nd2NzParams {
    constexpr Nd2NzParams() = default;
    constexpr Nd2NzParams(uint16_t matrices, uint16_t rows, uint16_t columns, uint16_t srcMatrix,
                          uint16_t srcRow, uint16_t dstStrip, uint16_t dstRow, uint16_t dstMatrix)
        : ndNum(matrices), nValue(rows), dValue(columns), srcNdMatrixStride(srcMatrix),
          srcDValue(srcRow), dstNzC0Stride(dstStrip), dstNzNStride(dstRow),
          dstNzMatrixStride(dstMatrix)
    {
    }

    uint16_t ndNum = 0, nValue = 0, dValue = 0, srcNdMatrixStride = 0, srcDValue = 0;
    uint16_t dstNzC0Stride = 0, dstNzNStride = 0, dstNzMatrixStride = 0;
};

struct Nz2NdParamsFull {
    constexpr Nz2NdParamsFull() = default;
    constexpr Nz2NdParamsFull(uint16_t matrices, uint16_t rows, uint16_t columns,
                              uint16_t srcMatrix, uint16_t srcStrip, uint16_t dstRow,
                              uint16_t dstMatrix)
        : ndNum(matrices), nValue(rows), dValue(columns), srcNdMatrixStride(srcMatrix),
          srcNStride(srcStrip), dstDStride(dstRow), dstNdMatrixStride(dstMatrix)
    {
    }

    uint16_t ndNum = 1, nValue = 0, dValue = 0, srcNdMatrixStride = 1, srcNStride = 0;
    uint16_t dstDStride = 0, dstNdMatrixStride = 1;
};

} // namespace AscendC

namespace npupool
{

/* A slice that gives no length takes it from the tensor's shape. */
inline void convert_slices(npu_slice *slices, const AscendC::SliceInfo *given, uint32_t rank,
                           const AscendC::ShapeInfo &shape)
{
    for (uint32_t i = 0; i < rank; i++)
        slices[i] = {given[i].startIndex, given[i].endIndex, given[i].stride, given[i].burstLen,
                     given[i].shapeValue || i >= shape.shapeDim ? given[i].shapeValue
                                                                : shape.shape[i]};
}

} // namespace npupool

namespace AscendC
{

template <typename T, typename DstOffset, typename SrcOffset>
void DataCopy(const npupool::Tensor<T, DstOffset> &dst, const npupool::Tensor<T, SrcOffset> &src,
              const SliceInfo dstSlices[], const SliceInfo srcSlices[], uint32_t rank = 1, NPU_SITE)
{
    npu_slice to[K_MAX_DIM] = {}, from[K_MAX_DIM] = {};
    NPU_DEMAND(SLICE_RANK, rank <= K_MAX_DIM, rank);
    rank = rank < K_MAX_DIM ? rank : K_MAX_DIM;
    npupool::convert_slices(to, dstSlices, rank, dst.GetShapeInfo());
    npupool::convert_slices(from, srcSlices, rank, src.GetShapeInfo());
    npu_copy_slices(site, &dst.place, &src.place, to, from, rank);
}

template <typename T, typename Offset>
void DataCopy(const LocalTensor<T> &dst, const npupool::Tensor<T, Offset> &src,
              const Nd2NzParams &params, NPU_SITE)
{
    constexpr uint32_t strip = DEFAULT_C0_SIZE / sizeof(T);
    const npu_fractal_shape shape = {{params.ndNum, params.nValue, params.dValue},
                                     strip,
                                     params.srcNdMatrixStride,
                                     params.srcDValue,
                                     params.dstNzMatrixStride,
                                     params.dstNzC0Stride * strip,
                                     params.dstNzNStride * strip};
    npu_copy_fractals(site, &dst.place, &src.place, &shape);
}

template <typename T>
void DataCopy(const GlobalTensor<T> &dst, const LocalTensor<T> &src, const Nz2NdParamsFull &params,
              NPU_SITE)
{
    constexpr uint32_t strip = BLOCK_CUBE;
    const npu_fractal_shape shape = {{params.ndNum, params.nValue, params.dValue},
                                     strip,
                                     params.dstNdMatrixStride,
                                     params.dstDStride,
                                     params.srcNdMatrixStride * strip * strip,
                                     params.srcNStride * strip,
                                     strip};
    npu_copy_fractals(site, &dst.place, &src.place, &shape);
}

} // namespace AscendC

#endif
