"""Uses the toolkit as a learner does on their own machine: in a shell that sourced set_env.sh."""

import json
import os
import subprocess

from support.paths import TOOLKIT_ROOT


def shell(script, folder, toolkit_root=TOOLKIT_ROOT, **variables):
    return subprocess.run(
        ["bash", "-ec", f'source "$0/set_env.sh"\n{script}', toolkit_root],
        cwd=folder,
        env={"PATH": os.environ["PATH"], "LANG": "C.UTF-8", **variables},
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=300,
    )


def succeed(script, folder, **options):
    run = shell(script, folder, **options)
    assert run.returncode == 0, run.stdout + run.stderr
    return run


def tensor(name, *types):
    return {"name": name, "param_type": "required", "format": ["ND"] * len(types), "type": types}


def unary(name, *types):
    return {"op": name, "input_desc": [tensor("x", *types)], "output_desc": [tensor("y", *types)]}


def generate(folder, definitions, options="-c ai_core-Ascend910B1"):
    """Runs msopgen, which writes `folder`/project."""
    (folder / "op.json").write_text(json.dumps(definitions))
    return shell(f"msopgen gen -i op.json -lan cpp -out project {options}", folder)


def replace(path, old, new):
    """Edits a file, and returns the number of the line that `new` starts on."""
    text = path.read_text()
    path.write_text(text.replace(old, new, 1))
    return text[: text.index(old)].count("\n") + 1
