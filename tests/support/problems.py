"""Copies of shipped problems, changed and pushed to a pool."""

import json
import shutil

from support.edits import KERNEL
from support.paths import PROBLEMS

SOLUTIONS = ("solution/", "wrong/")


def copy_problem(folder, name="sinh", **settings):
    """Makes the folder a copy of a shipped problem, with these members of problem.json changed."""
    shutil.copytree(PROBLEMS / name, folder)
    change_problem(folder, **({"default": folder.name == name} | settings))
    return folder


def copy_bare_problem(folder, name="sinh", **settings):
    """The same, without the wrong solutions."""
    shutil.rmtree(copy_problem(folder, name, **settings) / "wrong")
    return folder


def add_wrong(folder, name, old, new):
    """Adds a wrong solution to a copy of sinh, which makes this edit to the kernel."""
    source = (folder / "solution" / KERNEL).read_text()
    assert source.count(old) == 1, old
    path = folder / "wrong" / name / KERNEL
    path.parent.mkdir(parents=True)
    path.write_text(source.replace(old, new))


def change_problem(folder, **settings):
    path = folder / "problem.json"
    path.write_text(json.dumps(json.loads(path.read_bytes()) | settings))


def folder_files(folder):
    paths = [path for path in sorted(folder.rglob("*")) if path.is_file()]
    return {str(path.relative_to(folder)): path.read_text() for path in paths}


def problem_files(folder):
    files = folder_files(folder)
    return {name: text for name, text in files.items() if not name.startswith(SOLUTIONS)}


def push(client, folder):
    """Returns the answer, whose JSON has the version."""
    return client.request("PUT", f"admin/problems/{folder.name}", {"files": problem_files(folder)})
