"""Copies of shipped problems, changed and pushed to a pool."""

import json
import shutil

from support.paths import PROBLEMS

SOLUTIONS = ("solution/", "wrong/")


def copy_problem(folder, name="sinh", **settings):
    """Makes the folder a copy of a shipped problem, with these members of problem.json changed."""
    shutil.copytree(PROBLEMS / name, folder)
    change_problem(folder, **({"default": folder.name == name} | settings))
    return folder


def change_problem(folder, **settings):
    path = folder / "problem.json"
    path.write_text(json.dumps(json.loads(path.read_bytes()) | settings))


def problem_files(folder):
    paths = [path for path in sorted(folder.rglob("*")) if path.is_file()]
    files = {str(path.relative_to(folder)): path.read_text() for path in paths}
    return {name: text for name, text in files.items() if not name.startswith(SOLUTIONS)}


def push(client, folder):
    """Returns the answer, whose JSON has the version."""
    return client.request("PUT", f"admin/problems/{folder.name}", {"files": problem_files(folder)})
