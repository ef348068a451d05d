"""`--op` in checkouts of the operator repositories."""

import json
import os
import shutil

import pytest

from support.npuctl import npuctl
from support.paths import PROJECTS
from support.repositories import COPY_OUT, OWN_API, UNIT_TEST, write_blas, write_cv, write_files
from support.toolkit import replace


@pytest.fixture
def blas(tmp_path):
    return write_blas(tmp_path / "ops-blas [1]")


@pytest.fixture
def cv(tmp_path):
    return write_cv(tmp_path / "ops-cv")


def run(kind, path, *words, status, environment=None):
    where = [] if environment else ["--local"]
    process = npuctl(environment or {"PATH": os.environ["PATH"]}, kind, *where, "--json", path,
                     *words, status=status)
    return json.loads(process.stdout) | {"log": process.stderr}


def test_a_pool_builds_the_chips_own_sources_and_runs_their_googletest(learner, blas):
    job = run("test", blas, "--op", "smove", "--soc", "ascend950", status=0,
              environment=learner.environment)
    assert [(case["name"], case["verdict"]) for case in job["cases"]] == [
        ("test/move/smove", "accepted")]
    assert "built for 3510" in job["log"]
    assert job["findings"] == []


@pytest.mark.parametrize("folder, soc", [("arch22", "ascend910b"), ("arch35", "ascend950")])
def test_a_missing_flag_is_an_error_as_it_is_anywhere_else(blas, folder, soc):
    replace(blas / f"blas/move/{folder}/smove_kernel.cpp", "PipeBarrier<PIPE_ALL>();", "")
    job = run("test", blas, "--op", "smove", "--soc", soc, status=1)
    assert job["verdict"] == "runtime_error"
    assert [(f["kind"], f["severity"]) for f in job["findings"]] == [("missing_sync", "error")]


def test_exec_builds_the_operator_and_gets_only_what_it_needs(blas):
    script = ("ls -d docs blas/* test/*; cd build/test/move/smove; "
              "msprof --application=./smove_test && cat PROF_*/*/op_summary_*.csv")
    job = run("exec", blas, "--op", "smove", "--", "bash", "-c", script, status=0)
    listed = [line for line in job["log"].split("\n") if line.startswith(("blas/", "test/", "doc"))]
    assert listed == ["blas/common", "blas/move", "blas/tiles", "test/frame", "test/move"]
    assert "[Success]" in job["log"]
    assert "Task Duration" in job["log"]


def test_an_archive_without_its_copy_out_never_writes_the_output(blas):
    replace(blas / "blas/move/arch22/smove_kernel.cpp", COPY_OUT, "// " + COPY_OUT)
    archive = shutil.make_archive(blas.parent / "upload", "zip", blas.parent, blas.name)
    job = run("test", archive, "--op", "smove", status=1)
    assert job["verdict"] == "wrong_answer"
    assert "The output target was never written" in job["message"]


def test_an_example_that_writes_just_past_its_output_passes_with_a_warning(cv):
    kernel = "image/sinh_custom/op_kernel/sinh_custom.cpp"
    write_files(cv, {"scripts/template/tool/sinh_custom/op_kernel/sinh_custom.cpp": ""})
    line = replace(cv / kernel, "y, OneRun(count))", "y, OneRun(count + 64))")
    job = run("test", cv, "--op", "sinh_custom", status=0)
    assert job["cases"][0]["verdict"] == "accepted"
    assert ("out_of_bounds", "warning", kernel, line) in [
        (found["kind"], found["severity"], found["file"], found["line"])
        for found in job["findings"]]


def test_an_example_calls_the_operators_hand_written_api(cv):
    job = run("test", write_files(cv, OWN_API), "--op", "sinh_custom", status=0)
    assert "by hand\n" in job["log"]
    assert job["cases"][0]["verdict"] == "accepted" and not job["findings"]


def test_unit_tests_reach_tiling_and_inference(cv):
    wrong = (UNIT_TEST % 5).replace("TEST(Sinh", "TEST(Wrong")
    write_files(cv, {"image/sinh_custom/tests/ut/op_host/test_wrong.cpp": wrong})
    job = run("test", cv, "--op", "sinh_custom", "--unit", status=1)
    assert job["verdict"] == "wrong_answer"
    assert "Wrong.TilesForAMadeUpChip" in job["message"]
    assert "[  PASSED  ] 3 tests." in job["log"]


@pytest.mark.parametrize("words, command", [
    ("--soc=ascend950 --ops=sinh_custom,add --pkg", "--op sinh_custom --soc ascend950"),
    ("-u --ophost --ops=sinh_custom", "--op sinh_custom --unit"),
    ("--run_example sinh_custom eager", "--op sinh_custom"),
])
def test_the_repositorys_script_names_the_command_that_works(cv, words, command):
    job = run("exec", cv, "--", "bash", "build.sh", *words.split(), status=1)
    assert job["verdict"] == "unsupported"
    assert f"`npuctl test . {command}`" in job["message"]
    assert f"`npuctl test . {command}`" in job["message_zh"]


def test_what_cannot_run_is_named(blas, cv):
    for path, words, verdict, said in [
        (PROJECTS / "sinh_caller", [], "unsupported", "calls aclnnSinhCustom, "),
        (cv, [], "invalid_submission", "Name the one"),
        (blas, ["--op", "smove", "--soc", "310p"], "unsupported", "no test of smove"),
        (blas, ["--op", "smove", "--unit"], "invalid_submission", "no host unit tests"),
    ]:
        job = run("test", path, *words, status=1)
        assert job["verdict"] == verdict and said in job["message"], job


def test_a_wrong_name_or_folder_is_refused_before_the_upload(blas):
    for path, words, said in [
        (blas, ["--op", "move"], "It has: smove."),
        (blas, ["--op", "../x"], "Name one operator"),
        (blas, ["--unit"], "Name one operator"),
        (blas / "blas", ["--op", "smove"], "top folder"),
    ]:
        assert said in npuctl({}, "test", "--local", path, *words, status=2).stderr


def test_a_binding_with_no_program_is_unsupported(tmp_path):
    write_files(tmp_path, {"add.asc": "#include <torch/extension.h>\n"})
    job = run("test", tmp_path, status=1)
    assert job["verdict"] == "unsupported" and "PyTorch" in job["message"]


def test_an_examples_readme_gives_its_steps_their_arguments(tmp_path):
    write_files(tmp_path, {
        "README.md": "```bash\n  SCENARIO=7  # 场景\r\n  cmake .. -DCHOICE=${SCENARIO};make -j\n"
                     "  python3 ../scripts/gen_data.py -n=$SCENARIO\n  ./demo given\n```\n",
        "CMakeLists.txt": "project(demo CXX)\nadd_executable(demo demo.cpp)\n"
                          "target_compile_definitions(demo PRIVATE CHOICE=${CHOICE})\n",
        "demo.cpp": '#include <cstdio>\n// __global__\n'
                    'int main(int, char **words) { printf("ran %d %s\\n", CHOICE, words[1]); }\n',
        "scripts/gen_data.py": "import sys\nprint('made', *sys.argv[1:])\n",
    })
    assert "made -n=7\nran 7 given\n" in run("test", tmp_path, status=0)["log"]
