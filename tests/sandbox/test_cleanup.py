"""No process, file or cgroup outlives its owner for long, and none of a living owner's is taken."""

import os
import secrets
from pathlib import Path

from support.sandbox import processes_with, wait_until


def start_daemon(sandbox):
    """Returns the folder, mark and owner's cgroups of a command that runs while `going` exists."""
    folder, options = sandbox.work_folder("work")
    mark = secrets.token_hex(8)
    script = f"""touch going; setsid bash -c 'touch started; exec -a {mark} sleep 1000' &
        while test -e going; do sleep 0.1; done"""
    sandbox.send("run", commands=[{"argv": ["bash", "-c", script]} | options])
    wait_until((folder / "started").exists)
    (daemon,) = wait_until(lambda: processes_with(mark + "\x001000"))
    memberships = Path(f"/proc/{daemon}/cgroup").read_text().splitlines()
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


def test_runs_leave_no_cgroup(sandbox):
    folder, _, cgroups = start_daemon(sandbox)
    (folder / "going").unlink()
    assert sandbox.receive()[0]["end"] == "exited"
    for _ in range(20):
        sandbox.shell("sleep 1000 & exit")
    assert not [path for root in cgroups for path in root.iterdir() if path.is_dir()]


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
