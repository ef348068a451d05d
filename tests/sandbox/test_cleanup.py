"""No process, file or cgroup outlives its owner for long, and none of a living owner's is taken."""

import os
import secrets
from pathlib import Path

from support.sandbox import processes_with, wait_until


def start_daemon(sandbox):
    """Starts a command that never ends. Returns its folder, its mark and its owner's cgroups."""
    folder, options = sandbox.work_folder("work")
    mark = secrets.token_hex(8)
    script = f"setsid bash -c 'touch started; exec -a {mark} sleep 1000' & sleep 1000"
    sandbox.send("run", commands=[{"argv": ["bash", "-c", script]} | options])
    wait_until((folder / "started").exists)
    memberships = Path(f"/proc/{max(processes_with(mark))}/cgroup").read_text().splitlines()
    mounts = [Path("/sys/fs/cgroup"), *Path("/sys/fs/cgroup").iterdir()]
    names = [line.split(":/")[1] for line in memberships if "npupool-sandbox." in line]
    cgroups = [(mount / n).parent for mount in mounts for n in names if (mount / n).is_dir()]
    assert bool(cgroups) == (sandbox.greeting["cgroup"] > 0)
    return folder, mark, cgroups


def test_daemons_end_with_the_command(sandbox):
    mark = secrets.token_hex(8)
    script = f"""(setsid bash -c 'touch started; exec -a {mark} sleep 1000' &)
        until test -e started; do sleep 0.01; done"""
    assert sandbox.shell(script)["exit_code"] == 0
    assert processes_with(mark) == []


def test_any_tree_is_removed(host, sandbox):
    _, options = sandbox.work_folder("work")
    script = """import os
for _ in range(600):
    os.mkdir("d" * 50); os.chdir("d" * 50); open("file", "w").close(); os.chmod("..", 0o100)"""
    assert sandbox.python(script, **options)["end"] == "disk"
    sandbox.close()
    assert os.listdir(host.temporary) == []


def test_runs_leak_no_descriptor_or_folder(host, sandbox):
    def held():
        return len(os.listdir(f"/proc/{sandbox.process.pid}/fd")), set(host.temporary.rglob("*"))

    before = held()
    sandbox.shell("touch /tmp/file")
    sandbox.run("yes")
    sandbox.run("true", directory="/nowhere")
    assert held() == before


def test_the_next_start_sweeps_up_after_kill_9_but_not_before(host, sandbox):
    folder, mark, cgroups = start_daemon(sandbox)
    host.start().close()
    assert processes_with(mark) and all(path.exists() for path in [folder, *cgroups])

    sandbox.process.kill()
    sandbox.close()
    wait_until(lambda: not processes_with(mark))

    def swept():
        host.start().close()
        return not os.listdir(host.temporary) and not any(path.exists() for path in cgroups)

    wait_until(swept)
