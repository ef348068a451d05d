"""The shipped problems refuse their wrong solutions, and take right ones that round otherwise."""

import pytest

from support.grading import wrong_solution
from support.local import run_local
from support.paths import PROBLEMS
from support.toolkit import replace

SEEDS = [f"{number:02}" * 32 for number in range(3)]
WRONG = [(path.parts[-3], path.name) for path in sorted(PROBLEMS.glob("*/wrong/*"))]
# These are right on ordinary inputs, so they are tried under more seeds.
SUBTLE = {
    ("softmax", "subtracts-minimum"): "whole range",
    ("layernorm", "one-pass"): "far from zero",
    ("reduce-sum", "half-total"): "rise and fall",
    ("sinh", "zero-tail"): "exam",
    ("sinh", "overwrites-input"): "exam",
}


def failed_cases(project, problem, seed):
    job = run_local(project, problem=problem, seed=seed)
    assert job["cases"], job
    return [case["name"] for case in job["cases"] if case["verdict"] != "accepted"]


def test_every_problem_has_three_wrong_solutions_that_say_what_is_wrong():
    for problem in (path.parent for path in PROBLEMS.glob("*/problem.json")):
        assert len(list(problem.glob("wrong/*"))) >= 3, problem
    for path in PROBLEMS.glob("*/wrong/*/*/*"):
        assert path.read_text().startswith("// "), path
        assert (path.parents[3] / "solution" / path.relative_to(path.parents[1])).exists(), path


@pytest.mark.parametrize("problem, name", [pair for pair in WRONG if pair not in SUBTLE])
def test_a_wrong_solution_builds_and_fails(tmp_path, problem, name):
    assert failed_cases(wrong_solution(problem, name, tmp_path / "project"), problem, SEEDS[0])


@pytest.mark.parametrize("seed", SEEDS, ids=lambda seed: seed[:2])
@pytest.mark.parametrize("problem, name", SUBTLE)
def test_a_subtle_mistake_fails_the_case_that_is_meant_for_it(tmp_path, problem, name, seed):
    project = wrong_solution(problem, name, tmp_path / "project")
    assert SUBTLE[problem, name] in failed_cases(project, problem, seed)


@pytest.mark.parametrize("seed", SEEDS, ids=lambda seed: seed[:2])
def test_one_float_total_over_a_whole_row_is_accepted(tmp_path, seed):
    project = wrong_solution("reduce-sum", "half-total", tmp_path / "project")
    kernel = project / "op_kernel/reduce_sum_custom.cpp"
    replace(kernel, "ReduceSum(total, tile, sums, count);", "for (uint32_t i = 0; i < count; i++)")
    replace(kernel, "sum = static_cast<float>(static_cast<T>(sum + total.GetValue(0)));",
            "sum += tile.GetValue(i);")
    assert failed_cases(project, "reduce-sum", seed) == []
