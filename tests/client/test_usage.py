"""The command line, its help and the saved login."""

import os
import pty
import re
import signal
import termios
from pathlib import Path

import pytest

from support.npuctl import finish, in_chinese, npuctl, npuctl_json, start_npuctl
from support.paths import ROOT
from support.pool import wait_until

CHINESE = re.compile("[\u4e00-\u9fff]")


def help_rows(environment, *words):
    return re.findall(r"^  (\S.*)", npuctl(environment, "help", *words).stdout, re.MULTILINE)


def command_names(environment):
    return [re.match(r"[a-z-]+( [a-z-]+)*", row)[0] for row in help_rows(environment)]


def test_the_manual_has_every_command_and_option(nobody):
    manual = (ROOT / "docs/reference/npuctl.md").read_text()
    assert "admin user add" in command_names(nobody)
    for name in command_names(nobody):
        assert f"`{name}" in manual
        for row in help_rows(nobody, *name.split()):
            assert f"`{row.split()[0]}" in manual


def test_all_help_is_in_both_languages(nobody):
    for words in [[]] + [name.split() for name in command_names(nobody)]:
        english, chinese = help_rows(nobody, *words), help_rows(in_chinese(nobody), *words)
        assert len(english) == len(chinese) > 0
        assert all(map(CHINESE.search, chinese)) and not any(map(CHINESE.search, english))


@pytest.mark.parametrize("line, cause", [
    ("", "Choose one"),
    ("admin user", "Choose one"),
    ("sumbit .", '"sumbit ." is not a command'),
    ("submit", "PATH is missing"),
    ("submit a b", '"b" is one argument too many'),
    ("submit . --fast", "--fast"),
    ("submit . --soc", "--soc"),
    ("submit . --backend gpu", '"gpu"'),
    ("submit . --time-limit 0", '"0"'),
    ("submit . --time-limit=10s", '"10s"'),
    ("submit . --local --no-wait", "--no-wait"),
    ("submit . --local --backend npu", "--backend npu"),
    ("submit 没有", "没有 does not exist"),
    ("submit /dev/null", "neither a folder nor an archive"),
    ("jobs --limit -1", '"-1"'),
    ("admin user add li --card-hours 1,5", '"1,5"'),
    ("admin user add li --card-hours nan", '"nan"'),
    ("login localhost:8080", "not a server address"),
])
def test_wrong_usage_names_its_cause_and_sends_nothing(user, server, tmp_path, line, cause):
    problem = npuctl_json(user, *line.split(), status=2, cwd=tmp_path)
    assert cause in problem["detail"] and CHINESE.search(problem["detail_zh"])
    assert not server.requests


def test_without_a_login_the_message_says_how_to_get_one(nobody):
    assert "npuctl login" in npuctl(nobody, "jobs", status=3).stderr


def saved_login(environment):
    return Path(environment["HOME"], ".config/npupool/login.json")


@pytest.mark.parametrize("text", ["secret", "secret\n", "\ufeffsecret\r\n", "  secret \n\n"])
def test_login_saves_the_token_for_its_owner_alone(nobody, server, tmp_path, text):
    (tmp_path / "token").write_bytes(text.encode())
    server.will_answer({"name": "li"})
    npuctl(nobody, "login", f"{server.url}/", "--token-file", tmp_path / "token", umask=0)
    assert saved_login(nobody).stat().st_mode & 0o777 == 0o600

    server.will_answer({"items": []})
    npuctl(nobody | {"NPUCTL_SERVER": server.url}, "jobs")
    assert server.requests[1].path == "/api/v1/jobs?limit=20"
    assert server.requests[1].headers["Authorization"] == "Bearer secret"


def test_a_refused_token_leaves_the_saved_login_alone(nobody, server):
    server.will_answer({"name": "li"})
    npuctl(nobody, "login", server.url, typed="good")
    server.will_answer({"detail": "Unknown token."}, 401)
    npuctl(nobody, "login", server.url, typed="bad", status=3)
    assert "good" in saved_login(nobody).read_text()


def test_a_saved_token_goes_to_no_other_server(nobody, server):
    server.will_answer({"name": "li"})
    npuctl(nobody, "login", server.url, typed="secret")
    run = npuctl(nobody | {"NPUCTL_SERVER": f"{server.url}/other"}, "jobs", status=3)
    assert "not signed in" in run.stderr and len(server.requests) == 1


def test_login_elsewhere_does_not_use_the_token_of_the_environment(user, server):
    server.will_answer({"name": "li"})
    npuctl(user, "login", f"{server.url}/other", typed="typed")
    assert server.requests[0].headers["Authorization"] == "Bearer typed"


def test_a_token_cannot_add_a_header(user, server):
    npuctl(user | {"NPUCTL_TOKEN": "a\r\nX-Added: 1"}, "jobs", status=3)
    assert not server.requests


def test_the_prompt_hides_the_token_and_restores_echo_after_ctrl_c(nobody, server):
    keyboard, terminal = pty.openpty()
    login = start_npuctl(nobody, "login", server.url, stdin=terminal)
    wait_until(lambda: not termios.tcgetattr(terminal)[3] & termios.ECHO)
    login.send_signal(signal.SIGINT)
    finish(login, -signal.SIGINT)
    assert termios.tcgetattr(terminal)[3] & termios.ECHO
    os.close(keyboard)
    os.close(terminal)
