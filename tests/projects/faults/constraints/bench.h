/*
 * One kernel for each constraint, named after its row. With `faulty` it breaks the constraint at
 * the line whose comment gives the severity, and without it is the mended twin.
 */
#ifndef CONSTRAINTS_BENCH_H
#define CONSTRAINTS_BENCH_H

#include "kernel_operator.h"

using namespace AscendC;

constexpr uint32_t BYTES = 4096;

struct Bench {
    explicit Bench(GM_ADDR *arguments) : faulty(*arguments[0])
    {
        x.SetGlobalBuffer((__gm__ half *)arguments[1]);
        zeros.SetGlobalBuffer((__gm__ int32_t *)arguments[2]);
        a = Buffer(BYTES);
        b = Buffer(BYTES);
        c = Buffer(BYTES);
    }

    /* It holds zeros, and every pipe is idle. */
    template <typename T = half>
    LocalTensor<T> Buffer(uint32_t bytes)
    {
        TBuf<> buffer;
        pipe.InitBuffer(buffer, bytes);
        Duplicate(buffer.Get<half>(), half(0), bytes / 2);
        PipeBarrier<PIPE_ALL>();
        return buffer.Get<T>();
    }

    bool faulty;
    uint32_t block = GetBlockIdx();
    GlobalTensor<half> x;
    GlobalTensor<int32_t> zeros;
    TPipe pipe;
    LocalTensor<half> a, b, c;
};

#define AS(Type, tensor) (tensor).ReinterpretCast<Type>()
#define FLUSH(tensor) DataCacheCleanAndInvalid<half, CacheLine::SINGLE_CACHE_LINE>(tensor)

/* The test reads what follows the name, as arguments of the launch. A name may end in `_2`. */
#define BREACH(name, ...)                                                                          \
    struct Breach_##name : Bench {                                                                 \
        using Bench::Bench;                                                                        \
        void Run();                                                                                \
    };                                                                                             \
    KERNEL(name)                                                                                   \
    {                                                                                              \
        Breach_##name(arguments).Run();                                                            \
    }                                                                                              \
    void Breach_##name::Run()

/* The same with no TPipe. */
#define BARE_BREACH(name) KERNEL(name)

#endif
