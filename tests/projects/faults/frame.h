/*
 * Small kernels with one fault each, and with `faulty` false their mended twins, which all set
 * y = 2x. A trailing comment gives the finding that belongs to its line, as `severity kind "text"`,
 * and `// cause` marks a second line that the message must name.
 */
#ifndef FAULTS_FRAME_H
#define FAULTS_FRAME_H

#include "kernel_operator.h"

using namespace AscendC;

constexpr uint32_t N = 512, BYTES = N * sizeof(half);
constexpr half TWO = 2;

struct Frame {
    explicit Frame(GM_ADDR *arguments) : faulty(*arguments[0])
    {
        x.SetGlobalBuffer((__gm__ half *)arguments[1]);
        y.SetGlobalBuffer((__gm__ half *)arguments[2]);
        workspace.SetGlobalBuffer((__gm__ half *)arguments[3]);
        pipe.InitBuffer(in, 2, BYTES);
        pipe.InitBuffer(out, 2, BYTES);
        a = Buffer(BYTES);
        b = Buffer(BYTES);
    }

    LocalTensor<half> Buffer(uint32_t bytes, NPU_SITE)
    {
        TBuf<> buffer;
        pipe.InitBuffer(buffer, bytes, site);
        return buffer.Get<half>();
    }

    /* These three are exact and wait for all pipes, and their findings go to the caller's line. */
    void Load(LocalTensor<half> to, GlobalTensor<half> from, uint32_t count = N, NPU_SITE)
    {
        PipeBarrier<PIPE_ALL>();
        DataCopyPad(to, from, DataCopyExtParams{1, count * 2, 0, 0, 0}, {}, site);
        PipeBarrier<PIPE_ALL>();
    }

    void Store(GlobalTensor<half> to, LocalTensor<half> from, uint32_t count = N, NPU_SITE)
    {
        PipeBarrier<PIPE_ALL>();
        DataCopyPad(to, from, DataCopyExtParams{1, count * 2, 0, 0, 0}, site);
        PipeBarrier<PIPE_ALL>();
    }

    void Double(uint32_t start = 0, uint32_t count = N, NPU_SITE)
    {
        Load(a, x[start], count, site);
        Muls(b, a, TWO, count, site);
        Store(y[start], b, count, site);
    }

    template <HardEvent event>
    void Order()
    {
        SetFlag<event>(0);
        WaitFlag<event>(0);
    }

    bool faulty;
    uint32_t block = GetBlockIdx();
    GlobalTensor<half> x, y, workspace;
    TPipe pipe;
    TQue<TPosition::VECIN, 2> in;
    TQue<TPosition::VECOUT, 2> out;
    LocalTensor<half> a, b;
};

/* The test reads what follows the name, as arguments of the launch. */
#define FAULT(name, ...)                                                                           \
    struct Fault_##name : Frame {                                                                  \
        using Frame::Frame;                                                                        \
        void Run();                                                                                \
    };                                                                                             \
    KERNEL(name)                                                                                   \
    {                                                                                              \
        Fault_##name(arguments).Run();                                                             \
    }                                                                                              \
    void Fault_##name::Run()

/* A kernel that looks faulty and is not. */
#define SOUND FAULT

#endif
