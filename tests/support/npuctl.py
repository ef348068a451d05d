"""Runs the real npuctl."""

import json
import subprocess

from support.paths import BIN
from support.pool import DEADLINE_S


def start_npuctl(environment, *arguments, **options):
    streams = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    command = [BIN / "npuctl", *arguments]
    return subprocess.Popen(command, env=environment, encoding="utf-8", **streams | options)


def finish(process, status, typed=""):
    """Waits for npuctl, checks its exit status, and returns what it printed."""
    try:
        stdout, stderr = process.communicate(typed, timeout=DEADLINE_S)
    finally:
        process.kill()
    assert process.returncode == status, f"{stdout}{stderr}"
    return subprocess.CompletedProcess(process.args, status, stdout, stderr)


def npuctl(environment, *arguments, status=0, typed="", **options):
    return finish(start_npuctl(environment, *arguments, **options), status, typed)


def npuctl_json(environment, *arguments, **options):
    return json.loads(npuctl(environment, *arguments, "--json", **options).stdout)


def read_until(stream, text):
    """Returns the first line that holds the text, and leaves the rest for `finish`."""
    line = b""
    while byte := stream.buffer.raw.read(1):
        line += byte
        if byte == b"\n" and text.encode() in line:
            return line.decode()
        if byte == b"\n":
            line = b""
    raise AssertionError(f"the output ended without {text!r}")


def in_chinese(environment):
    return environment | {"LANG": "zh_CN.UTF-8"}
