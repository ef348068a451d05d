"""The timing model: what each mechanism costs, and which kernels get a hint."""

import json

import numpy as np
import pytest

from support.model import Kernels

SOURCE = """
#define PARAMETER(index) ((int64_t)arguments[1 + index])

// tile, tiles, buffers, exponentials, cache mode, whether only block 0 works
KERNEL(stream)
{
    uint32_t tile = PARAMETER(0), tiles = PARAMETER(5) && GetBlockIdx() ? 0 : PARAMETER(1);
    auto x = global<float>(arguments[0])[PARAMETER(5) ? 0 : GetBlockIdx() * tile * tiles];
    x.SetL2CacheHint(CacheMode(PARAMETER(4)));
    TPipe pipe;
    TQue<TPosition::VECIN, 2> queue;
    pipe.InitBuffer(queue, PARAMETER(2), tile * sizeof(float));
    for (uint32_t i = 0; i < tiles; i++) {
        auto local = queue.AllocTensor<float>();
        DataCopy(local, x[i * tile], tile); // load
        queue.EnQue(local);
        local = queue.DeQue<float>();
        for (int step = 0; step < PARAMETER(3); step++)
            Exp(local, local, tile);
        queue.FreeTensor(local);
    }
}

// tiles of 16 KiB, passes, cache mode
KERNEL(reread)
{
    auto x = global<float>(arguments[0])[GetBlockIdx() * PARAMETER(0) * 4096];
    x.SetL2CacheHint(CacheMode(PARAMETER(2)));
    LocalTensor<float> local(TPosition::VECIN, 0, 4096);
    for (int i = 0; i < PARAMETER(0) * PARAMETER(1); i++) {
        DataCopy(local, x[i % PARAMETER(0) * 4096], 4096);
        PipeBarrier<PIPE_MTE2>();
    }
}

// the addresses of destination and sources, the destination's block stride, calls
KERNEL(add)
{
    auto at = [&](int index) {
        return LocalTensor<float>(TPosition::VECCALC, PARAMETER(index), 8192);
    };
    auto z = at(0), x = at(1), y = at(2);
    BinaryRepeatParams strides(PARAMETER(3), 1, 1, PARAMETER(3) == 1 ? 8 : 1, 8, 8);
    int64_t before = GetSystemCycle();
    for (int i = 0; i < PARAMETER(4); i++)
        Add(z, x, y, 64, 64, strides); // add
    PipeBarrier<PIPE_ALL>();
    printf("ticks=%ld\\n", GetSystemCycle() - before);
}

// elements
KERNEL(scalar)
{
    LocalTensor<float> local(TPosition::VECCALC, 0, 4096);
    DataCopy(local, global<float>(arguments[0]), 4096);
    for (int i = 0; i < PARAMETER(0); i++)
        local.GetValue(i % 4096); // one value
}

// reads, the distance between them
KERNEL(scalar_global)
{
    for (int i = 0; i < PARAMETER(0); i++)
        global<float>(arguments[0]).GetValue(i * PARAMETER(1));
}

// whether the cores meet between their turns
KERNEL(turns)
{
    LocalTensor<float> local(TPosition::VECCALC, 0, 8192);
    for (int turn = 0; turn < 2; turn++) {
        for (int i = 0; i < 100 && turn == GetBlockIdx(); i++)
            Exp(local, local, 8192);
        if (PARAMETER(0))
            SyncAll();
    }
}
"""
CLOCK_MHZ = 1850
LAUNCH_US = 1.7
BYPASS, CACHED = 0, 1


class Timer:
    def __init__(self, folder, soc):
        self.kernels = Kernels(folder, SOURCE, soc)
        self.folder = folder

    def run(self, name, *parameters, floats=4096, **options):
        """Returns the launch's record, with its hints."""
        inputs = [np.zeros(floats, np.float32)]
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("NPUPOOL_PROFILE", str(self.folder))
            run = self.kernels.run(name, inputs, [], numbers=parameters, **options)
        assert not run.stopped
        record = json.loads((self.folder / "launches.jsonl").read_text().splitlines()[-1])
        record.pop("trace", None)
        hints = [finding for finding in run.all("finding") if finding["kind"] == "performance"]
        return record | {"hints": hints}

    def cycles(self, *arguments, **options):
        return (self.run(*arguments, **options)["duration_us"] - LAUNCH_US) * CLOCK_MHZ

    def stream(self, tile=4096, tiles=16, buffers=2, steps=4, blocks=48, alone=False):
        floats = tile * tiles * (1 if alone else blocks)
        parameters = (tile, tiles, buffers, steps, CACHED, alone)
        return self.run("stream", *parameters, floats=floats, blocks=blocks)


@pytest.fixture(scope="module")
def timer(tmp_path_factory):
    return Timer(tmp_path_factory.mktemp("timing"), "910B1")


@pytest.mark.parametrize(
    "z, x, y, block_stride, cycles_per_repeat",
    [
        (0x20000, 0, 0x10100, 1, 1),
        (0x20000, 0, 0x10000, 1, 2),  # Two reads in one group.
        (0x20000, 0, 0, 1, 1),  # One source, read once.
        (0x8000, 0, 0x10100, 1, 1),  # The write trails the read by a repeat.
        (0x8100, 0, 0x10100, 1, 2),  # A read and a write in one bank.
        (0x20000, 0, 0x10100, 16, 8),  # Eight writes in one group.
        (0x20000, 0, 0x10100, 17, 1),
    ],
)
def test_banks_set_the_pace_of_repeats(timer, z, x, y, block_stride, cycles_per_repeat):
    cycles = timer.cycles("add", z, x, y, block_stride, 100)
    assert cycles == pytest.approx(100 * (64 * cycles_per_repeat + 24), abs=20)


def test_without_auto_sync_vector_calls_overlap(timer):
    cycles = timer.cycles("add", 0x20000, 0, 0x10100, 1, 100, syncs_manually=True)
    assert cycles == pytest.approx(100 * 64 + 24, abs=20)


def test_the_system_counter_ticks_at_50_mhz(timer, capfd):
    timer.run("add", 0x20000, 0, 0x10100, 1, 1000)
    ticks = int(capfd.readouterr().out.partition("ticks=")[2])
    assert ticks == pytest.approx(1000 * 88 / CLOCK_MHZ * 50, abs=2)


def test_the_scalar_unit_waits_for_a_load_only_under_auto_sync(timer):
    load, reads = 16384 / 64 + 444, 100 * 11
    assert timer.cycles("scalar", 100) == pytest.approx(load + reads, abs=20)
    assert timer.cycles("scalar", 100, syncs_manually=True) == pytest.approx(reads, abs=20)


@pytest.mark.parametrize("distance, lines", [(0, 1), (1, 16), (16, 256)])
def test_scalar_reads_of_global_memory_pay_for_each_line(timer, distance, lines):
    cycles = timer.cycles("scalar_global", 256, distance)
    assert cycles == pytest.approx(256 * 11 + lines * 444, abs=20)


def test_a_second_buffer_hides_the_loads(timer):
    load, compute = 16384 / 64 + 444, 8 * (128 + 31)
    single, double = (timer.stream(buffers=n, steps=8, blocks=1)["duration_us"] for n in (1, 2))
    assert (single - LAUNCH_US) * CLOCK_MHZ == pytest.approx(16 * (load + compute), rel=0.01)
    # A tile's first call need not wait for the last result of the tile before.
    assert (double - LAUNCH_US) * CLOCK_MHZ == pytest.approx(load + 16 * (compute - 31), rel=0.01)


def test_surplus_blocks_run_in_turn(timer):
    def core_us(blocks):
        return timer.run("add", 0x20000, 0, 0x10100, 1, 10, blocks=blocks)["duration_us"] - 0.7

    assert core_us(48) == core_us(1)
    assert core_us(49) == pytest.approx(2 * core_us(1))
    assert core_us(144) == pytest.approx(3 * core_us(1))


def test_a_barrier_makes_cores_wait_for_each_other(timer):
    turn = 100 * (256 + 31)
    assert timer.cycles("turns", 0, blocks=2) == pytest.approx(turn, rel=0.01)
    assert 2 * turn < timer.cycles("turns", 1, blocks=2) < 2.1 * turn


def test_cores_share_the_bandwidth_of_memory(timer):
    crowded = timer.stream(tile=16384, tiles=8, steps=0)
    alone = timer.stream(tile=16384, tiles=8, steps=0, alone=True)
    bound_us = 48 * 8 * 65536 / (32 * 24 * CLOCK_MHZ)
    assert crowded["memory_bound_us"] == pytest.approx(bound_us, rel=0.001)
    assert bound_us + LAUNCH_US <= crowded["duration_us"] + 0.001 < bound_us * 1.1 + LAUNCH_US
    assert alone["duration_us"] < crowded["duration_us"] / 2


def test_the_l2_serves_what_fits_in_it_unless_it_is_bypassed(tmp_path):
    small_chip = Timer(tmp_path, "310B1")  # Its L2 holds 256 tiles.

    def fetched_passes(tiles, mode):
        record = small_chip.run("reread", tiles, 3, mode, floats=tiles * 4096)
        return record["memory_bound_us"] * 17 * 1224 / (tiles * 16384)

    assert fetched_passes(200, CACHED) == pytest.approx(1, rel=0.01)
    assert fetched_passes(300, CACHED) == pytest.approx(3, rel=0.01)
    assert fetched_passes(200, BYPASS) == pytest.approx(3, rel=0.01)


def test_any_launch_is_consistent_and_the_same_every_time(timer):
    random = np.random.default_rng(4)
    for _ in range(20):
        limits = {"tile": 600, "tiles": 12, "buffers": 3, "steps": 6, "blocks": 100}
        shape = {name: int(random.integers(1, limit)) for name, limit in limits.items()}
        shape["tile"] *= 8
        record = timer.stream(**shape)
        assert timer.stream(**shape) == record
        assert record["moved_bytes"] == 4 * shape["tile"] * shape["tiles"] * shape["blocks"]
        assert record["memory_bound_us"] < record["duration_us"]
        for core in record["cores"]:
            assert max(core[pipe] for pipe in ("S", "V", "MTE2")) <= core["us"]
            assert core["us"] < record["duration_us"]
        calls = {line["operation"]: line["calls"] for line in record["lines"]}
        tiles = shape["tiles"] * shape["blocks"]
        assert calls == {"DataCopy": tiles, "Exp": tiles * shape["steps"]}


HINTS = {
    "on 4 of the 48 cores": (None, lambda timer: timer.stream(blocks=4, tiles=64)),
    "wait for the slowest": (None, lambda timer: timer.stream(tiles=256, alone=True)),
    "take turns": ("// load", lambda timer: timer.stream(buffers=1, tiles=24)),
    "moves 256 bytes at a time": ("// load", lambda timer: timer.stream(tile=64, tiles=128)),
    "single elements": ("// one value", lambda timer: timer.run("scalar", 4096)),
    "Bank conflicts": ("// add", lambda timer: timer.run("add", 0x20000, 0, 0x10000, 1, 500)),
}


@pytest.mark.parametrize("words", HINTS)
def test_a_wasteful_kernel_gets_one_hint_at_its_line(timer, words):
    marker, run = HINTS[words]
    (hint,) = run(timer)["hints"]
    assert words in hint["message"] and hint["severity"] == "hint"
    assert hint.get("line") == (marker and timer.kernels.line_of(marker))


def test_sensible_and_tiny_kernels_get_none(timer):
    assert timer.stream(tiles=24)["hints"] == []
    assert timer.stream(tile=16384, tiles=8, buffers=1, steps=1)["hints"] == []  # Memory-bound.
    assert timer.stream(tile=64, tiles=16, buffers=1, blocks=8)["hints"] == []
    assert timer.run("scalar", 64)["hints"] == []
    assert timer.run("add", 0x20000, 0, 0x10100, 1, 500)["hints"] == []
