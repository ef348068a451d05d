/* AllocTensor, EnQue, DeQue and FreeTensor out of turn. */
#include "frame.h"

FAULT(tensor_never_freed)
{
    for (int turn = 0; turn < 3; turn++) {
        LocalTensor<half> tile = in.AllocTensor<half>(); // error queue_misuse "FreeTensor"
        if (!faulty)
            in.FreeTensor(tile);
    }
    Double();
}

FAULT(enqueued_twice)
{
    LocalTensor<half> tile = in.AllocTensor<half>();
    in.EnQue(tile); // cause
    if (faulty)
        in.EnQue(tile); // error queue_misuse "still in a queue"
    in.DeQue<half>();
    Double();
}

FAULT(dequeued_from_the_other_queue)
{
    in.EnQue(in.AllocTensor<half>());
    faulty ? out.DeQue<half>() : in.DeQue<half>(); // error queue_misuse "empty"
    Double();
}

FAULT(queue_too_shallow)
{
    TQue<TPosition::VECIN, 1> shallow;
    pipe.InitBuffer(shallow, 2, 32);
    shallow.EnQue(shallow.AllocTensor<half>());
    if (!faulty)
        shallow.DeQue<half>();
    shallow.EnQue(shallow.AllocTensor<half>()); // error queue_misuse "depth 1"
    shallow.DeQue<half>();
    Double();
}

FAULT(queue_without_memory)
{
    TQue<TPosition::VECIN, 1> forgotten;
    if (!faulty)
        pipe.InitBuffer(forgotten, 1, 32);
    forgotten.AllocTensor<half>(); // error queue_misuse "InitBuffer"
    Double();
}

FAULT(too_many_buffers_at_one_position)
{
    TQue<TPosition::VECIN, 1> many;
    pipe.InitBuffer(many, 9, 32);
    for (int turn = 0; turn < 9; turn++) {
        LocalTensor<half> tile = many.AllocTensor<half>();
        many.FreeTensor(tile); // warning queue_misuse "9 V_MTE2 flags"
        if (!faulty)
            many.FreeAllEvent();
    }
    Double();
}

FAULT(too_many_buffers_held_at_once)
{
    TQue<TPosition::VECIN, 1> many;
    LocalTensor<half> tiles[9];
    pipe.InitBuffer(many, 9, 32);
    for (int turn = 0; turn < 8 + faulty; turn++)
        tiles[turn] = many.AllocTensor<half>();
    for (int turn = 0; turn < 8 + faulty; turn++)
        many.FreeTensor(tiles[turn]); // error queue_misuse "9 V_MTE2 flags"
    Double();
}

FAULT(freed_twice)
{
    LocalTensor<half> tile = in.AllocTensor<half>();
    for (int turn = 0; turn <= faulty; turn++)
        in.FreeTensor(tile); // warning queue_misuse "already free"
    Double();
}

FAULT(freed_to_the_other_queue)
{
    LocalTensor<half> tile = in.AllocTensor<half>();
    faulty ? out.FreeTensor(tile) : in.FreeTensor(tile); // warning queue_misuse "another queue"
    Double();
}

FAULT(used_after_it_is_freed)
{
    LocalTensor<half> tile = in.AllocTensor<half>();
    if (faulty)
        in.FreeTensor(tile); // cause
    Duplicate(tile, TWO, N); // warning queue_misuse "has freed"
    Double();
}

FAULT(left_in_the_queue)
{
    out.EnQue(out.AllocTensor<half>()); // warning queue_misuse "when the block ends"
    if (!faulty)
        out.DeQue<half>();
    Double();
}

SOUND(double_buffering, blocks = 2)
{
    for (uint32_t start = block * 256; start < block * 256 + 256; start += 32) {
        LocalTensor<half> input = in.AllocTensor<half>();
        DataCopy(input, x[start], 32);
        in.EnQue(input);
        input = in.DeQue<half>();
        LocalTensor<half> output = out.AllocTensor<half>();
        Muls(output, input, TWO, 32);
        out.EnQue(output);
        in.FreeTensor(input);
        output = out.DeQue<half>();
        DataCopy(y[start], output, 32);
        out.FreeTensor(output);
    }
}
