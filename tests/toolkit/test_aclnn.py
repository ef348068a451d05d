"""A project of several operators, built, installed and called by a C++11 program."""

import json
import shutil

import pytest

from support.paths import PROJECTS, TOOLKIT_ROOT
from support.toolkit import generate, shell, succeed, unary

BUILD_AND_LINK = """
bash project/build.sh
project/build_out/custom_opp_*.run --quiet --install-path="$PWD/my opp"
source "my opp/vendors/customize/bin/set_env.bash"
g++ -std=c++11 -D_GLIBCXX_USE_CXX11_ABI=0 project/caller.cpp -o caller \
    -I "$ASCEND_HOME_PATH/runtime/include" -I "$ASCEND_CUSTOM_OPP_PATH/op_api/include" \
    -L "$ASCEND_HOME_PATH/$(uname -m)-linux/lib64" -L "$ASCEND_CUSTOM_OPP_PATH/op_api/lib" \
    -lcust_opapi -lascendcl -lnnopbase -lacl_op_compiler
"""
CALL = 'source "my opp/vendors/customize/bin/set_env.bash"; ./caller'


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("aclnn")
    generate(folder, [unary("Affine", "float")])
    shutil.copytree(PROJECTS / "toolkit_operators", folder / "project", dirs_exist_ok=True)
    succeed(BUILD_AND_LINK, folder)
    return folder


def outcomes_of(script, folder, **options):
    lines = succeed(script, folder, **options).stdout.splitlines()
    return {name: outcome.strip() for name, _, outcome in (line.partition(":") for line in lines)}


@pytest.fixture(scope="module")
def outcomes(folder):
    return outcomes_of(CALL, folder)


def test_operators_compute_from_every_kind_of_argument(outcomes):
    expected = {
        "defaults": "299.5 302 307",
        "everything": "-15.5 -28 -43",
        "integers": "6 8 13",
        "empty": "",
        "list": "13.5 26.5 39.5",
        "workspace": str((16 << 20) + 64),
        "in place": "1 9 3 11",
        "repeated": "1 16 3 18",
        "template": "2.5 3.5",
        "version 2": "101 102",
        "description": "16384 32768 2048",
    }
    assert {name: outcomes[name] for name in expected} == expected


def test_misuse_gets_the_vendors_status_and_a_reason(outcomes):
    for name, status, reason in [
        ("no device", 107002, "aclrtSetDevice"),
        ("second device", 107001, "no device 1"),
        ("null input", 161001, "needs x"),
        ("mixed types", 161002, "x int32, y float32"),
        ("failed tiling", 561002, "GRAPH_SUCCESS"),
        ("no blocks", 561002, "SetBlockDim"),
        ("overrun", 507035, "affine"),
        ("no workspace", 161002, "workspace"),
        ("unselected", 561003, "ASCENDC_TPL_SEL"),
        ("no bytes", 100000, "size"),
        ("over capacity", 100000, "11 bytes"),
        ("into padding", 0, ""),
        ("past padding", 107000, "past the end"),
        ("freed twice", 107000, "already free"),
    ]:
        assert outcomes[name].split()[0] == str(status), name
        assert reason in outcomes[name], name


def test_reasons_follow_the_language(folder):
    assert "必选参数 x" in outcomes_of(CALL, folder, LANG="zh_CN.UTF-8")["null input"]


def test_a_fault_names_the_kernels_own_line(folder):
    assert "op_kernel/affine.cpp:" in shell(CALL, folder).stderr


def test_a_package_runs_only_on_its_own_family_of_chips(folder):
    assert outcomes_of(CALL, folder, NPUPOOL_SOC="910B4")["defaults"] == "299.5 302 307"
    refusal = outcomes_of(CALL, folder, NPUPOOL_SOC="310B1")["defaults"]
    assert refusal.startswith("561003") and "Ascend310B1" in refusal


def test_a_moved_toolkit_installs_into_its_own_vendors_folder(folder, tmp_path):
    moved = tmp_path / "ascend toolkit"
    shutil.copytree(TOOLKIT_ROOT, moved, symlinks=True, ignore=shutil.ignore_patterns("*.gch"))
    script = f"""
        project/build_out/custom_opp_*.run
        mv "$ASCEND_OPP_PATH/vendors/customize/op_api/lib/libcust_opapi.so" {tmp_path}
        LD_LIBRARY_PATH={tmp_path}:$LD_LIBRARY_PATH ./caller
    """
    assert outcomes_of(script, folder, toolkit_root=moved)["defaults"] == "299.5 302 307"
    assert (moved / "latest/opp/vendors/customize/op_api/include/aclnn_affine.h").exists()


def test_only_the_tiling_library_holds_host_code(folder):
    libraries = (folder / "my opp").rglob("*.so")
    holders = [path.name for path in libraries if b"The definition prints" in path.read_bytes()]
    assert holders == ["liboptiling.so"]


def test_operators_are_called_by_name(folder):
    any_length, four = ({"type": "float", "shape": [size]} for size in (-1, 4))
    (folder / "calls.json").write_text(json.dumps(
        [{"op": "SumAll", "input_desc": inputs} for inputs in ([any_length], [any_length, four])]))
    script = """
    g++ -std=c++11 project/by_name.cpp -o by_name -I "$ASCEND_HOME_PATH/include" \
        -L "$ASCEND_HOME_PATH/$(uname -m)-linux/devlib" -lascendcl -lacl_op_compiler -lopapi
    atc --singleop=calls.json --output models --soc_version=Ascend910B1 >/dev/null
    ASCEND_OPP_PATH="$PWD/my opp" ./by_name | grep -v "^The definition"
    """
    outcomes = outcomes_of(script, folder)
    assert outcomes == {
        "no attributes": "status 161001",
        "defaults": "305.5 306 306.5",
        "everything": "-21.5 -32 -42.5",
        "too many": "status 100021",
        "failed tiling": "status 561002",
        "wrong type": "status 100023",
        "dynamic": "6.5 12.5 18.5",
        "unknown": "status 100024",
        "model": "3.5 6.5 9.5",
        "model of another shape": "status 100024",
    }


def test_a_hand_written_api_chains_kernels_and_built_in_operators(folder):
    script = """
    g++ -std=c++17 project/by_hand.cpp -o by_hand -I "$ASCEND_HOME_PATH/include" \
        -L "$ASCEND_HOME_PATH/lib64" -lnnopbase -lascendcl -lregister -lnpumodel
    ASCEND_OPP_PATH="$PWD/my opp" ./by_hand 2>errors | grep -v "^The definition"
    """
    assert outcomes_of(script, folder) == {
        "transposed": "[3, 2] 1 7 3 9 5 11",
        "sliced": "[1, 2] 9 11",
        "squeezed": "[2, 3, 1] 1 3 5 7 9 11",
        "joined": "[2, 6] 1 3 5 1 3 5 7 9 11 7 9 11",
        "filled": "[2, 1] 2 2",
        "two kernels": "[2, 3] 42.5 60.5 78.5 96.5 114.5 132.5",
        "past its memory": "refused",
        "wrong shape": "refused",
        "absent operator": "refused",
    }
    assert (folder / "errors").read_text() == "The CPU model does not support l0op::Nothing.\n"
