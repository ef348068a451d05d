"""What a command can see and do. Every file and listener that it tries is the test's own."""

import os
import secrets
import shutil
import socket
from pathlib import Path

from support.sandbox import DEVICE, READ_ONLY, processes_with, wait_until


def test_the_tools_of_a_build_work(sandbox):
    script = """set -e
        echo 'int main() { return 0; }' >main.cpp && c++ main.cpp -o main && ./main
        OPENBLAS_NUM_THREADS=1 /usr/bin/python3 -c 'import numpy; print(numpy.ones(3).sum())'
        whoami; getent ahostsv4 localhost | awk 'NR == 1 { print $1 }'; cat <(echo piped)"""
    assert sandbox.shell(script)["output"] == "3.0\njob\n127.0.0.1\npiped\n"
    if shutil.which("cmake", path="/usr/bin"):
        script = "echo 'project(p NONE)' >CMakeLists.txt && cmake ."
        assert sandbox.shell(script)["exit_code"] == 0


def test_the_environment_and_descriptors_are_clean(host):
    sandbox = host.start(WORKER_SECRET="secret")
    variables = sandbox.run("env", environment=["GIVEN=a b", "HOME=/elsewhere"])["output"]
    expected = {"GIVEN=a b", "HOME=/elsewhere", "PATH=/usr/bin:/bin", "PWD=/tmp"}
    assert set(variables.splitlines()) == expected
    assert sandbox.shell("ls /proc/$$/fd; cat")["output"].split() == ["0", "1", "2"]


def test_no_signal_is_blocked_or_ignored(sandbox):
    masks = sandbox.run("grep", "-E", "^Sig(Blk|Ign)", "/proc/self/status")["output"].split()
    assert [int(mask, 16) for mask in masks[1::2]] == [0, 0]


def test_only_the_listed_parts_of_the_system_are_there(host, sandbox):
    token = host.folder / "worker.token"
    token.write_text("secret")
    assert "No such file" in sandbox.run("cat", token)["output"]

    def names(folder):
        return set(sandbox.run("ls", "-A", folder)["output"].split())

    assert names("/") <= {"bin", "dev", "etc", "lib", "lib64", "proc", "run", "sbin", "tmp", "usr"}
    assert names("/etc") == {"alternatives", "group", "hosts", "ld.so.cache", "passwd"}
    assert names("/usr") <= {"bin", "include", "lib", "lib64", "libexec", "sbin", "share"}
    assert sandbox.shell("ls /usr/share 2>/dev/null | grep -v ^cmake")["output"] == ""
    assert names("/tmp") == set()


def test_the_devices_that_scripts_use_work(sandbox):
    script = """set -e
        for device in zero random urandom; do head -c 2 /dev/$device; done | wc -c
        echo lost >/dev/null; echo refused 2>/dev/null >/dev/full || echo full
        echo through | cat /dev/stdin >/dev/stdout
        /usr/bin/python3 -c 'import multiprocessing; multiprocessing.Lock()'; ls /dev"""
    output = sandbox.shell(script)["output"].split()
    assert output[:3] == ["6", "full", "through"]
    assert output[3:] == "fd full null random shm stderr stdin stdout urandom zero".split()


def test_paths_among_the_system_can_be_hidden(sandbox):
    script = "cat /usr/include/stdio.h 2>/dev/null | wc -c; ls /usr/include/linux | wc -l"
    assert "0" not in sandbox.shell(script)["output"].split()
    for path in ("/usr/include/stdio.h", "/usr/include/linux", "/usr/include/linux/types.h"):
        sandbox.call("hide", path=path)
    assert sandbox.shell(script)["output"].split() == ["0", "0"]


def test_only_the_given_places_are_writable(sandbox):
    given = sandbox.call("make_folder", path="given")
    _, options = sandbox.work_folder("work")
    options["mounts"].append({"source": given, "target": "/given", "access": READ_ONLY})
    options["mounts"].append({"source": "/dev/zero", "target": "/dev/card0", "access": DEVICE})
    script = """for place in / /etc /dev /run /usr/lib /given /work /tmp /dev/shm /proc/sys/vm/*; do
        test -w $place && echo $place; done; head -c 3 /dev/card0 | wc -c"""
    assert sandbox.shell(script, **options)["output"].split() == ["/work", "/tmp", "/dev/shm", "3"]


def test_the_command_is_not_root_on_the_host(sandbox):
    folder, options = sandbox.work_folder("work")
    status = sandbox.shell("touch mine; cat /proc/self/status", **options)["output"]
    assert (folder / "mine").stat().st_uid != 0 and (folder / "mine").stat().st_gid != 0
    for line in ("CapEff:\t0000000000000000", "NoNewPrivs:\t1", "Seccomp:\t2"):
        assert line in status


def test_the_hosts_listeners_are_out_of_reach(sandbox):
    abstract = "\0npupool-test-" + secrets.token_hex(8)
    with socket.create_server(("127.0.0.1", 0)) as tcp, socket.socket(socket.AF_UNIX) as unix:
        unix.bind(abstract)
        unix.listen()
        script = f"""import errno, socket
print(errno.errorcode[socket.socket().connect_ex({tcp.getsockname()})])
print(errno.errorcode[socket.socket(socket.AF_UNIX).connect_ex({abstract!r})])"""
        assert sandbox.python(script)["output"].split() == ["ECONNREFUSED"] * 2


def test_the_filter_refuses_namespaces_tracing_and_odd_sockets(sandbox):
    script = """import ctypes, errno, resource, socket
libc = ctypes.CDLL(None, use_errno=True)
def show(result): print(errno.errorcode[ctypes.get_errno()] if result < 0 else "allowed")
new_user_namespace, trace_me = 0x10000000, 0
show(libc.unshare(new_user_namespace))
stack = ctypes.create_string_buffer(1 << 16)
show(libc.clone(libc._exit, ctypes.byref(stack, 1 << 15), new_user_namespace, None))
show(libc.ptrace(trace_me, 0, 0, 0))
show(libc.socket(socket.AF_NETLINK, socket.SOCK_RAW, 0))
show(libc.prlimit(1, resource.RLIMIT_CPU, None, stack))"""
    assert sandbox.python(script)["output"].split() == ["EPERM"] * 5


def test_init_cannot_be_killed_or_read(sandbox):
    result = sandbox.shell("kill -KILL 1; kill -STOP 1; readlink /proc/1/fd/3 || exit 7")
    assert (result["end"], result["exit_code"]) == ("exited", 7)


def test_a_command_sees_nothing_of_another(host, sandbox):
    folder, options = sandbox.work_folder("work")
    mark = secrets.token_hex(8)
    script = f"touch /tmp/{mark} started; until test -e finish; do sleep 0.02; done"
    sandbox.send("run", commands=[{"argv": ["bash", "-c", script]} | options])
    wait_until((folder / "started").exists)
    seen = host.start().shell(f"ls /tmp /dev/shm {folder}; cat /proc/*/cmdline | tr '\\0' ' '")
    assert processes_with(mark)
    (folder / "finish").touch()
    assert sandbox.receive()[0]["exit_code"] == 0
    assert mark not in seen["output"] and "No such file" in seen["output"]


def test_links_left_in_scratch_are_not_followed(host, sandbox):
    secrets_folder = host.folder / "secrets"
    secrets_folder.mkdir()
    (secrets_folder / "token").write_text("secret")
    _, options = sandbox.work_folder("work")
    script = f"""ln -s {secrets_folder} folder; ln -s {secrets_folder}/token file; mkfifo pipe
        mkdir -p b/c; printf plain >b/c/d; head -c 101 /dev/zero >a; chmod 0 b"""
    assert sandbox.shell(script, **options)["exit_code"] == 0

    assert sandbox.call("list", path="work") == ["a", "b/c/d"]
    assert sandbox.call("read", path="work/b/c/d") == "plain"
    for path in ("folder/token", "file", "pipe", "b", "a", "../work/b/c/d"):
        assert "error" in sandbox.call("read", path=f"work/{path}"), path
    for call, path in (("write", "file"), ("write", "folder/new"), ("make_folder", "folder/new")):
        assert "error" in sandbox.call(call, path=f"work/{path}", text="changed"), path
    assert "error" in sandbox.call("list", path="work/folder")
    mounts = [{"source": Path(options["mounts"][0]["source"], "folder"), "target": "/x"}]
    assert "link" in sandbox.run("cat", "/x/token", mounts=mounts)["error"]

    sandbox.close()
    assert os.listdir(secrets_folder) == ["token"]
    assert (secrets_folder / "token").read_text() == "secret"


def test_nothing_runs_without_a_sandbox(host):
    assert "apt-get install bubblewrap" in host.start(PATH="/nowhere").greeting["error"]
    refusing = host.folder / "bwrap"
    refusing.write_text("#!/bin/sh\necho 'bwrap: No permissions' >&2\nexit 1\n")
    refusing.chmod(0o755)
    host.folder.chmod(0o755)
    error = host.start(PATH=str(host.folder)).greeting["error"]
    assert "bwrap: No permissions" in error and "user namespaces" in error
    assert os.listdir(host.temporary) == []
    refusing.write_text("#!/no/such/shell\n")
    assert f"{refusing}: No such file" in host.start(PATH=str(host.folder)).greeting["error"]
