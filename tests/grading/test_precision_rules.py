"""The C rules give the verdicts of their statements in NumPy, on errors near their limits."""

import numpy as np
import pytest

from support.grading import from_bfloat16

TRIALS = 300
FRACTION_BITS = {"float16": 10, "bfloat16": 7, "float32": 23}
MIXED_LIMITS = {
    "float16": (2**-9, 2**-9, 0.1),
    "bfloat16": (2**-6, 2**-6, 1),
    "float32": (2**-10, 2**-16, 0.01),
}
RELATIVE_LIMITS = {
    "float16": (2**-10, 2**-11, 2**-16),
    "bfloat16": (2**-7, 2**-8, 2**-16),
    "float32": (2**-13, 2**-14, 2**-30),
}
TRAINING_LIMITS = {"float16": 1e-3, "bfloat16": 8e-3, "float32": 1e-4}


def mixed_tolerance(dtype, golden, actual, _):
    relative, absolute, cap = MIXED_LIMITS[dtype]
    error = np.abs(actual - golden)
    ulp = 2 ** (np.floor(np.log2(np.abs(golden))) - FRACTION_BITS[dtype])
    matching = np.count_nonzero(error <= absolute + relative * np.abs(golden))
    return matching * 100 >= golden.size * 99 and np.all(error <= np.maximum(cap, 32 * ulp))


def relative_error(dtype, golden, actual, _):
    limit, small_value, small_error = RELATIVE_LIMITS[dtype]
    error = np.abs(actual - golden)
    relative = error / (np.abs(golden) + 1e-7)
    relative[(np.abs(golden) < small_value) & (error <= small_error)] = 0
    return relative.mean() < limit and relative.max() < 10 * limit


def training_sample(dtype, golden, actual, offset):
    step = np.float16 if dtype == "float16" else np.float32
    golden, actual, limit = golden.astype(step), actual.astype(step), TRAINING_LIMITS[dtype]
    error = np.abs(actual - golden)
    relative = error / (np.maximum(np.abs(actual), np.abs(golden)) + step(offset))
    counts = [np.count_nonzero(~(errors <= step(limit))) for errors in (error, relative)]
    smaller = np.minimum(error, relative).astype(np.float64)
    return min(counts) <= golden.size * limit and np.all(smaller <= 10 * float(step(limit)))


def near_miss(generator, dtype):
    """Returns a golden tensor, and a stored output in which some values are a little off."""
    size = generator.integers(1, 6000)
    golden = generator.choice([-1, 1], size) * 2 ** generator.uniform(-4, 4, size)
    golden *= 2 ** generator.uniform(-9, 6)
    spoiled = generator.random(size) < 10 ** generator.uniform(-3.5, 0)
    noise = generator.normal(0, RELATIVE_LIMITS[dtype][0] * 2 ** generator.uniform(-1, 7), size)
    actual = golden * (1 + spoiled * noise.clip(-0.9, 0.9))
    if generator.random() < 0.1:
        actual[generator.integers(size)] = generator.choice([np.nan, np.inf, -np.inf])
    if dtype == "bfloat16":
        return golden, (actual.astype(np.float32).view(np.uint32) + 0x8000 >> 16).astype(np.uint16)
    return golden, actual.astype(dtype)


@pytest.mark.parametrize("dtype", FRACTION_BITS)
@pytest.mark.parametrize(
    "rule, offset",
    [(mixed_tolerance, 0), (relative_error, 0), (training_sample, 0), (training_sample, 1e-3)],
)
def test_a_rule_agrees_with_numpy(grading, rule, offset, dtype):
    generator = np.random.default_rng(2)
    verdicts = []
    for trial in range(TRIALS):
        golden, stored = near_miss(generator, dtype)
        actual = from_bfloat16(stored) if dtype == "bfloat16" else stored
        with np.errstate(all="ignore"):
            verdicts.append(rule(dtype, golden, actual.astype(np.float64), offset))
        assert grading.passes(rule.__name__, dtype, golden, stored, offset) == verdicts[-1], trial
    assert 0.1 < np.mean(verdicts) < 0.9


@pytest.mark.parametrize("dtype", FRACTION_BITS)
def test_the_error_bound_agrees_with_numpy(grading, dtype):
    generator = np.random.default_rng(3)
    verdicts = []
    for trial in range(TRIALS):
        golden, stored = near_miss(generator, dtype)
        actual = from_bfloat16(stored) if dtype == "bfloat16" else stored
        share = RELATIVE_LIMITS[dtype][0] * 2 ** generator.uniform(0, 8)
        tolerances = (share * np.abs(golden)).astype(np.float32)
        exponents = np.floor(np.log2(np.abs(golden))).clip(-14 if dtype == "float16" else -126)
        allowed = tolerances + 2 ** (exponents - FRACTION_BITS[dtype])
        verdicts.append(np.all(np.abs(actual - golden) <= allowed))
        has_passed = grading.passes("error_bound", dtype, golden, stored, tolerances=tolerances)
        assert has_passed == verdicts[-1], trial
    assert 0.1 < np.mean(verdicts) < 0.9


@pytest.mark.parametrize("dtype", ["float16", "float32", "float64"])
def test_the_exact_rule_takes_only_the_nearest_value_of_the_type(grading, dtype):
    golden = np.linspace(0.1, 0.9, 1000)
    stored = golden.astype(dtype)
    assert grading.passes("exact", dtype, golden, stored)
    stored[777] = np.nextafter(stored[777], stored[778])
    assert not grading.passes("exact", dtype, golden, stored)
