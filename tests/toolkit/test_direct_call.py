"""Direct-call and .asc projects, built with CMake as on a learner's own machine."""

import json
import re
import shutil
from collections import Counter

import pytest

from support.paths import PROJECTS
from support.toolkit import shell, succeed

EXPECTED = [i * 3 + 0.5 for i in range(128)]
KERNEL_FAULT = 507035
FORMS = ["out/bin/on_cpu -", "out/bin/on_npu macro", "out/bin/on_npu chevrons"]
FORMS += ["out/bin/on_npu file", "./by_ccec chevrons"]

# The flags that projects in the CCE language give their compiler.
CCEC = """ccec -xcce -I"$ASCEND_HOME_PATH/acllib/include" -O2 -std=c++17 --cce-auto-sync \
    --cce-aicore-arch=dav-m300 -mllvm -api-deps-filter -fPIC -pthread"""
BUILD = f"""
export LD_LIBRARY_PATH=$PWD/out/lib
cmake -B build -DSOC_VERSION=Ascend910B4 -DCMAKE_INSTALL_PREFIX=out
cmake --build build -j2
cmake --install build
{CCEC} -o scale.o -c "$PWD/scale.cpp"
{CCEC} -o main.o -c main.cpp
ccec --cce-fatobj-link main.o scale.o -o by_ccec -lstdc++ -lpem_davinci -lruntime_camodel -lascendcl
"""


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = shutil.copytree(PROJECTS / "direct", tmp_path_factory.mktemp("direct") / "我的 算子")
    succeed(BUILD, folder)
    return folder


def run(project, command, **variables):
    """Returns the chip, the status and the values that the program prints."""
    words = succeed(f"LD_LIBRARY_PATH=out/lib {command}", project, **variables).stdout.split()
    return words[0], int(words[1]), [float(word) for word in words[2:]]


def line_of(comment):
    text = (PROJECTS / "direct/scale.cpp").read_text()
    return text[: text.index(f"/* {comment} */")].count("\n") + 1


def reported(project, tmp_path, command, key):
    report = tmp_path / "report"
    _, status, _ = run(project, command, NPUPOOL_REPORT=str(report))
    records = [json.loads(line) for line in report.read_text().splitlines()]
    return status, [record[key] for record in records if key in record]


@pytest.mark.parametrize("form", FORMS)
def test_every_form_computes_and_names_the_faulty_line(project, tmp_path, form):
    assert run(project, f"{form} 0")[1:] == (0, EXPECTED)

    _, findings = reported(project, tmp_path, f"{form} 1", "finding")
    [finding] = [finding for finding in findings if finding["kind"] == "out_of_bounds"]
    assert (finding["file"], finding["line"]) == (str(project / "scale.cpp"), line_of("stores"))
    assert re.search(r"\by\b", finding["message"])

    status, [crash] = reported(project, tmp_path, f"{form} 2", "crash")
    assert (crash["file"], crash["line"]) == (str(project / "scale.cpp"), line_of("crashes"))
    assert status == (0 if "on_cpu" in form else KERNEL_FAULT)


def test_a_binary_refuses_too_few_arguments(project):
    assert run(project, "out/bin/on_npu short 0")[1] == 107000


@pytest.mark.parametrize(
    "form, asked, chip",
    [
        ("out/bin/on_cpu -", "Ascend910B1", "Ascend910A"),
        ("out/bin/on_npu macro", "Ascend910B1", "Ascend910B4"),
        ("./by_ccec chevrons", "Ascend910B1", "Ascend310B1"),
        ("./by_ccec chevrons", "Ascend310B4", "Ascend310B4"),
    ],
)
def test_a_program_runs_as_the_chip_it_was_built_for(project, form, asked, chip):
    assert run(project, f"{form} 0", NPUPOOL_SOC=asked)[0] == chip


@pytest.mark.parametrize("form", FORMS[:2])
def test_gdb_stops_at_a_line_of_the_kernel(project, form):
    line = line_of("multiplies")
    commands = ["set breakpoint pending on", f"break scale.cpp:{line} if start == 64", "run"]
    commands += ["print tiling.factor", "next"]
    options = " ".join(f"-ex '{command}'" for command in commands)
    output = succeed(f"LD_LIBRARY_PATH=out/lib gdb -nx -batch {options} --args {form} 0", project)
    assert re.search(rf"^{line}\s+Muls\(.*\n\$1 = 3\n{line + 1}\s+Adds\(", output.stdout, re.M)


def test_a_single_file_launches_each_kind_of_kernel(project):
    output = succeed("out/bin/single", project).stdout
    assert Counter(re.findall(r"(\w+) (cube|vector)$", output, re.M)) == {
        ("plain", "vector"): 2,
        ("cube", "cube"): 1,
        ("one_to_one", "cube"): 1,
        ("one_to_one", "vector"): 1,
        ("one_to_two", "cube"): 1,
        ("one_to_two", "vector"): 2,
    }
    assert output.startswith("unrecorded 107000\n")
    assert output.endswith("ramp 0 7 14\nelapsed 1\n")


def test_npu_smi_describes_a_model(tmp_path):
    output = succeed("npu-smi info", tmp_path, NPUPOOL_SOC="ascend310b4").stdout
    assert re.search(r"^\| 0 +310B4 +\| OK", output, re.M)
    assert "no card, but a CPU model of Ascend310B4" in output
    assert shell("npu-smi set -t reset", tmp_path).returncode == 2
