"""A finding names the file that was compiled, whatever copies of it the upload holds."""

import shutil

import pytest

from support.edits import KERNEL, Project
from support.local import run_local
from support.npuctl import npuctl
from support.paths import PROJECTS
from support.workspaces import Workspace

FAULTS = {"compile": "Exq(rising, rising, count);", "model": "Exp(rising[1], rising, count);"}


def faulty_with_copies(tmp_path, fault):
    (tmp_path / "upload").mkdir()
    project = Project(tmp_path / "upload")
    for folder in "Backup/op_kernel", "answer", "../Backup/op_kernel", "project/op_kernel":
        project.write(f"{folder}/sinh_custom.cpp", (project.folder / KERNEL).read_bytes())
    project.replace(KERNEL, "Exp(rising, rising, count);", FAULTS[fault])
    shutil.copytree(PROJECTS / "sinh_caller", project.folder / "AclNNInvocation")
    return project


def place_of_error(job):
    error = next(finding for finding in job["findings"] if finding["severity"] == "error")
    return error["path"], error["source"].strip()


@pytest.mark.parametrize("fault", FAULTS)
@pytest.mark.parametrize("kind", ["submit", "test"])
def test_a_copy_of_the_kernel_is_never_named(tmp_path, kind, fault):
    project = faulty_with_copies(tmp_path, fault)
    job = run_local(project.folder.parent, kind=kind)
    assert place_of_error(job) == (f"upload/SinhCustom/{KERNEL}", FAULTS[fault])


@pytest.mark.parametrize("script, path", [
    ("bash build.sh", KERNEL),
    ("mkdir ../Made && cp -r op_* ../Made && cd ../Made && bash build.sh", KERNEL),
    (f"cp {KERNEL} answer && cp answer/*.cpp op_kernel && sh build.sh", KERNEL),
    ("mkdir New && cp -r op_* New && echo >>New/op_kernel/sinh_custom.cpp && bash New/build.sh",
     f"New/{KERNEL}"),
])
def test_a_script_that_copies_sources_is_followed(tmp_path, script, path):
    project = faulty_with_copies(tmp_path, "compile")
    job = run_local(project.folder, kind="exec", command=f"bash -c 'cd SinhCustom; {script}'")
    assert place_of_error(job) == (f"SinhCustom/{path}", FAULTS["compile"])


def test_the_line_is_quoted_as_it_was_compiled(tmp_path):
    project = Project(tmp_path)
    script = f"cd SinhCustom; sed -i s/Exp/Exq/ {KERNEL}; bash build.sh"
    job = run_local(project.folder, kind="exec", command=f"bash -c '{script}'")
    assert place_of_error(job) == (f"SinhCustom/{KERNEL}", FAULTS["compile"])


def test_a_fault_of_several_cases_is_printed_once(learner, tmp_path):
    project = Project(tmp_path)
    project.replace(KERNEL, "TPosition::VECOUT", "TPosition::VECIN")
    run = npuctl(learner.environment, "submit", project.folder, "--problem=sinh-any", "--practice",
                 status=1)
    quoted = [line for line in run.stdout.splitlines() if " | " in line]
    assert quoted and len(quoted) == len(set(quoted))
    assert "in the cases" in run.stdout and "\nCase " not in run.stdout.partition("Verdict")[2]


def test_a_learners_build_script_is_never_swapped(learner, tmp_path):
    workspace = Workspace(learner)
    project, own = Project(tmp_path), "#!/bin/bash\ncmake --preset=default\n"
    for file in project.folder.glob("op_*/*"):
        workspace.write(str(file.relative_to(tmp_path)), file.read_bytes())
    workspace.write("SinhCustom/build.sh", own)
    packed = workspace.shell("tar c SinhCustom | tar xO SinhCustom/build.sh; mv SinhCustom MySinh")
    assert packed == own
    workspace.shell("cd MySinh; ./build.sh; ls build_out/*.run; cd ..; mv MySinh Last")
    assert workspace.read("Last/build.sh") == own
