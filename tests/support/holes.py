"""Checks that the model doubts just those results which an unwritten element would change."""

import numpy as np

# A kernel works on `source`, a copy of its input that has a hole, and leaves 1,024 results.
SOURCE = """
template <typename T, typename Result> struct Holed {
    explicit Holed(GM_ADDR *given) : arguments(given), source(global<T>(given[3])),
                                     results(global<Result>(given[3] + 16384))
    {
        for (int64_t i = 0; i < 2048; i++)
            if (i != (int64_t)arguments[4])
                source.SetValue(i, global<T>(arguments[0]).GetValue(i));
        DataCacheCleanAndInvalid<T, CacheLine::ENTIRE_DATA_CACHE>(source);
    }
    ~Holed()
    {
        PipeBarrier<PIPE_ALL>();
        int64_t probe = (int64_t)arguments[5];
        for (int64_t i = 0; i < (probe < 0 ? 1024 : 1); i++)
            global<Result>(arguments[2]).SetValue(i, results.GetValue(probe < 0 ? i : probe));
    }
    GM_ADDR *arguments;
    GlobalTensor<T> source;
    GlobalTensor<Result> results;
};
"""
NONE, ALL = -1, -1


def check_holes(kernels, name, data, extra, dtype, holes, kind=0):
    def run(data, hole, probe):
        return kernels.run(name, [data, extra], [np.zeros(1024, dtype)], kind=kind,
                           workspace_bytes=32768, numbers=[hole, probe])

    random = np.random.default_rng(0)
    for hole in holes:
        low, high = data.copy(), data.copy()
        low[hole], high[hole] = data.min() - 1, data.max() + 1
        whole = run(low, NONE, ALL)
        assert not whole.errors
        changes = whole.output != run(high, NONE, ALL).output
        changed = random.permutation(np.flatnonzero(changes))[:3]
        assert changed.size
        near = np.clip(np.add.outer(changed, [0, -1, 1, 32]), 0, 1023)
        for probe in {*near.flat, *random.integers(0, 1024, 3)}:
            kinds = {f["kind"] for f in run(data, hole, probe).all("finding")} - {"performance"}
            assert kinds == ({"uninitialized"} if changes[probe] else set()), (hole, probe)
