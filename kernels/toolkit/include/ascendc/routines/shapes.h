/* Calls that move or fill without computing: Broadcast, Pad, UnPad, Fill, Arange and the filters.
 */
#ifndef ASCENDC_ROUTINES_SHAPES_H
#define ASCENDC_ROUTINES_SHAPES_H

#include "call.h"

/* Projects broadcast more types than the reference lists, so that is only a warning. */
#define NPU_BROADCAST(name)                                                                        \
    NPU_BOTH_FORMS_NAMED(                                                                          \
        name, (typename T, int32_t rank, int32_t axis, bool isReuseSource = false),                \
        (NPU_DST_SRC, const uint32_t *dstShape, const uint32_t *srcShape), (NPU_SITE),             \
        NPU_DEMAND(BROADCAST_AXIS,                                                                 \
                   (axis == 0 || axis == 1) && (rank != 2 || srcShape[0] * srcShape[1] == 1 ||     \
                                                srcShape[axis != 1] == dstShape[axis != 1]),       \
                   axis);                                                                          \
        npu_broadcast(site, options, &dst.place, &src.place, dstShape, srcShape, rank))

#define NPU_FILL_GLOBAL(name, qualifier, ...)                                                      \
    template <typename T>                                                                          \
    void name(qualifier GlobalTensor<T> &dst, uint64_t count, T value __VA_ARGS__, NPU_SITE)       \
    {                                                                                              \
        NPU_REQUIRE_ROUTINE(Fill, T);                                                              \
        npu_fill_global(site, &dst.place, count, &value);                                          \
    }

#define NPU_ARANGE(name)                                                                           \
    template <typename T>                                                                          \
    void name(npupool::Local<T> dst, T first, T step, int32_t count, NPU_SITE)                     \
    {                                                                                              \
        NPU_REQUIRE_ROUTINE(Arange, T);                                                            \
        npu_arange(site, &dst.place, npupool::source(first).number, npupool::source(step).number,  \
                   count);                                                                         \
    }

#define NPU_SELECT_BY_BYTES(name, Clear, Set)                                                      \
    template <typename T, typename U, bool isReuseMask = true>                                     \
    void name(npupool::Local<T> dst, Clear ifClear, Set ifSet, npupool::Local<U> mask,             \
              npupool::Local<uint8_t> room, const SelectWithBytesMaskShapeInfo &shape, NPU_SITE)   \
    {                                                                                              \
        NPU_REQUIRE_ROUTINE(Select, T);                                                            \
        NPU_DEMAND(SELECT_SIZES, mask.GetSize() == shape.firstAxis * shape.maskLastAxis,           \
                   mask.GetSize());                                                                \
        npupool::filter(site, npupool::in_room(room), NPU_ROUTINE_Select, dst.place, mask.place,   \
                        shape, npupool::source(ifClear), npupool::source(ifSet), 1, false);        \
    }

namespace npupool
{

template <typename Shape>
void filter(Site site, const npu_routine_options &options, npu_routine routine,
            const npu_tensor &destination, const npu_tensor &mask, const Shape &shape,
            npu_source if_clear, npu_source if_set, float scale, bool by_bits)
{
    const npu_rows rows = {shape.firstAxis, shape.srcLastAxis, shape.srcLastAxis};
    const npu_filter_call call = {routine,  rows,   &destination, &mask,  shape.maskLastAxis,
                                  if_clear, if_set, scale,        by_bits};
    npu_filter(site, options, &call);
}

} // namespace npupool

namespace AscendC
{

struct PadParams {
    uint16_t leftPad = 0, rightPad = 0;
    int32_t padValue = 0;

    PadParams(uint16_t left = 0, uint16_t right = 0, int32_t value = 0)
        : leftPad(left), rightPad(right), padValue(value)
    {
    }
};

struct UnPadParams {
    uint16_t leftPad = 0, rightPad = 0;

    UnPadParams(uint16_t left = 0, uint16_t right = 0) : leftPad(left), rightPad(right) {}
};

struct SelectWithBytesMaskShapeInfo {
    uint32_t firstAxis = 0, srcLastAxis = 0, maskLastAxis = 0;
};

struct DropOutShapeInfo {
    uint32_t firstAxis = 0, srcLastAxis = 0, maskLastAxis = 0;
};

/* clang-format off */
NPU_BROADCAST(Broadcast) NPU_BROADCAST(BroadCast)
NPU_FILL_GLOBAL(Fill, , ) NPU_FILL_GLOBAL(InitGlobalMemory, , )
NPU_FILL_GLOBAL(InitOutput, const, = 0)
NPU_ARANGE(Arange) NPU_ARANGE(ArithProgression)
NPU_SELECT_BY_BYTES(Select, npupool::Local<T>, T)
NPU_SELECT_BY_BYTES(Select, T, npupool::Local<T>)
NPU_SELECT_BY_BYTES(SelectWithBytesMask, npupool::Local<T>, T)
NPU_SELECT_BY_BYTES(SelectWithBytesMask, T, npupool::Local<T>)

NPU_BOTH_FORMS(Pad, (typename T),
               (NPU_DST_SRC, PadParams &params), (PadTiling &tiling, NPU_SITE),
               NPU_REQUIRE_ROUTINE(Pad, T);
               const npu_pad_call call = {&dst.place, &src.place, tiling.srcHeight, tiling.srcWidth,
                                          params.leftPad, params.rightPad, params.padValue};
               npu_pad(site, options, &call))

NPU_BOTH_FORMS_NAMED(UnPad, (typename T),
               (NPU_DST_SRC, UnPadParams &params), (UnPadTiling &tiling, NPU_SITE),
               NPU_REQUIRE_ROUTINE(UnPad, T);
               const npu_pad_call call = {&dst.place, &src.place, tiling.srcHeight, tiling.srcWidth,
                                          params.leftPad, params.rightPad};
               npu_unpad(site, options, &call))

/* Modes 3 and 4 have a bit for each element, and mode 0 has if the mask's rows are the shorter. */
NPU_BOTH_FORMS(DropOut, (typename T, bool isInitBitMode = false, uint32_t mode = 0),
               (NPU_DST_SRC, npupool::Local<uint8_t> mask),
               (float keepProbability, const DropOutShapeInfo &shape, NPU_SITE),
               NPU_REQUIRE_ROUTINE(DropOut, T);
               npupool::filter(site, options, NPU_ROUTINE_DropOut, dst.place, mask.place, shape, {},
                               npupool::source(src), 1 / keepProbability,
                               mode == 0 ? shape.maskLastAxis < shape.srcLastAxis : mode >= 3))
/* clang-format on */

#if NPUPOOL_AICORE == 310

    /* Each source is a tensor or a number. */
    template <typename T, typename U, typename S, typename V>
    void Where(npupool::Local<T> dst, const U &ifTrue, const S &ifFalse,
               npupool::Local<V> condition, uint32_t count, NPU_SITE)
{
    npupool::filter(site, {}, NPU_ROUTINE_Where, dst.place, condition.place,
                    DropOutShapeInfo{1, count, count}, npupool::source(ifFalse),
                    npupool::source(ifTrue), 1, false);
}

struct BroadcastTiling {
    uint32_t rank;
};

template <typename T, auto...>
void GetBroadcastTilingInfo(uint32_t rank, const uint32_t *, const uint32_t *, bool isPadded,
                            BroadcastTiling &tiling, NPU_SITE)
{
    NPU_DEMAND(BROADCAST_INNER_PAD, !isPadded);
    tiling.rank = rank;
}

template <typename T, auto...>
void Broadcast(NPU_DST_SRC, const uint32_t *dstShape, const uint32_t *srcShape,
               const BroadcastTiling *tiling, NPU_SITE)
{
    npu_broadcast(site, {}, &dst.place, &src.place, dstShape, srcShape, tiling->rank);
}

#endif

} // namespace AscendC

#endif
