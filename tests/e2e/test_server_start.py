"""npud's options, its settings file and its data folder."""

import subprocess

import pytest

from support.paths import BIN
from support.pool import DEADLINE_S, Client


def refused_start(*arguments):
    run = subprocess.run(
        [BIN / "npud", "--listen", "127.0.0.1:0", *arguments],
        capture_output=True, text=True, timeout=DEADLINE_S, env={"LANG": "C.UTF-8"},
    )
    assert run.returncode in (1, 2) and run.stdout == ""
    return run.stderr


@pytest.mark.parametrize(
    "text, line, named",
    [
        ("[jobs]\n\n; note\nlease_secs = 5", 4, "lease_seconds"),
        ("lease_seconds = 5", 1, "[jobs]"),
        ("[jobs]\r\nlease_seconds = 5s\r\n", 2, '"5s"'),
        ("[server]\nlocal_workers = 1.5", 2, "whole number"),
        ("[server]\nlisten = 8080", 2, "127.0.0.1:8080"),
        ("[card_hours]\ncpu_rate = 0,1", 2, '"0,1"'),
        ("[card_hours]\nnew_user = 1\nnew_user = 2", 3, "line 2"),
        ("[jobs]\nlease_seconds\nother = 1", 2, "key = value"),
        ("[jobs]\ntime_limit_seconds = 20\nmax_time_limit_seconds = 10", 2, "above"),
    ],
)
def test_a_bad_setting_stops_the_start_with_its_line(tmp_path, text, line, named):
    (tmp_path / "npud.ini").write_text(text)
    message = refused_start("--data", tmp_path / "data", "--config", tmp_path / "npud.ini")
    assert f"npud.ini, line {line}: " in message and named in message
    assert not (tmp_path / "data").exists()


def test_settings_as_people_save_them(start_pool):
    pool = start_pool(
        config=f"\ufeff[Card_Hours]\r\n  cpu_rate =\u00a00.5\u3000; {'卡时' * 200}\r\n"
        '\tNEW_USER="2"  # hours\r\n[server]\r\nlisten = 127.0.0.1:1\r\n'
    )
    assert pool.port != 1
    assert pool.add_user().get("me").json["card_seconds_left"] == 7200


def test_bad_options():
    assert "--data" in refused_start()
    assert "--local-workers" in refused_start("--local-workers", "-1")
    assert "--help" in refused_start("--colour")


def test_one_server_to_a_folder_and_to_a_port(start_pool, tmp_path):
    pool = start_pool()
    assert "Another npud" in refused_start("--data", pool.data)
    address = f"127.0.0.1:{pool.port}"
    assert address in refused_start("--data", tmp_path, "--listen", address)
    assert pool.anonymous.get("/healthz").text == "ok\n"


def test_deleting_a_token_file_replaces_that_token_alone(start_pool):
    pool = start_pool()
    worker_token = (pool.data / "worker.token").read_text()
    pool.stop()
    (pool.data / "admin.token").unlink()
    pool.start()
    pool.admin.get("me").expect(401)
    admin = Client(pool, (pool.data / "admin.token").read_text().strip())
    assert admin.get("me").json["role"] == "admin"
    assert (pool.data / "worker.token").read_text() == worker_token
