/* What is constrained on the 950. */
#include "bench.h"

BREACH(NO_ELEMENTS)
{
    Abs(b, a, faulty ? 0 : 1); // warning
}

BREACH(WIDE_TYPES_BY_COUNT)
{
    LocalTensor<int64_t> wide = AS(int64_t, a);
    faulty ? Abs(wide, wide, 32, 1, {}) : Abs(wide, wide, 32); // warning
}

BREACH(SHIFT_ROUNDING)
{
    ShiftRight(AS(int16_t, b), AS(int16_t, a), int16_t(1), 128, 1, {}, faulty); // error
}

BREACH(OFFSET_RANGE)
{
    auto table = Buffer<uint8_t>(66 * 1024);
    AS(uint32_t, c).SetValue(0, faulty ? 65536 : 0);
    Gather(AS(uint8_t, b), table, AS(uint32_t, c), faulty ? 0 : 65536, 1); // error
}

BREACH(REPEATED_OFFSET)
{
    AS(uint32_t, c).SetValue(1, faulty ? 0 : 2);
    Scatter(b, a, AS(uint32_t, c), 0, 2); // warning
}

BREACH(COPY_GAP)
{
    DataCopyExtParams rows(2, 32, faulty ? -64 : -32, 0, 0);
    DataCopyPad(a, x[64], rows, DataCopyPadExtParams<half>()); // error
}
