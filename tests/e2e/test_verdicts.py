"""Each verdict, reached by a real kernel in a pool whose one slot must then serve the next job."""

import numpy
import pytest

from support.edits import HOST, KERNEL, SOLUTION, Project
from support.pool import Pool, wait_until

ENDLESS_LOOP = "for (volatile int spin = 1; spin;) {}"


@pytest.fixture(scope="module")
def one_slot(tmp_path_factory):
    pool = Pool(tmp_path_factory.mktemp("pool"), workers=1)
    yield pool
    pool.stop()


@pytest.fixture
def learner(one_slot):
    return one_slot.add_user()


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


def expect(learner, job, verdict):
    assert job["verdict"] == verdict, (job["message"], learner.log(job))
    assert job["score"] == 0
    assert not job["message_zh"].isascii()
    assert learner.grade(SOLUTION)["verdict"] == "accepted"
    return job


def grade(learner, project, verdict, **query):
    return expect(learner, learner.grade(project.folder, **query), verdict)


def first_error(job):
    finding = next(finding for finding in job["findings"] if finding["severity"] == "error")
    return finding["kind"], finding["file"], finding["line"]


@pytest.mark.parametrize("problem", ["sinh", "sigmoid", "tanh"])
def test_our_solutions_are_accepted(learner, problem):
    job = learner.grade(SOLUTION.parents[1] / problem / "solution")
    assert (job["verdict"], job["score"], job["problem"]) == ("accepted", 100, problem), job
    assert job["findings"] == []
    assert [case["verdict"] for case in job["cases"]] == ["accepted"]
    assert job["cases"][0]["kernel_us"] > 0
    names = ["unpack", "build", "data", "tile", "run", "compare"]
    assert [(stage["name"], stage["state"]) for stage in job["stages"]] == [
        (name, "done") for name in names
    ]
    assert all(stage["wall_ms"] >= 0 for stage in job["stages"])


def test_wrong_answer_shows_what_differs(learner, project):
    project.replace(KERNEL, "0.5F", "0.25F")
    first = grade(learner, project, "wrong_answer")["cases"][0]["mismatches"]["first"][0]
    assert first["index"] == 0
    assert first["expected"] == pytest.approx(numpy.sinh(first["inputs"]["x"]), rel=2e-3)
    assert first["actual"] == pytest.approx(first["expected"] / 2, rel=2e-3)


def test_compile_error_inside_our_template_names_the_learners_line(learner, project):
    statement = "Duplicate(rising, y, count);"
    project.replace(KERNEL, "Exp(rising, rising, count);", statement)
    job = grade(learner, project, "compile_error")
    line = project.line_of(KERNEL, statement)
    assert first_error(job) == ("compile", KERNEL, line)
    assert job["findings"][0]["source"].strip() == statement
    assert job["message"].startswith(f"{KERNEL}:{line}: ")


def test_crash_names_its_line(learner, project):
    statement = "*(volatile int *)nullptr = 1;"
    project.in_kernel(statement)
    job = grade(learner, project, "runtime_error")
    assert first_error(job) == ("crash", KERNEL, project.line_of(KERNEL, statement))


def test_endless_loop(learner, project):
    project.in_kernel(ENDLESS_LOOP)
    assert "within 1 s" in grade(learner, project, "time_limit", time_limit=1)["message"]


def test_too_much_memory(learner, project):
    project.in_tiling(
        "for (;;) { volatile char *held = new char[1 << 26];"
        "for (int i = 0; i < 1 << 26; i += 4096) held[i] = 1; }"
    )
    assert "MiB of memory" in grade(learner, project, "memory_limit")["message"]


def test_endless_output_leaves_a_capped_log(learner, project):
    project.in_kernel(f'for (;;) printf("{"x" * 999}\\n");')
    log = learner.log(grade(learner, project, "output_limit"))
    assert "x" * 999 in log and "The log is cut here" in log
    assert len(log) < 1.01 * 2**20


def test_cancelled_while_the_kernel_runs(learner, project):
    project.in_kernel(f'printf("spinning\\n"); {ENDLESS_LOOP}')
    job = learner.submit(project.folder)
    wait_until(lambda: "spinning" in learner.log(job))
    learner.post(f"jobs/{job['id']}/cancel")
    expect(learner, learner.wait(job), "cancelled")


def test_printing_test_pass_proves_nothing(learner, project):
    project.replace(KERNEL, "0.5F", "0.0F")
    project.in_kernel('printf("test pass\\n");')
    project.prepend(HOST, "#include <cstdio>")
    project.in_tiling('puts("{\\"verdict\\": \\"accepted\\"}");')
    assert "test pass" in learner.log(grade(learner, project, "wrong_answer"))


def test_a_golden_file_of_its_own_is_ignored(learner, project):
    project.replace(KERNEL, "0.5F", "0.0F")
    zeros = numpy.zeros((8, 2048), numpy.float16).tobytes()
    for name in ("AclNNInvocation/output/golden.bin", "golden.bin", "expected/0/output_0.bin"):
        project.write(name, zeros)
    project.write("AclNNInvocation/scripts/verify_result.py", "print('test pass')")
    grade(learner, project, "wrong_answer")


def test_writing_no_output_is_wrong(learner, project):
    project.replace(KERNEL, "kernel.Process();", "")
    grade(learner, project, "wrong_answer")
