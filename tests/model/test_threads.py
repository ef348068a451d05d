"""A large launch is executed on several threads, and gives what it gives on one."""

import os
import random
import re

import numpy as np
import pytest

from support.model import Kernels

TILE, TILES, BLOCKS, STEPS = 8192, 512, 64, 80
SOURCE = r"""#include <dirent.h>
constexpr int TILE = 8192, STEPS = 80;
enum { LOAD, STORE, ADD, EXP, SUM, RELOAD, ACCUMULATE, PEEK, POKE, GET, LAST_SUM, GARBAGE, STOP,
       CRASH, LIST_THREADS };

void list_threads()
{
    DIR *tasks = opendir("/proc/self/task");
    while (dirent *task = readdir(tasks))
        printf("thread %s\n", task->d_name);
    closedir(tasks);
}

KERNEL(interpret)
{
    const int *step = (int *)arguments[0] + 2 * STEPS * GetBlockIdx();
    GlobalTensor<half> x = global<half>(arguments[1]), y = global<half>(arguments[2]);
    LocalTensor<half> a(TPosition::VECCALC, 0, TILE), b(TPosition::VECCALC, 2 * TILE, TILE);
    LocalTensor<half> blank(TPosition::VECCALC, 4 * TILE, TILE);
    half *raw = (half *)arguments[2];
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
        case PEEK: Duplicate(b, raw[at], TILE); break;
        case POKE: raw[at] = half(i); break;
        case GET: Duplicate(b, a.GetValue(5), TILE); break;
        case LAST_SUM: Duplicate(b, GetAccVal<half>(), TILE); break;
        case GARBAGE: Add(b, b, blank, TILE), Adds(blank, a, half(1), TILE); break;
        case STOP: DataCopy(y[1 << 28], a, TILE); break;
        case CRASH: *(volatile int *)GetBlockNum() = 1; break; // crashes
        case LIST_THREADS: list_threads(); break;
        }
    }
}
"""
(LOAD, STORE, ADD, EXP, SUM, RELOAD, ACCUMULATE, PEEK, POKE, GET, LAST_SUM, GARBAGE, STOP, CRASH,
 LIST_THREADS) = range(15)
X = np.random.default_rng(0).uniform(-1, 1, (TILES, TILE)).astype(np.float16)
OWN_TILES = TILES // BLOCKS


@pytest.fixture(scope="module")
def kernels(tmp_path_factory):
    return Kernels(tmp_path_factory.mktemp("threads"), SOURCE, libraries=[])


def run_on(threads, kernels, program):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("NPUPOOL_THREADS", str(threads))
        return kernels.run("interpret", [program, X], [np.zeros_like(X)], blocks=BLOCKS)


def run_alike(kernels, program):
    alone, spread = run_on(1, kernels, program), run_on(3, kernels, program)
    assert spread.records == alone.records
    assert spread.outputs[0].tobytes() == alone.outputs[0].tobytes()
    return spread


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
    for disturbance in rng.choices([STORE, *range(RELOAD, STOP)], k=4):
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
def test_threads_start_once_a_launch_proves_large(kernels, capfd, threads, block, started):
    program = adding_program()
    program[block, -1] = LIST_THREADS, 0
    before = set(os.listdir("/proc/self/task"))
    run_on(threads, kernels, program)
    during = set(re.findall(r"thread (\d+)", capfd.readouterr().out))
    assert during and len(during - before) == started


@pytest.mark.parametrize("seed", range(24))
def test_races_raw_pointers_and_scalars_come_out_as_on_one_thread(kernels, seed):
    assert not run_alike(kernels, random_program(seed)).stopped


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
