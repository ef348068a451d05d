"""How npuctl shows what a server says, and what it does when the connection fails."""

import json
import os
import pty
import socket
import unicodedata

import pytest

from support.npuctl import in_chinese, npuctl, npuctl_json

RUNNING = {"id": "j1", "state": "running", "stages": [{"name": "unpack", "state": "done"}]}
ACCEPTED = RUNNING | {"state": "finished", "verdict": "accepted"}
MISMATCH = {"output": "y", "index": 2049, "position": [1, 1], "inputs": {"x": 1.5},
            "expected": 2.12890625, "actual": "nan"}
WRONG = ACCEPTED | {
    "verdict": "wrong_answer", "message": "Too far off.", "message_zh": "误差过大。", "score": 50,
    "cases": [
        {"name": "小用例", "verdict": "accepted", "elements": 1, "hidden": True},
        {"name": "large", "verdict": "wrong_answer", "elements": 123456789, "mismatched": 7,
         "kernel_us": 6.14, "timing": "estimated",
         "mismatches": {"first": [MISMATCH], "worst": [MISMATCH | {"index": 9, "actual": -3}]}},
    ],
    "findings": [{"kind": "misaligned", "severity": "warning", "file": "op_kernel/a.cpp",
                  "line": 41, "source": "  Add(z, x);",
                  "message": "Odd address.", "message_zh": "地址未对齐。"}],
    "notes": [{"message": "Built for 910B1."}],
}


def test_a_wrong_answer_shows_cases_mismatches_and_source_lines(user, server):
    server.will_answer(WRONG)
    assert npuctl(user, "status", "j1", status=1).stdout == """
Case             Verdict       Elements   Mismatched  Blocks  Kernel time
小用例 (hidden)  accepted      1          -           -       -
large            wrong_answer  123456789  7           -       6.14 µs estimated

Case large: wrong_answer
  Mismatch  Output  Index  Position  Input  Expected   Actual
  first     y       2049   [1, 1]    x=1.5  2.1289062  nan
  worst     y       9      [1, 1]    x=1.5  2.1289062  -3

op_kernel/a.cpp:41: warning: Odd address. [misaligned]
   41 |   Add(z, x);
Note: Built for 910B1.

wrong_answer: Too far off.
  score 50, job j1
"""


def test_a_chinese_reader_gets_chinese_in_straight_columns(user, server):
    server.will_answer(WRONG)
    output = npuctl(in_chinese(user), "status", "j1", status=1).stdout
    assert "答案错误 (wrong_answer)：误差过大。" in output and "警告: 地址未对齐。" in output
    starts = {
        sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in row[: row.index(cell)])
        for row, cell in zip(output.splitlines()[1:], ["元素数", "1", "123456789"])
    }
    assert len(starts) == 1


@pytest.mark.parametrize("outcome, status", [
    ({"verdict": "completed", "exit_code": 0}, 0),
    ({"verdict": "completed", "exit_code": 4}, 1),
    ({"verdict": "system_error"}, 1),
    ({"verdict": "a_newer_verdict"}, 1),
    ({"verdict": None, "state": "running"}, 0),
])
def test_the_exit_status_follows_the_outcome(user, server, outcome, status):
    server.will_answer(ACCEPTED | outcome)
    assert npuctl_json(user, "status", "j1", status=status) == ACCEPTED | outcome


def with_suffix(value, suffix):
    """Appends to every string of a document."""
    if isinstance(value, dict):
        return {key: with_suffix(member, suffix) for key, member in value.items()}
    if isinstance(value, list):
        return [with_suffix(item, suffix) for item in value]
    return value + suffix if isinstance(value, str) else value


def test_no_control_character_reaches_the_terminal(user, server):
    controls = "\x1b]0;title\x07\x1b[2J\x08\x7f\x9b\u202e"
    job = with_suffix(WRONG, controls) | {"state": "finished"}
    server.will_stream((9, controls), job)
    server.will_stream((9, controls), job)
    server.will_answer(controls.encode() + b"\0\xff\x9b end")
    server.will_answer({"items": [job], "next": controls})
    server.will_answer({"detail": controls}, 404)
    runs = [
        npuctl(user, "wait", "j1", status=1),
        npuctl(user, "wait", "j1", "--json", status=1),
        npuctl(user, "logs", "j1"),
        npuctl(user, "jobs"),
        npuctl(user, "cancel", "j1", status=3),
    ]
    for run in runs:
        assert "\\u001b[2J" in run.stdout + run.stderr
        assert not set(run.stdout + run.stderr) & set("\0\x1b\x07\x08\x7f\x9b\u202e")
    assert json.loads(runs[1].stdout) == job
    assert runs[2].stdout.endswith(" end")


def test_a_terminal_shows_the_upload_as_it_goes(user, server, tmp_path):
    (tmp_path / "a.tar").write_bytes(bytes(3 << 20))
    server.will_answer(RUNNING, 201)
    screen, terminal = pty.openpty()
    npuctl(user, "submit", tmp_path / "a.tar", "--no-wait", stderr=terminal)
    os.close(terminal)
    with open(screen, "rb", buffering=0) as shown:
        assert b"Uploading 3.0" in shown.read(4096)


def test_a_lost_answer_is_retried_whole_under_the_same_key(user, server, tmp_path):
    (tmp_path / "a.tar").write_bytes(b"archive")
    server.will_hang_up()
    server.will_answer(b"<h1>Bad gateway</h1>", 502)
    for _ in range(2):
        server.will_answer(RUNNING, 201)
        npuctl(user, "submit", tmp_path / "a.tar", "--no-wait")
    keys = [request.headers["Idempotency-Key"] for request in server.requests]
    assert keys[0] == keys[1] == keys[2] != keys[3]
    assert {request.body for request in server.requests} == {b"archive"}


def test_adding_a_user_is_sent_again_under_the_same_key(user, server):
    server.will_hang_up()
    server.will_answer({"name": "li", "token": "npu_1"}, 201)
    assert "npu_1" in npuctl(user, "admin", "user", "add", "li").stdout
    first, second = server.requests
    assert first.headers["Idempotency-Key"] == second.headers["Idempotency-Key"] is not None


def test_a_broken_stream_resumes_with_nothing_lost_or_repeated(user, server):
    server.will_stream(RUNNING, (4, "one\n"), cut=b'event: log\nid: 8\ndata: "tw')
    server.will_hang_up()
    server.will_stream(RUNNING, (8, "two\n"), ACCEPTED)
    run = npuctl(user, "wait", "j1")
    assert run.stdout.startswith("one\ntwo\n\naccepted\n") and run.stderr.count("unpack") == 1
    assert [request.headers["Last-Event-ID"] for request in server.requests] == ["0", "4", "4"]


def test_a_refusal_is_worded_by_the_server_and_not_retried(user, server, tmp_path):
    server.will_answer({"detail": "No card time.", "detail_zh": "卡时已用完。"}, 402)
    assert npuctl(in_chinese(user), "submit", tmp_path, status=3).stderr == "npuctl: 卡时已用完。\n"
    assert len(server.requests) == 1


@pytest.mark.parametrize("body, status", [(b"<html>", 200), (b"", 200), (b"[]", 200), (b"", 302)])
def test_another_kind_of_server_is_named_and_its_redirect_ignored(user, server, body, status):
    server.will_answer(body, status, f"Location: {server.url}/elsewhere")
    assert "not npupool's" in npuctl(user, "jobs", status=3).stderr
    assert len(server.requests) == 1


def test_a_proxy_in_the_environment_is_not_used_for_loopback(user, server):
    server.will_answer({"items": []})
    npuctl(user | {"http_proxy": server.url}, "jobs")
    assert server.requests[0].path.startswith("/api/")


def test_an_unreachable_server_is_named(user):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        run = npuctl(user | {"NPUCTL_SERVER": url}, "jobs", status=3)
    assert f"Cannot reach {url}" in run.stderr


def test_problems_reads_every_page(user, server):
    server.will_answer({"items": [{"id": "a"}], "next": "a"})
    server.will_answer({"items": [{"id": "b"}], "next": None})
    assert npuctl_json(user, "problems") == {"items": [{"id": "a"}, {"id": "b"}], "next": None}
    assert server.requests[1].path == "/api/v1/problems?cursor=a"


def test_init_writes_nothing_outside_its_folder(user, server, tmp_path):
    server.will_answer({"starter": {"a.cpp": "", "op_host/../../outside": ""}})
    npuctl(user, "init", "sinh", tmp_path / "project", status=3)
    assert not list(tmp_path.iterdir())
