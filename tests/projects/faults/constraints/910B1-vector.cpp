/* The vector calls. */
#include "bench.h"

BREACH(DAMAGED_OBJECT)
{
    if (faulty)
        a.place.element_bits = 0;
    Abs(b, a, 8); // error
}

BREACH(IN_UNIFIED_BUFFER)
{
    LocalTensor<half> elsewhere(faulty ? TPosition::A1 : TPosition::VECCALC, 0, 16);
    Duplicate(elsewhere, half(1), 16); // error
}

BREACH(REPEATS)
{
    Abs(b, a, 16, faulty ? 256 : 255, {1, 1, 0, 0}); // warning
}

BREACH(MASK_LENGTH)
{
    Abs(b, a, faulty ? 256 : 128, 1, {}); // warning
}

BREACH(BLOCK_STRIDE)
{
    Duplicate(b, half(1), 128, 1, faulty ? 0 : 1, 8); // warning
}

BREACH(BLOCK_STRIDE_2)
{
    Brcb(b, a, 1, BrcbRepeatParams(faulty ? 0 : 1, 8)); // warning
}

BARE_BREACH(MASK_MODE_UNSET)
{
    if (!*arguments[0])
        InitSocState();
    Duplicate(LocalTensor<half>(TPosition::VECCALC, 0, 128), half(1), 128, 1, 1, 8); // warning
}

BREACH(MASK_LEFT_COUNTING)
{
    SetMaskCount(); // warning
    if (!faulty)
        SetMaskNorm();
}

BREACH(MASK_LEFT_SET)
{
    SetVectorMask<half>(16); // warning
    if (!faulty)
        ResetMask();
}

BREACH(OVERLAP_ACROSS_REPEATS)
{
    Abs(a[faulty ? 128 : 0], a[faulty ? 0 : 128], 512); // error
}

BREACH(OVERLAP_ACROSS_REPEATS_2)
{
    Cast(AS(float, faulty ? a : b), a, RoundMode::CAST_NONE, 256); // error
}

BREACH(OVERLAP_ACROSS_REPEATS_3)
{
    WholeReduceSum(a[faulty ? 256 : 0], a, 128, 4, 1, 1, 8); // error
}

BREACH(ACCUMULATION)
{
    BinaryRepeatParams strides(1, 1, 1, 0, faulty ? 0 : 8, faulty ? 8 : 0);
    Add(b, faulty ? b : a, faulty ? a : b, 128, 4, strides); // warning
}

BREACH(PARTIAL_OVERLAP)
{
    Abs(a, a[faulty ? 16 : 64], 64); // warning
}

BREACH(WIDENING_OVERLAP)
{
    Axpy(AS(float, faulty ? a : b), a, half(2), 64); // error
}

BREACH(IN_PLACE)
{
    Gather(faulty ? a : b, a, AS(uint32_t, c), 0, 8); // warning
}

BREACH(NEVER_IN_PLACE)
{
    TransposeParamsExt shape(1, 2, 4, 4, TransposeType::TRANSPOSE_NCHW2NHWC);
    Transpose(faulty ? a : b, a, AS(uint8_t, c), shape); // error
}

BREACH(NEVER_IN_PLACE_2)
{
    const uint16_t lengths[] = {4, 4, 0, 0};
    MrgSort(faulty ? a : b, {a, a[16], a, a}, {lengths, false, 3, 1}); // error
}

BREACH(SHIFT_DISTANCE)
{
    ShiftLeft(AS(int16_t, b), AS(int16_t, a), int16_t(faulty ? 17 : 16), 8); // error
}

BREACH(WORD_LOGIC)
{
    if (faulty)
        And(AS(int32_t, c), AS(int32_t, a), AS(int32_t, b), 8); // warning
    And(AS(int16_t, c), AS(int16_t, a), AS(int16_t, b), 16);
}

BREACH(CAST_MODE)
{
    Cast(AS(int32_t, b), a, faulty ? RoundMode::CAST_NONE : RoundMode::CAST_RINT, 8); // error
}

BREACH(CAST_NIBBLES)
{
    Cast(AS(int4b_t, b), a, RoundMode::CAST_NONE, faulty ? 7 : 8); // error
}

BREACH(CAST_SCALE)
{
    if (!faulty)
        SetDeqScale(half(1));
    Cast(b, AS(int32_t, a), RoundMode::CAST_NONE, 8); // error
}

BREACH(COMPARE_COUNT)
{
    Compare(AS(uint8_t, c), a, b, CMPMODE::LT, faulty ? 200 : 256); // warning
}

BREACH(COMPARE_INTEGERS)
{
    Compares(AS(uint8_t, c), AS(int32_t, a), 1, faulty ? CMPMODE::LT : CMPMODE::EQ, 64); // error
}

BREACH(COMPARE_REGISTER_ROOM)
{
    GetCmpMask(Buffer(faulty ? 32 : 256)[8]); // warning
}

BREACH(SELECT_TENSOR_MODE)
{
    SELMODE mode = faulty ? SELMODE::VSEL_TENSOR_SCALAR_MODE : SELMODE::VSEL_TENSOR_TENSOR_MODE;
    Select(a, AS(uint8_t, c), a, b, mode, 128); // error
}

BREACH(SELECT_SCALAR_MODE)
{
    SELMODE mode = faulty ? SELMODE::VSEL_TENSOR_TENSOR_MODE : SELMODE::VSEL_TENSOR_SCALAR_MODE;
    Select(a, AS(uint8_t, c), a, half(1), mode, 128); // warning
}

BREACH(RESERVED_SPACE)
{
    Buffer((faulty ? 185 : 184) * 1024 - 3 * BYTES);
    Select(a, AS(uint8_t, c), a, b, SELMODE::VSEL_TENSOR_TENSOR_MODE, 128); // warning
}

BREACH(REDUCE_STRIDE)
{
    WholeReduceSum(b, a, 128, 1, faulty ? 65536 : 65535, 1, 8); // error
}

BREACH(REDUCE_HALF_INDEX)
{
    ReduceMax(b, a, c, 128, faulty ? 513 : 512, 0, true); // error
}

BREACH(WORK_SPACE)
{
    ReduceMax(b, a, Buffer(faulty ? 32 : 64), 2048); // warning
}

BREACH(WORK_SPACE_2)
{
    auto work = Buffer<uint8_t>(faulty ? 1024 : 2048);
    Transpose(b, a, work, {1, 2, 4, 4, TransposeType::TRANSPOSE_NCHW2NHWC}); // warning
}

BREACH(EXTREME_REGISTER)
{
    half value, index;
    WholeReduceMax(b, a, 128, 2, 1, 1, faulty ? 16 : 8);
    GetReduceMaxMinCount(value, index); // warning
}

BREACH(SUM_REGISTER)
{
    faulty ? WholeReduceSum(b, a, 128, 1, 1, 1, 8) : ReduceSum(b, a, c, 128);
    GetAccVal<half>(); // warning
}

BREACH(REGISTER_TYPE)
{
    faulty ? ReduceSum(b, a, c, 8) : ReduceSum(AS(float, b), AS(float, a), AS(float, c), 8);
    GetAccVal<float>(); // error
}

BREACH(OFFSET_ALIGNMENT)
{
    AS(uint32_t, c).SetValue(3, faulty ? 3 : 6);
    Gather(b, a, AS(uint32_t, c), 0, 8); // error
}

BREACH(INDEXED_ALIGNMENT)
{
    Gather(b, a[faulty ? 1 : 0], AS(uint32_t, c), faulty ? 0 : 2, 8); // warning
}

BREACH(BUILT_IN_PATTERN)
{
    uint64_t kept;
    GatherMask(b, a, uint8_t(faulty ? 0 : 1), false, 0, {1, 1, 8, 0}, kept); // error
}

BREACH(COUNTED_MASK)
{
    uint64_t kept;
    GatherMask(b, a, uint8_t(1), true, faulty ? 0 : 8, {1, 1, 8, 0}, kept); // warning
}

BREACH(TRANSPOSE_CHANNELS)
{
    TransposeParamsExt shape(1, faulty ? 4096 : 2, 4, 4, TransposeType::TRANSPOSE_NCHW2NHWC);
    Transpose(b, a, AS(uint8_t, c), shape); // error
}

BREACH(TRANSPOSE_PIXELS)
{
    TransposeParamsExt shape(1, 2, faulty ? 1024 : 4, 4, TransposeType::TRANSPOSE_NHWC2NCHW);
    Transpose(b, a, AS(uint8_t, c), shape); // error
}

BREACH(TRANSPOSE_PLANE)
{
    TransposeParamsExt shape(1, 2, faulty ? 3 : 4, 4, TransposeType::TRANSPOSE_NCHW2NHWC);
    Transpose(b, a, AS(uint8_t, c), shape); // error
}

BREACH(TRANSPOSE_SQUARE)
{
    TransposeParamsExt shape(0, 0, faulty ? 32 : 16, 16, TransposeType::TRANSPOSE_ND2ND_B16);
    Transpose(b, a, AS(uint8_t, c), shape); // warning
}

BREACH(HIGH_HALF)
{
    LocalTensor<half> to[16], from[16];
    for (int i = 0; i < 16; i++) {
        to[i] = b[i * 16];
        from[i] = a[i * 16];
    }
    TransDataTo5HD(to, from, {faulty, false, 1, 0, 0}); // warning
}

BREACH(LIST_LENGTH)
{
    const uint16_t lengths[] = {uint16_t(faulty ? 4096 : 4), 4, 0, 0};
    MrgSort(c, {a, b, a, a}, {lengths, false, 3, 1}); // error
}

BREACH(VALID_LISTS)
{
    const uint16_t lengths[] = {4, 4, 0, 0};
    MrgSort(c, {a, b, a, a}, {lengths, false, uint16_t(faulty ? 2 : 3), 1}); // warning
}

BREACH(MERGE_REPEATS)
{
    const uint16_t lengths[] = {4, 4, 4, 4};
    MrgSort(c, {a, a[16], a[32], faulty ? b : a[48]}, {lengths, false, 15, 2}); // warning
}

BREACH(MERGE_RESULT)
{
    uint16_t lengths[] = {4, 4, 0, 0};
    MrgSort(c, {a, b, a, a}, {lengths, !faulty, 3, 1});
    GetMrgSortResult(lengths[0], lengths[1], lengths[2], lengths[3]); // warning
}
