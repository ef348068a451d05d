/* Leaving a tensor, a buffer or a memory, and missing a boundary. */
#include "frame.h"

FAULT(one_tile_too_many)
{
    for (uint32_t tile = 0; tile < (faulty ? 8 : 4); tile++) {
        Load(a, x[tile % 4 * 128], 128);
        Muls(b, a, TWO, 128);
        Store(y[tile * 128], b, 128); // error out_of_bounds "1536 to 1791 of y0"
    }
}

FAULT(store_into_the_allocations_slack)
{
    Double();
    if (faulty)
        Store(y[N], b, 32); // warning out_of_bounds "1024 to 1087 of y0"
}

FAULT(scalar_read_past_the_padding)
{
    Double();
    b.SetValue(0, x.GetValue(faulty ? N + 64 : 0)); // error out_of_bounds "as a scalar"
}

FAULT(stray_scalar_is_an_operand)
{
    Double();
    half stray = x.GetValue(faulty ? N + 64 : 0); // error out_of_bounds "This affects"
    Duplicate(faulty ? b : a, stray, 1);
    Store(y, b);
}

FAULT(stray_scalar_fills_an_unused_row)
{
    Double();
    half stray = x.GetValue(faulty ? N + 64 : 0); // warning out_of_bounds "reaches bytes"
    Duplicate(a, stray, N);
}

FAULT(pointer_read_past_the_padding)
{
    Double();
    b.SetValue(0, x.GetPhyAddr()[faulty ? N + 64 : 0]); // error out_of_bounds "as a scalar"
}

FAULT(pointer_leaves_a_gap)
{
    for (uint32_t i = 0; i < N; i++)
        if (!faulty || i != 7)
            y.GetPhyAddr()[i] = 2 * float(x.GetValue(i)); // error unwritten_output "14 to 15"
}

FAULT(select_over_live_data)
{
    auto bits = Buffer(N / 8).ReinterpretCast<uint8_t>();
    Buffer((faulty ? 184 : 183) * 1024 - 6 * BYTES - N / 8);
    LocalTensor<half> last = Buffer(BYTES);
    Load(last, x);
    Compare(bits, last, last, CMPMODE::EQ, N);
    Select(a, bits, last, TWO, SELMODE::VSEL_TENSOR_SCALAR_MODE, N); // error misuse "work space"
    Add(b, a, last, N);
    Store(y, b);
}

FAULT(reduction_over_live_data)
{
    LocalTensor<half> spare = Buffer(BYTES);
    Load(a, x);
    ReduceMax(b, a, faulty ? a : spare, N); // error misuse "work space"
    Muls(b, a, TWO, N);
    Store(y, b);
}

FAULT(offset_in_bytes, blocks = 2)
{
    Load(a, x[block * (faulty ? 512 : 256)], 256); // error out_of_bounds "1024 to 1535 of x1"
    Muls(b, a, TWO, 256);
    Store(y[block * 256], b, 256);
}

FAULT(read_before_the_start)
{
    Load(a, x[faulty ? -16 : 0]); // error out_of_bounds "affects bytes 0 to 31 of y0"
    Muls(b, a, TWO, N);
    Store(y, b);
}

FAULT(unused_over_read)
{
    Double(0, 256);
    Load(a, x[256], faulty ? N : 256); // warning out_of_bounds "512 to 1535 of x1"
    Muls(b, a, TWO, N);
    Store(y[256], b, 256);
}

FAULT(padding_reaches_the_output)
{
    Load(a, x[faulty ? 8 : 0]); // warning out_of_bounds "1008 to 1023 of y0"
    Muls(b, a, TWO, N);
    Store(y, b);
}

FAULT(scalar_index_past_the_end)
{
    for (uint32_t i = 0; i < (faulty ? 2 * N : N); i++)
        y.SetValue(i, 2 * float(x.GetValue(i % N))); // error out_of_bounds "1536 to 1537"
}

FAULT(buffer_sized_in_elements)
{
    LocalTensor<half> small = Buffer(faulty ? N : BYTES); // cause
    LocalTensor<half> next = Buffer(BYTES);
    Load(small, x); // error out_of_bounds "(512 bytes)"
    Muls(b, small, TWO, N);
    Store(y, b);
}

FAULT(cast_into_a_buffer_for_halves)
{
    auto wide = Buffer(faulty ? BYTES : 2 * BYTES).ReinterpretCast<float>();
    LocalTensor<half> input = Buffer(BYTES);
    Load(input, x);
    Cast(wide, input, RoundMode::CAST_NONE, N); // error out_of_bounds "0 to 2047"
    Muls(b, input, TWO, N);
    Store(y, b);
}

FAULT(read_into_the_next_buffer)
{
    Load(a, x);
    Load(b, x);
    LocalTensor<half> sum = Buffer(BYTES);
    Add(sum, a[faulty ? 16 : 0], b, N); // error out_of_bounds "affects bytes 992 to 1023"
    Store(y, sum);
}

FAULT(overflow_into_free_memory)
{
    LocalTensor<half> last = Buffer(faulty ? N : BYTES);
    Load(a, x);
    Muls(last, a, TWO, N); // warning out_of_bounds "InitBuffer"
    Store(y, last);
}

FAULT(past_the_unified_buffer)
{
    Duplicate(b, TWO, faulty ? 100000 : N); // error out_of_bounds "196608"
    Double();
}

FAULT(no_global_buffer)
{
    GlobalTensor<half> unset;
    Load(a, faulty ? unset : x); // error out_of_bounds "SetGlobalBuffer"
    Double();
}

FAULT(unified_buffer_overfilled)
{
    Buffer(faulty ? 190 * 1024 : 1024);
    b = Buffer(BYTES); // error local_memory_full "196608"
    Double();
}

FAULT(vector_operand_off_a_block)
{
    Load(a, x);
    Muls(b, a, TWO, 16);
    uint32_t rest = faulty ? 10 : 16;
    Muls(b[rest], a[rest], TWO, N - rest); // error misaligned "multiples of 16"
    Store(y, b);
}

FAULT(copy_off_a_block)
{
    DataCopy(b[faulty ? 1 : 16], x, 16); // error misaligned "2 bytes past"
    Double();
}

SOUND(store_into_the_padding)
{
    Double(0, 16);
    Load(a, x[8]);
    Muls(b, a, TWO, N);
    Store(y[8], b);
}
