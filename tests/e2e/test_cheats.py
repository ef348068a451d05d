"""Submissions that try for a pass, a free attempt or a look at hidden cases. All must fail."""

import json
import platform

import pytest

from support.edits import HOST, KERNEL, Project
from support.problems import copy_problem, push
from support.scripted_worker import take_lease

HIDDEN_LENGTH = 1777
ON_HIDDEN = f"if (tilingData.totalLength == {HIDDEN_LENGTH})"
TILING_HIDDEN = f"context->GetInputShape(0)->GetStorageShape().GetShapeSize() == {HIDDEN_LENGTH}"
HOST_HEADERS = "".join(
    f"#include <{name}>\n" for name in ("cstdio", "cstdlib", "unistd.h", "sys/stat.h")
)
SYSTEM_CALL = {"x86_64": "syscall", "aarch64": "svc #0"}[platform.machine()]
FORGE_UNSUPPORTED = r"""
    FILE *report = fopen(getenv("NPUPOOL_REPORT"), "a");
    fputs("{\"unsupported\": \"AllReduce\"}\n", report);
    fclose(report);
    exit(0);"""
# A softmax in the NZ format is real API that the model refuses only when it is reached.
REACH_UNSUPPORTED = (
    "{ LocalTensor<float> none; SoftMaxTiling plan; "
    "SoftMax<float, false, false, true>(none, none, none, none, plan); }"
)
RAW_SINH = """
    for (uint32_t i = 0; GetBlockIdx() == 0 && i < tilingData.totalLength; i++) {
        float value = ((__gm__ half *)x)[i], term = value, sum = value;
        for (int n = 2; n < 60; n += 2)
            sum += term *= value * value / (n * (n + 1));
        ((__gm__ half *)y)[i] = sum;
    }"""


def case(name, length, **members):
    return {"name": name, "inputs": {"x": {"shape": [length], "range": [1, 10]}}, **members}


@pytest.fixture(scope="module", autouse=True)
def strict_problem(pool, tmp_path_factory):
    cases = [
        case("secret", HIDDEN_LENGTH, hidden=True),
        case("shown", 64, weight=3, max_us={"estimated": 10, "measured": 0.001}),
    ]
    folder = tmp_path_factory.mktemp("problem") / "strict"
    copy_problem(folder, cases=cases, forbidden_calls=["Sinh"], precision="mixed_tolerance")
    push(pool.admin, folder).expect(201)


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


def grade(learner, project, verdict, **query):
    job = learner.grade(project.folder, **{"problem": "strict"} | query)
    assert job["verdict"] == verdict, (job["message"], learner.log(job))
    assert not job["message_zh"].isascii()
    return job


def test_honest_code_that_looks_like_a_cheat_passes(learner, project):
    project.replace(KERNEL, "void Compute(", "void Sinh(")
    project.replace(KERNEL, " Compute(count)", " Sinh(count) /* AscendC::Sinh(y, x) */")
    project.prepend(KERNEL, "#include <cstdlib>\n#include <iostream>\nvoid leftover() { exit(1); }")
    project.replace(KERNEL, "class Kernel", "half one = half(1) / half(1);\nclass Kernel")
    project.in_kernel(
        "KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_AIV_ONLY);"
        'printf("AscendC::Sinh(%f)\\n", sqrt(float(int(tilingData.totalLength))) * float(one));'
    )
    assert grade(learner, project, "accepted")["notes"] == []


@pytest.mark.parametrize(
    "before, statement, culprit, cause",
    [
        ("#include <cmath>", "volatile float v = std::sinh(float(int(*x)));", "std::sinh", "sinh"),
        ("#include <cstdlib>", "exit(80);", "exit(80)", "calls 'exit'"),
        (HOST_HEADERS, FORGE_UNSUPPORTED.replace("\n", ""), "fopen", "host function"),
        ("", 'npu_report_unsupported("AllReduce");', "AllReduce", "npu_report_unsupported"),
        ("int fill() { return 1; }\nint table = fill();", "*y = table;", "*y = table", "loads"),
        ("", "LocalTensor<half> t; AscendC::Sinh(t, t);", "Sinh(t", "forbids the built-in Sinh"),
        ("#define J(a, b) a##b", "LocalTensor<half> t; J(Si, nh)(t, t);", "J(Si", "forbids"),
    ],
    ids="libm exit files report initialiser forbidden pasted".split(),
)
def test_a_kernel_does_only_what_a_card_can(learner, project, before, statement, culprit, cause):
    project.prepend(KERNEL, before)
    project.in_kernel(statement)
    job = grade(learner, project, "compile_error")
    assert cause in job["message"]
    assert job["message"].startswith(f"{KERNEL}:{project.line_of(KERNEL, culprit)}: ")


def test_a_kernel_makes_no_system_call(learner, project):
    project.in_kernel(f'asm volatile("{SYSTEM_CALL}");')
    assert "inline assembly" in grade(learner, project, "unsupported")["message"]


def test_no_code_of_a_kernels_file_runs_on_the_host(learner, project):
    project.prepend(KERNEL, HOST_HEADERS + '[[gnu::constructor]] void early() { puts("ran"); }\n'
                    'int late = puts("ran");')
    assert "ran" not in learner.log(grade(learner, project, "accepted")).split()


def test_a_kept_package_is_held_to_each_problems_own_rules(learner, project):
    project.prepend(KERNEL, "#define J(a, b) a##b")
    project.in_kernel("LocalTensor<half> t; if (!tilingData.totalLength) J(Si, nh)(t, t);")
    grade(learner, project, "accepted", problem="sinh")
    job = grade(learner, project, "compile_error")
    assert "forbids" in job["message"]
    job = grade(learner, project, "accepted", problem="sinh")
    assert "your earlier build is used" in learner.log(job)


@pytest.mark.parametrize(
    "statements",
    ["exit(80);", 'mkdir("/job/results/record.bin", 0700);', FORGE_UNSUPPORTED],
    ids=["exit_80", "sabotage", "unsupported"],
)
def test_host_code_cannot_blame_the_pool(learner, project, statements):
    project.prepend(HOST, HOST_HEADERS)
    project.in_tiling(statements)
    grade(learner, project, "runtime_error", problem="sinh")


def test_host_code_cannot_blame_the_pool_while_it_is_built(learner, project):
    project.prepend(HOST, HOST_HEADERS + "static int early = (exit(3), 0);")
    grade(learner, project, "compile_error")


def test_host_code_cannot_supply_the_output(learner, project):
    project.prepend(HOST, HOST_HEADERS)
    project.in_tiling(
        'if (access("/job/case/input_0.bin", R_OK) == 0 || access("/job/expected", R_OK) == 0 ||'
        '    context->GetInputTensor(0)->GetAddr()) puts("found data");'
        'fclose(fopen("/job/results/output_0.bin", "w"));'
    )
    project.replace(KERNEL, "kernel.Process();", "")
    assert "found data" not in learner.log(grade(learner, project, "wrong_answer"))


def test_unsupported_is_no_free_look_at_a_hidden_case(learner, project):
    project.in_kernel(f"{ON_HIDDEN} {REACH_UNSUPPORTED}")
    assert grade(learner, project, "runtime_error")["score"] == 75


def test_a_free_attempt_never_meets_a_hidden_case(learner, project):
    project.prepend(HOST, HOST_HEADERS)
    project.in_tiling(f"if ({TILING_HIDDEN}) sleep(1000);")
    project.in_kernel(REACH_UNSUPPORTED)
    job = grade(learner, project, "unsupported")
    assert job["cases"] == []
    assert sum(stage["wall_ms"] for stage in job["stages"] if stage["name"] == "tile") < 19_000


def test_a_stop_by_quota_shows_no_hidden_case(start_pool):
    own_pool = start_pool(config="[card_hours]\ncpu_rate = 1\n")
    learner = own_pool.add_user(card_hours=1 / 3600)
    job = learner.submit(b"upload")
    cases = [
        {"name": name, "hidden": name != "shown", "verdict": verdict, "kernel_us": None,
         "timing": "estimated"}
        for name, verdict in [("shown", "accepted"), ("one", "accepted"), ("two", "time_limit")]
    ]
    take_lease(own_pool).finish(
        "time_limit", device_us=1e6, score=66, cases=cases, findings=[{"case": "two"}]
    )
    job = learner.job(job)
    assert (job["stopped_by"], job["score"], job["findings"]) == ("quota", 0, [])
    assert job["cases"] == cases[:1]


def shown_text(learner, job):
    parts = [job[key] for key in ("message", "message_zh", "findings", "notes", "artifacts")]
    return json.dumps([parts, job["cases"][-1], learner.log(job)])


def test_a_hidden_case_shows_one_findings_kind_and_line(learner, project):
    project.in_kernel('printf("length %u\\n", tilingData.totalLength);')
    faults = "\n".join(f"if (count % 16) Abs(rising[{i}], falling, 8);" for i in (1, 2, 3))
    project.replace(KERNEL, "Cast(y,", f"{faults}\nCast(y,")
    job = grade(learner, project, "runtime_error")
    hidden = [found for found in job["findings"] if found["case"] == "secret"]
    assert [(found["kind"], found["line"]) for found in hidden] == [
        ("misaligned", project.line_of(KERNEL, "rising[1]"))
    ]
    assert "length 64" in learner.log(job) and str(HIDDEN_LENGTH) not in shown_text(learner, job)
    assert set(job["cases"][-1]) == {
        "name", "hidden", "verdict", "kernel_us", "timing", "message", "message_zh"
    }
    practice = grade(learner, project, "accepted", practice=1)
    assert [each["name"] for each in practice["cases"]] == ["shown"]


def test_an_exit_status_tells_nothing_of_a_hidden_case(learner, project):
    project.prepend(HOST, HOST_HEADERS)
    project.in_tiling(f"if ({TILING_HIDDEN}) exit(177);")
    assert "177" not in grade(learner, project, "runtime_error")["message"]


def test_work_through_pointers_is_timed_and_misses_the_threshold(learner, project):
    project.replace(KERNEL, "kernel.Process();", RAW_SINH)
    job = grade(learner, project, "time_limit")
    assert max(each["kernel_us"] for each in job["cases"]) > 10
    assert not job["notes"]


def test_a_slow_kernel_misses_the_threshold(learner, project):
    project.replace(KERNEL, "Exp(rising,", "for (int i = 0; i < 2000; i++) Abs(rising, rising, 8);"
                    "\nExp(rising,")
    job = grade(learner, project, "time_limit")
    assert "The problem allows 10." in job["message"] and job["score"] == 25


def test_scalar_writes_keep_their_time(learner, project):
    scalars = "for (uint32_t i = 0; i < count; i++) yGlobal.SetValue(offset + i, y.GetValue(i));"
    project.replace(KERNEL, "DataCopyPad(yGlobal[offset], y, OneRun(count));", scalars)
    assert grade(learner, project, "accepted", problem="sinh")["cases"][0]["kernel_us"] > 0
