"""Each way for a command to end is told apart."""

import os
import secrets
import signal

import pytest

from support.sandbox import MIB, processes_with, wait_until


def test_exit_codes_and_signals_differ(sandbox):
    exited = sandbox.shell("echo out; echo err >/dev/stderr; exit 139")
    assert (exited["end"], exited["exit_code"], exited["output"]) == ("exited", 139, "out\nerr\n")
    crashed = sandbox.shell("kill -SEGV $$")
    assert (crashed["end"], crashed["signal"]) == ("signalled", signal.SIGSEGV)
    killed = sandbox.shell("kill -KILL $$")
    assert (killed["end"], killed["signal"]) == ("signalled", signal.SIGKILL)


def test_a_missing_program_is_the_commands_failure_and_a_missing_mount_is_ours(sandbox):
    missing = sandbox.run("no-such-program")
    assert missing["exit_code"] == 127 and "no-such-program" in missing["output"]
    mounts = [{"source": "/no/such/folder", "target": "/x"}]
    assert "/no/such/folder" in sandbox.run("true", mounts=mounts)["error"]
    assert "/nowhere" in sandbox.run("true", directory="/nowhere")["error"]


def test_wall_time(sandbox):
    result = sandbox.shell("trap '' TERM; sleep 1000", wall_ms=100)
    assert result["end"] == "wall" and result["wall_us"] >= 100_000


def test_cpu_time_adds_up_over_short_processes(sandbox):
    result = sandbox.shell("while :; do (for i in {1..3000}; do :; done); done", cpu_ms=200)
    assert result["end"] == "cpu" and result["cpu_us"] > 200_000


def test_memory_counts_what_is_touched(sandbox):
    reserve = "import mmap; m = mmap.mmap(-1, 1 << 30, mmap.MAP_PRIVATE); x = b'x' * (20 << 20)"
    within = sandbox.python(reserve, memory_bytes=64 * MIB)
    assert (within["end"], within["exit_code"]) == ("exited", 0)
    assert 20 * MIB < within["peak_memory_bytes"] <= 64 * MIB
    assert sandbox.python("x = b'x' * (100 << 20)", memory_bytes=64 * MIB)["end"] == "memory"


def test_memory_adds_up_over_processes(sandbox):
    script = "import os, time; os.fork(); os.fork(); x = b'x' * (30 << 20); time.sleep(1000)"
    assert sandbox.python(script, memory_bytes=64 * MIB)["end"] == "memory"


def test_processes_and_threads(sandbox):
    within = sandbox.shell("for i in {1..7}; do sleep 0.1 & done; wait", processes=8)
    assert (within["end"], within["output"]) == ("exited", "")
    over = sandbox.shell("for i in {1..8}; do sleep 1000 & done; wait", processes=8)
    assert over["end"] == "processes"
    threads = (
        "import threading, time\n"
        "for _ in range(50): threading.Thread(target=time.sleep, args=[1000]).start()"
    )
    assert sandbox.python(threads, processes=8)["end"] == "processes"


@pytest.mark.parametrize(
    "script",
    [
        "cat /dev/zero >one; true",
        "for place in . /tmp /dev/shm; do head -c 400K /dev/zero >$place/$RANDOM$RANDOM; done",
        "touch {1..300}",
        "mkdir shut; head -c 600K /dev/zero | tee shut/a >shut/b; chmod 0 shut",
        "exec 3>a 4>b; rm a b; head -c 600K /dev/zero >&3; head -c 600K /dev/zero >&4; sleep 1000",
    ],
    ids=["one_file", "every_place", "empty_files", "closed_folder", "deleted_files"],
)
def test_disk(sandbox, script):
    _, options = sandbox.work_folder("work")
    assert sandbox.shell(script, disk_bytes=MIB, **options)["end"] == "disk"


def test_disk_leaves_out_what_was_there(sandbox):
    _, options = sandbox.work_folder("work")
    for name in "ab":
        result = sandbox.shell(f"head -c 900K /dev/zero >{name}", disk_bytes=MIB, **options)
        assert (result["end"], result["exit_code"]) == ("exited", 0)


def test_output(sandbox):
    assert sandbox.shell("printf 1234", output_bytes=4)["end"] == "exited"
    assert sandbox.shell("printf 12345", output_bytes=4)["end"] == "output"
    endless = sandbox.run("yes", output_bytes=100_000)
    assert (endless["end"], endless["output"]) == ("output", "y\n" * 50_000)


def test_cancel(host, sandbox):
    folder, options = sandbox.work_folder("work")
    fifo = host.folder / "cancel"
    os.mkfifo(fifo)
    fifo.chmod(0o666)
    mark = secrets.token_hex(8)
    argv = ["bash", "-c", f"touch started; exec -a {mark} sleep 1000"]
    sandbox.send("run", commands=[{"argv": argv, "cancel_fifo": fifo} | options])
    wait_until((folder / "started").exists)
    fifo.write_text("stop")
    assert sandbox.receive()[0]["end"] == "cancelled"
    assert processes_with(mark) == []


def test_threads_of_one_host_keep_their_results_apart(sandbox):
    commands = [{"argv": ["bash", "-c", f"echo {n} >f; cat f; exit {n}"]} for n in range(16)]
    *results, flood = sandbox.call("run", commands=commands + [{"argv": ["yes"]}])
    assert [(r["output"], r["exit_code"]) for r in results] == [(f"{n}\n", n) for n in range(16)]
    assert flood["end"] == "output"
