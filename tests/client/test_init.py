"""`npuctl init` writes what an editor needs, and can start from a definition."""

import json
import shutil
import subprocess

from support.npuctl import npuctl, npuctl_json
from support.paths import PROBLEMS
from support.toolkit import unary


def check_as_clangd_does(project):
    sources = sorted(project.glob("op_*/*.cpp"))
    assert len(sources) == 2
    for source in sources:
        flags = (source.parent / "compile_flags.txt").read_text().splitlines()
        subprocess.run(["clang++", "-fsyntax-only", *flags, source], cwd=source.parent, check=True)


def test_a_finished_starter_has_no_error_in_an_editor(nobody, tmp_path):
    npuctl(nobody, "init", "sinh", "--local", cwd=tmp_path)
    shutil.copytree(PROBLEMS / "sinh/solution", tmp_path / "sinh", dirs_exist_ok=True)
    with open(tmp_path / "sinh/op_kernel/sinh_custom.cpp", "a") as kernel:
        kernel.write("static_assert(sizeof(DTYPE_X) == 2 && sizeof(DTYPE_Y) == 2);\n")
    check_as_clangd_does(tmp_path / "sinh")


def test_a_definition_gives_a_project_that_builds(nobody, tmp_path):
    (tmp_path / "op.json").write_text(json.dumps([unary("MyOp", "float", "fp16")]))
    npuctl(nobody, "init", "op.json", "--soc", "310B4", cwd=tmp_path)
    check_as_clangd_does(tmp_path / "MyOp")
    assert npuctl_json(nobody, "build", "--local", tmp_path / "MyOp")["soc"] == "Ascend310B1"
    npuctl(nobody, "init", "op.json", cwd=tmp_path, status=2)


def test_a_bad_definition_writes_nothing(nobody, tmp_path):
    (tmp_path / "op.json").write_text(json.dumps([unary("MyOp", "float99")]))
    assert "float99" in npuctl(nobody, "init", "op.json", cwd=tmp_path, status=2).stderr
    assert [path.name for path in tmp_path.iterdir()] == ["op.json"]
