"""A large launch is executed on several threads, and gives what it gives on one."""

import os
import random
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from support.model import Kernels

TILE, TILES, BLOCKS, STEPS = 8192, 512, 64, 80
SOURCE = r"""constexpr int TILE = 8192, STEPS = 80;
enum { LOAD, STORE, ADD, EXP, SUM, RELOAD, ACCUMULATE, PEEK, POKE, GET, LAST_SUM, GARBAGE, GATHER,
       MASK, PAD, REFER, STOP, CRASH, FILL_PIPE };

void flush(GlobalTensor<half> tensor)
{
    DataCacheCleanAndInvalid<half, CacheLine::ENTIRE_DATA_CACHE>(tensor);
}

half store_and_look(GlobalTensor<half> place, LocalTensor<half> values, const half &first)
{
    flush(place);
    for (int i = 0; i < 1000; i++) {
        Adds(values, values, half(1), TILE), PipeBarrier<PIPE_ALL>();
        DataCopy(place, values, TILE), PipeBarrier<PIPE_ALL>();
    }
    return first;
}

KERNEL(interpret)
{
    const __gm__ int *step = (__gm__ int *)arguments[0] + 2 * STEPS * GetBlockIdx();
    GlobalTensor<half> x = global<half>(arguments[1]), y = global<half>(arguments[2]);
    LocalTensor<half> a(TPosition::VECCALC, 0, TILE), b(TPosition::VECCALC, 2 * TILE, TILE);
    LocalTensor<half> blank(TPosition::VECCALC, 4 * TILE, TILE);
    LocalTensor<uint32_t> offsets(TPosition::VECCALC, 6 * TILE, 64);
    __gm__ half *raw = (__gm__ half *)arguments[2];
    DataCopy(b, x, TILE);
    Duplicate(a, half(1), TILE);
    for (int i = 0; i < STEPS; i++, step += 2) {
        int at = step[1] * TILE;
        PipeBarrier<PIPE_ALL>();
        switch (step[0]) {
        case LOAD: DataCopy(a, x[at], TILE); break;
        case STORE: DataCopy(y[at], a, TILE); break;
        case ADD: Add(a, a, b, TILE); break;
        case EXP: Exp(a, a, TILE); break; // overflows
        case SUM: RepeatReduceSum(a, b, 64, 128, 0, 1, 1, 8); break;
        case RELOAD: DataCopy(b, y[at], TILE); break;
        case ACCUMULATE: SetAtomicAdd<half>(), DataCopy(y[at], a, TILE), SetAtomicNone(); break;
        case PEEK: Duplicate(b, half(raw[at]), TILE), flush(y); break;
        case POKE: raw[at] = half(i), flush(y); break;
        case GET: Duplicate(b, a.GetValue(5), TILE); break;
        case LAST_SUM: Duplicate(b, GetAccVal<half>(), TILE); break;
        case GARBAGE: Add(b, b, blank, TILE), Adds(blank, a, half(1), TILE); break;
        case GATHER: Duplicate(offsets, 2u, 64), Gather(b, a, offsets, 0, 64); break;
        case MASK: Duplicate(a, half(0), TILE), Mul(b, blank, a, TILE); break;
        case PAD: DataCopyPad(b, y[at], {1, 2, 0, 0, 0}, {true, 0, 15, half(7)}); break;
        case REFER: Duplicate(b, store_and_look(y[at], a, *(half *)(raw + at)), TILE); break;
        case STOP: DataCopy(y[1 << 28], a, TILE); break;
        case CRASH: *(volatile int *)GetBlockNum() = 1; break; // crashes
        case FILL_PIPE: for (int n = 0; n < 1000; n++) printf("%1000d", n); break;
        }
    }
}
"""
(LOAD, STORE, ADD, EXP, SUM, RELOAD, ACCUMULATE, PEEK, POKE, GET, LAST_SUM, GARBAGE, GATHER, MASK,
 PAD, REFER, STOP, CRASH, FILL_PIPE) = range(19)
X = np.random.default_rng(0).uniform(-1, 1, (TILES, TILE)).astype(np.float16)
OWN_TILES = TILES // BLOCKS


@pytest.fixture(scope="module")
def kernels(tmp_path_factory):
    return Kernels(tmp_path_factory.mktemp("threads"), SOURCE)


def run_on(threads, kernels, program):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("NPUPOOL_THREADS", str(threads))
        return kernels.run("interpret", [program, X], [np.zeros_like(X)], blocks=BLOCKS)


def run_alike(kernels, program):
    alone, spread = run_on(1, kernels, program), run_on(3, kernels, program)
    assert spread.records == alone.records
    assert spread.outputs[0].tobytes() == alone.outputs[0].tobytes()
    return spread


def threads_around(launch):
    """This process's threads before the launch, and while its kernel prints into a full pipe."""
    def watch():
        with open(reader, "rb") as pipe:
            pipe.read(1)
            during = set(os.listdir("/proc/self/task"))
            pipe.read()
        return during

    (reader, writer), output = os.pipe(), os.dup(1)
    with ThreadPoolExecutor() as pool:
        watcher = pool.submit(watch)
        before = set(os.listdir("/proc/self/task"))
        os.dup2(writer, 1)
        try:
            launch()
        finally:
            os.dup2(output, 1)
            os.close(output)
            os.close(writer)
        return before, watcher.result()


def adding_program():
    """Each block adds the first tile to each of its own, eight times."""
    steps = [LOAD, *[ADD] * 8, STORE]
    return np.array([[(step, tile) for step in steps] for tile in range(TILES)],
                    np.int32).reshape(BLOCKS, STEPS, 2)


def random_program(seed):
    """Mostly work on a block's own tiles, with a few steps that need what came before them."""
    rng = random.Random(seed)
    program = np.array([[(rng.choice([LOAD, LOAD, STORE, ADD, EXP, SUM]),
                          block * OWN_TILES + rng.randrange(OWN_TILES)) for _ in range(STEPS)]
                        for block in range(BLOCKS)], np.int32)
    for disturbance in rng.choices([STORE, *range(RELOAD, REFER)], k=4):
        block, step = rng.randrange(1, BLOCKS), rng.randrange(3, STEPS - 3)
        tile, last_blocks_tile = block * OWN_TILES, (block - 1) * OWN_TILES
        program[block - 1, -1] = rng.choice([STORE, RELOAD]), last_blocks_tile
        program[block, step - 3:step + 3] = [
            (SUM, 0), (STORE, tile), (LOAD, tile),
            (disturbance, rng.choice([tile, last_blocks_tile])), (ADD, 0), (STORE, tile + 1)]
    return program


def test_threads_compute_what_numpy_does(kernels):
    expected = X
    for _ in range(8):
        expected = expected + X[0]
    assert np.array_equal(run_alike(kernels, adding_program()).output, expected)


@pytest.mark.parametrize("threads, block, started", [(3, 32, 3), (1, 32, 0), (3, 0, 0)])
def test_threads_start_once_a_launch_proves_large(kernels, threads, block, started):
    program = adding_program()
    program[block, -1] = FILL_PIPE, 0
    before, during = threads_around(lambda: run_on(threads, kernels, program))
    assert during and len(during - before) == started


@pytest.mark.parametrize("seed", range(24))
def test_races_raw_pointers_and_scalars_come_out_as_on_one_thread(kernels, seed):
    assert not run_alike(kernels, random_program(seed)).stopped


def test_a_reference_shows_what_was_stored_after_it_was_made(kernels):
    program = adding_program()
    program[0, :3] = (REFER, 0), (ADD, 0), (STORE, TILES - 1)
    program[0, 3:], program[1:] = (ADD, 0), (ADD, 0)
    assert (run_alike(kernels, program).output[-1] == 2002).all()


def test_cpu_mode_stays_on_one_thread_as_its_pointers_go_unseen(tmp_path):
    kernels, program = Kernels(tmp_path, SOURCE, libraries=[]), adding_program()
    program[32, -1] = FILL_PIPE, 0
    before, during = threads_around(lambda: run_on(3, kernels, program))
    assert during <= before


def test_the_first_overflow_is_the_one_named(kernels):
    program = adding_program()
    program[30:, 1:6, 0] = EXP
    (hint,) = [f for f in run_alike(kernels, program).all("finding") if f["kind"] == "precision"]
    # The first core takes block 48 before the second core starts.
    assert (hint["line"], hint["core"]) == (kernels.line_of("overflows"), 48)


@pytest.mark.parametrize("ending", [STOP, CRASH])
def test_a_launch_that_stops_keeps_what_it_had_written(kernels, ending):
    program = adding_program()
    program[20, 35] = ending, 0
    run = run_alike(kernels, program)
    assert run.stopped and run.outputs[0][20 * OWN_TILES + 2].any()
    assert not run.outputs[0][20 * OWN_TILES + 3].any()
