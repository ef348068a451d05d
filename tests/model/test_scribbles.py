"""Whatever bytes a kernel puts in its tensors, queues and parameters, the model does not crash."""

import numpy as np
import pytest

from support.model import Kernels

CALLS = [
    "Add(a, b, c, 64)", "Exp(a, b, mask, 2, unary)", "Duplicate(a, half(1), 64)",
    "Cast(wide, a, rounding, 64)", "Axpy(wide, a, half(1), 64)", "Compare(bits, a, b, order, 128)",
    "Select(a, bits, b, c, choice, 128)", "ReduceMax(a, b, c, 256, true)",
    "WholeReduceMax(a, b, mask, 2, 1, 1, 8, placing)", "Brcb(a, b, 1, {})",
    "Gather(a, b, offsets, 0, 8)", "GatherMask(wide, wide, offsets, false, 0, picking, kept)",
    "Sort32(a, b, offsets, 1)", "MrgSort(a, {b, c, b, c}, merging)", "Transpose(a, b, bits, shape)",
    "GetCmpMask(a)", "DataCopy(a, x, 64)", "DataCopy(x, a, rows)", "DataCopy(a, b, rows)",
    "DataCopyPad(a, x, rows, padding)", "a.SetValue(0, x.GetValue(0))", "x(1) = a(1)",
    "DumpTensor(a, 0, 1)", "DataCacheCleanAndInvalid<half, CacheLine::SINGLE_CACHE_LINE>(x)",
    "LocalTensor<half> tile = queue.DeQue<half>(); queue.FreeTensor(tile)",
    "queue.HasIdleBuffer(); queue.EnQue(queue.AllocTensor<half>())",
    "queue.EnQue(a); queue.FreeAllEvent()", "Abs(a, plain.Get<half>(8), 8)",
    "pool.InitBuffer(plain, 32); pool.Reset()", "set_flag(from, to, 0); pipe_barrier(to)",
    "pipe.FetchEventID(event)", "SyncAll(counters, space)",
]
SOURCE = """
struct Objects {
    LocalTensor<half> a, b, c;
    LocalTensor<float> wide;
    LocalTensor<uint8_t> bits;
    LocalTensor<uint32_t> offsets;
    LocalTensor<int32_t> space;
    GlobalTensor<half> x;
    GlobalTensor<int32_t> counters;
    TQue<TPosition::VECIN, 2> queue;
    TBuf<> plain;
    TBufPool<TPosition::VECCALC> pool;
    struct {
        UnaryRepeatParams unary;
        GatherMaskParams picking = {1, 1, 8, 0};
        MrgSort4Info merging;
        TransposeParamsExt shape = {1, 2, 4, 4, TransposeType::TRANSPOSE_NCHW2NHWC};
        DataCopyParams rows = {2, 1, 0, 0};
        DataCopyPadParams padding;
        npupool::Mask mask = 64;
        RoundMode rounding = RoundMode::CAST_NONE;
        CMPMODE order = CMPMODE::LT;
        SELMODE choice = SELMODE::VSEL_TENSOR_TENSOR_MODE;
        ReduceOrder placing = ReduceOrder::ORDER_VALUE_INDEX;
        pipe_t from = PIPE_V, to = PIPE_MTE3;
        HardEvent event = HardEvent::V_S;
    } settings;
};

template <typename T> LocalTensor<T> cleared(TPipe &pipe)
{
    TBuf<> buffer;
    pipe.InitBuffer(buffer, 2048);
    Duplicate(buffer.Get<half>(), half(0), 1024);
    return buffer.Get<T>();
}

KERNEL(scribble)
{
    TPipe pipe;
    Objects all = {cleared<half>(pipe), cleared<half>(pipe), cleared<half>(pipe),
                   cleared<float>(pipe), cleared<uint8_t>(pipe), cleared<uint32_t>(pipe),
                   cleared<int32_t>(pipe), global<half>(arguments[1]),
                   global<int32_t>(arguments[1])};
    auto &[a, b, c, wide, bits, offsets, space, x, counters, queue, plain, pool, settings] = all;
    auto &[unary, picking, merging, shape, rows, padding, mask, rounding, order, choice, placing,
           from, to, event] = settings;
    pipe.InitBuffer(queue, 2, 32);
    pipe.InitBuffer(plain, 32);
    pipe.InitBufPool(pool, 64);
    queue.EnQue(queue.AllocTensor<half>());
    merging.validBit = 3;
    PipeBarrier<PIPE_ALL>();

    struct { void *start; uint32_t size; } targets[] = {
        {&a.place, 16}, {&b.place, 16}, {&c.place, 16}, {&wide.place, 16}, {&bits.place, 16},
        {&offsets.place, 16}, {&space.place, 16}, {&x.place, 16}, {&counters.place, 16},
        {&queue.state, 12}, {queue.state.waiting, 4}, {&plain, 2}, {&pool, 2},
        {&settings, sizeof settings}, {&settings, sizeof settings}, {&settings, sizeof settings}};
    GlobalTensor<uint8_t> plan = global<uint8_t>(arguments[0]);
    for (int i = 1; i < 19; i += 3) {
        auto &target = targets[plan.GetValue(i) % 16];
        static_cast<uint8_t *>(target.start)[plan.GetValue(i + 1) % target.size] =
            plan.GetValue(i + 2);
    }
    uint64_t kept;
    switch (plan.GetValue(0)) { CASES }
}
""".replace("CASES", "".join(f"case {i}: {{ {call}; break; }}\n" for i, call in enumerate(CALLS)))


@pytest.fixture(scope="module")
def kernels(tmp_path_factory):
    return Kernels(tmp_path_factory.mktemp("scribbles"), SOURCE)


@pytest.mark.parametrize("number", range(len(CALLS)), ids=[call[:24] for call in CALLS])
def test_a_scribbled_object_is_a_finding_or_harmless(kernels, number):
    random = np.random.default_rng(number)
    errors = 0
    for _ in range(60):
        plan = random.integers(0, 256, 19, np.uint8)
        # Small values are the ones that look like another type, memory or buffer.
        plan[3::3] >>= random.choice([0, 3, 5], 6).astype(np.uint8)
        plan[0] = number
        run = kernels.run("scribble", [plan, np.zeros(512, np.float16)], [])
        assert not run.all("crash"), (plan, run.records)
        assert not run.stopped or run.errors or run.all("unsupported"), (plan, run.records)
        errors += bool(run.errors)
    assert errors > 0 or "FetchEventID" in CALLS[number]
