/* Values that were never written, outputs that are not, dropped tails and coarse results. */
#include "frame.h"

FAULT(length_split_by_division, blocks = 3)
{
    uint32_t share = N / 3, rest = !faulty && block == 2 ? N % 3 : 0;
    Double(block * share, share + rest); // error unwritten_output "1020 to 1023 of y0"
}

FAULT(loop_forgets_double_buffering)
{
    for (uint32_t tile = 0; tile < (faulty ? 2 : 4); tile++)
        Double(tile * 128, 128); // error unwritten_output "misses 512 bytes"
}

FAULT(store_rounded_down)
{
    Double(0, 12);
    Load(a, x[12], 500);
    Muls(b, a, TWO, N);
    Order<HardEvent::V_MTE3>();
    DataCopy(y[12], b, faulty ? 500 : 512); // error truncated_copy "1000 bytes and moves 992"
}

FAULT(load_rounded_down)
{
    DataCopy(a, x, faulty ? N - 1 : N); // error truncated_copy "affects bytes 992 to 1021"
    Order<HardEvent::MTE2_V>();
    Muls(b, a, TWO, N);
    Store(y, b);
}

FAULT(dropped_tail_is_made_up)
{
    DataCopy(a, x, faulty ? N - 1 : N); // warning truncated_copy "DataCopyPad"
    for (uint32_t i = N - 16; i < N; i++)
        a.SetValue(i, x.GetValue(i));
    Muls(b, a, TWO, N);
    Store(y, b);
}

FAULT(half_edited_add_sample)
{
    Load(a, x);
    LocalTensor<half> second = Buffer(BYTES); // cause
    Add(b, a, faulty ? second : a, N);        // error uninitialized "Add reads bytes 0 to 1023"
    Store(y, b);
}

FAULT(template_left_unfilled)
{
    Load(a, x);
    if (!faulty)
        Muls(b, a, TWO, N);
    Store(y, b); // error uninitialized "affects bytes 0 to 1023 of y0"
}

FAULT(mul_for_muls)
{
    LocalTensor<half> factor = Buffer(BYTES);
    Load(a, x);
    Duplicate(factor, TWO, faulty ? 1 : N);
    Mul(b, a, factor, N); // error uninitialized "bytes 2 to 1023"
    Store(y, b);
}

FAULT(integer_half)
{
    Load(a, x);
    Duplicate(b, half(faulty ? 1 / 2 : 0.5f), N);
    Div(b, a, b, N); // hint precision "Div"
    Store(y, b);
}

FAULT(repeat_count_wraps)
{
    Load(a, x);
    Muls(b, a, TWO, 2, faulty ? 256 : 255, {1, 1, 0, 0});
    Muls(b[16], a[16], TWO, N - 16);
    for (uint32_t i = 2; i < 16; i++)
        b(i) = 2 * float(a(i));
    Store(y, b); // error uninitialized "bytes 0 to 3 of"
}

FAULT(accumulator_not_cleared)
{
    Load(a, x);
    if (!faulty)
        Duplicate(b, half(0), N);
    Axpy(b, a, TWO, N); // error uninitialized "Axpy"
    Store(y, b);
}

FAULT(garbage_through_casts)
{
    auto wide = Buffer(2 * BYTES).ReinterpretCast<float>();
    Load(a, x, faulty ? 496 : N);
    Cast(wide, a, RoundMode::CAST_NONE, N); // error uninitialized "affects bytes 992 to 1023"
    Muls(wide, wide, 2.0F, N);
    Cast(b, wide, RoundMode::CAST_NONE, N);
    Store(y, b);
}

FAULT(garbage_is_selected)
{
    auto bits = Buffer(N / 8).ReinterpretCast<uint8_t>();
    Load(a, x);
    Compare(bits, a, a, faulty ? CMPMODE::NE : CMPMODE::EQ, N);
    SELMODE mode = SELMODE::VSEL_TENSOR_TENSOR_MODE;
    Select(b, bits, a, b, mode, N); // error uninitialized "Select reads"
    Muls(b, b, TWO, N);
    Store(y, b);
}

FAULT(garbage_is_gathered)
{
    auto offsets = Buffer(32).ReinterpretCast<uint32_t>();
    Double();
    LocalTensor<half> sparse = Buffer(BYTES);
    for (uint32_t i = 0; i < 8; i++) {
        sparse.SetValue(2 * i, b.GetValue(i));
        offsets.SetValue(i, 4 * i + (faulty && i == 3 ? 2 : 0));
    }
    Gather(b, sparse, offsets, 0, 8); // error uninitialized "affects bytes 6 to 7 of"
    Store(y, b);
}

FAULT(garbage_is_transposed)
{
    LocalTensor<half> square = Buffer(BYTES);
    Double();
    Transpose(a, b);
    Adds(square, a, half(0), faulty ? 255 : 256);
    Transpose(b, square); // error uninitialized "affects bytes 510 to 511 of"
    Store(y, b);
}

FAULT(garbage_is_spread)
{
    LocalTensor<half> twos = Buffer(64);
    Load(a, x);
    Duplicate(twos, TWO, faulty ? 31 : 32);
    Brcb(b, twos, 4, {}); // error uninitialized "affects bytes 992 to 1023 of"
    Mul(b, a, b, N);
    Store(y, b);
}

FAULT(reduction_over_garbage)
{
    Load(a, x, 16);
    ReduceMax(b, a, b, faulty ? 17 : 16); // error uninitialized "affects bytes 0 to 1 of"
    Store(workspace, b, 1);
    Double();
    Load(a, workspace, 1);
    if (faulty)
        Store(y, a, 1);
}

FAULT(one_repeat_of_a_reduction)
{
    Load(a, x, faulty ? 300 : 384);
    WholeReduceMax(b, a, 128, 3, 1, 1, 8, // error uninitialized "affects bytes 4 to 5 of"
                   ReduceOrder::ORDER_ONLY_VALUE);
    Store(y, b, 3);
    Double(faulty ? 3 : 0, faulty ? N - 3 : N);
}

FAULT(atomic_add_to_an_uncleared_output)
{
    Duplicate(b, half(0), N);
    if (!faulty)
        Store(y, b);
    Load(a, x);
    SetAtomicAdd<half>();
    Store(y, a); // error uninitialized "Clear them"
    Store(y, a);
    SetAtomicNone();
}

FAULT(workspace_read_before_it_is_written)
{
    Load(a, x);
    if (!faulty)
        Store(workspace, a);
    Load(b, workspace); // error uninitialized "of workspace"
    Add(b, a, b, N);
    Store(y, b);
}

FAULT(scalar_reads_garbage)
{
    if (!faulty)
        a.SetValue(3, 1);
    a.GetValue(3); // warning uninitialized "as a scalar"
    Double();
}

FAULT(garbage_scalar_is_a_factor)
{
    if (!faulty)
        b.SetValue(3, TWO);
    half factor = b.GetValue(3); // error uninitialized "affects bytes 0 to 1023 of y0"
    Load(a, x);
    Muls(b, a, factor, N);
    Store(y, b);
}

FAULT(garbage_scalar_is_copied)
{
    Load(a, x, faulty ? N - 16 : N);
    for (uint32_t i = 0; i < N; i++) {
        half value = a(i); // error uninitialized "affects bytes 992 to 1023 of y0"
        b(i) = value;
    }
    Muls(b, b, TWO, N);
    Store(y, b);
}

FAULT(garbage_scalar_is_added_to)
{
    Load(a, x);
    if (!faulty)
        Duplicate(b, half(0), N);
    for (uint32_t i = 0; i < N; i++) {
        float twice = 2 * float(a.GetValue(i));
        y.SetValue(i, float(b.GetValue(i)) + twice); // error uninitialized "affects bytes 0 to"
    }
}

FAULT(garbage_scalars_stay_in_the_padding)
{
    for (uint32_t start = 0; start < N; start += 16) {
        Load(a, x[start], 16);
        for (uint32_t i = 0; i < (faulty ? 32 : 16); i++)
            b.SetValue(i, 2 * float(a.GetValue(i))); // warning uninitialized "as a scalar"
        Store(y[start], b, 16);
    }
}

FAULT(garbage_bits_are_all_replaced)
{
    auto bits = b.ReinterpretCast<uint16_t>();
    Duplicate(b, TWO, faulty ? 1 : N);
    for (uint32_t i = 0; i < N; i++) {
        bits.SetValue(i, bits.GetValue(i) & 0xff00); // warning uninitialized "as a scalar"
        bits.SetValue(i, (bits.GetValue(i) & 0xff) | 0x4000);
    }
    Load(a, x);
    Mul(b, a, b, N);
    Store(y, b);
}

FAULT(scalar_reads_a_blank_workspace)
{
    if (!faulty)
        workspace.SetValue(0, TWO);
    Load(a, x);
    Muls(b, a, workspace.GetValue(0), N); // error uninitialized "of workspace"
    Store(y, b);
}

FAULT(reciprocal_for_div)
{
    Double();
    if (faulty)
        Reciprocal(b, a, N); // hint precision "Div"
}

FAULT(rsqrt_for_sqrt)
{
    Double();
    if (faulty)
        Rsqrt(b, a, N); // hint precision "Sqrt"
}

FAULT(exponential_overflows)
{
    Double();
    Muls(a, a, half(faulty ? 10 : 1), N);
    Exp(b, a, N); // hint precision "65504"
    Add(b, b, b, N);
}

SOUND(garbage_is_overwritten)
{
    Store(y, b);
    Double();
}

FAULT(garbage_is_cleared_by_a_product)
{
    Load(a, x);
    if (faulty)
        Muls(b, b, half(0), N); // error uninitialized "affects bytes 0 to 1023 of y0"
    else
        Duplicate(b, half(0), N);
    Axpy(b, a, TWO, N);
    Store(y, b);
}

FAULT(garbage_is_masked_by_a_product)
{
    Load(a, x);
    Duplicate(b, half(0), N);
    Mul(b, faulty ? Buffer(BYTES) : a, b, N); // error uninitialized "Mul reads"
    Axpy(b, a, TWO, N);
    Store(y, b);
}

SOUND(integer_garbage_is_multiplied_away)
{
    auto bits = b.ReinterpretCast<int16_t>();
    Load(a, x);
    Muls(bits, bits, int16_t(0), N);
    Mul(bits, Buffer(BYTES).ReinterpretCast<int16_t>(), bits, N);
    Axpy(b, a, TWO, N);
    Store(y, b);
}

SOUND(garbage_is_not_selected)
{
    auto bits = Buffer(N / 8).ReinterpretCast<uint8_t>();
    Load(a, x);
    Compare(bits, a, a, CMPMODE::EQ, N);
    Select(b, bits, a, b, SELMODE::VSEL_TENSOR_TENSOR_MODE, N);
    Muls(b, b, TWO, N);
    Store(y, b);
}

SOUND(garbage_is_masked)
{
    uint64_t even[] = {0x5555555555555555, 0x5555555555555555}, odd[] = {~even[0], ~even[1]};
    Load(a, x);
    Exp(b, b, N);
    Muls(b, a, TWO, even, 4, {});
    Muls(b, a, TWO, odd, 4, {});
    Store(y, b);
}

SOUND(raw_pointer_fills_the_tail)
{
    Double(0, 500);
    for (uint32_t i = 500; i < N; i++)
        y.GetPhyAddr()[i] = 2 * float(x.GetPhyAddr()[i]);
}

SOUND(raw_pointer_fills_a_buffer)
{
    Exp(b, b, N);
    for (uint32_t i = 0; i < N; i++)
        ((half *)b.GetPhyAddr())[i] = 2 * float(x.GetValue(i));
    Store(y, b);
}

SOUND(references_fill_the_output)
{
    for (uint32_t i = 0; i < N; i++)
        y(i) = 2 * float(x(i));
}
