"""TLS, nginx, and clients that hold connections."""

import contextlib
import select
import socket
import ssl
import subprocess

import pytest

from support.accounts import add_user_with_password, cookie_header, cookies_of, sign_in
from support.edits import SOLUTION
from support.guide import examples_under
from support.npuctl import npuctl
from support.paths import BIN
from support.pool import DEADLINE_S, Client, wait_until
from support.tls import start_tls_pool


@contextlib.contextmanager
def running(command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


def assert_sessions_are_secure(pool):
    answer = sign_in(pool, add_user_with_password(pool).name, browser=True)
    assert cookies_of(answer)["__Host-npupool_session"]["secure"]
    pool.anonymous.get("me", cookie_header(answer)).expect(200)


def test_a_pool_with_a_local_worker_serves_tls(start_pool, keys, tmp_path):
    pool = start_tls_pool(start_pool, keys, workers=1)
    assert pool.url.startswith("https://")
    assert_sessions_are_secure(pool)
    learner = pool.add_user()
    assert learner.post("jobs", bytes(4 << 20), problem="absent").status == 404

    home, login = {"HOME": str(tmp_path), "LANG": "C.UTF-8"}, ["login", pool.url]
    assert "--ca-file" in npuctl(home, *login, typed=learner.token, status=3).stderr
    npuctl(home, *login, "--ca-file", "certificate.pem", typed=learner.token, cwd=keys)
    assert "accepted" in npuctl(home, "submit", SOLUTION).stdout


def test_a_worker_trusts_the_given_authority(start_pool, keys):
    pool = start_tls_pool(start_pool, keys)
    command = [BIN / "npu-worker", "--server", pool.url, "--token-file", pool.data / "worker.token"]
    with running(command + ["--ca-file", keys / "certificate.pem"]):
        assert pool.add_user().grade(b"no archive")["verdict"] == "invalid_submission"


@pytest.mark.parametrize("settings, named", [
    ("tls_key = key.pem", "together"),
    ("tls_key = absent.pem\ntls_certificate = certificate.pem", "absent.pem"),
    ("tls_key = certificate.pem\ntls_certificate = key.pem", "PEM certificate"),
    ("public_url = npu.example.edu", "https://"),
    ("public_url = https://example.edu/npu", "no path"),
    ("trusted_proxies = ::1, nginx", '"nginx"'),
])
def test_bad_settings_stop_the_start(keys, tmp_path, settings, named):
    (keys / "npud.ini").write_text(f"[server]\nlisten = 127.0.0.1:0\n{settings}")
    command = [BIN / "npud", "--data", tmp_path, "--config", keys / "npud.ini"]
    run = subprocess.run(command, capture_output=True, text=True, timeout=DEADLINE_S, env={})
    assert run.returncode in (1, 2) and named in run.stderr


def write_nginx_settings(folder, keys, port, pool):
    """Uses the manual's own settings."""
    (site,) = examples_under("Behind nginx", "network", "nginx")
    site = site.replace("443", f"127.0.0.1:{port}").replace("/etc/npupool", str(keys))
    site = site.replace("http://127.0.0.1:8080", pool.url)
    kinds = "client_body", "proxy", "fastcgi", "uwsgi", "scgi"
    paths = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        f"daemon off; pid {folder}/pid; events {{}}\n"
        f"http {{ access_log off; {paths}\n{site} }}"
    )


@pytest.fixture
def proxied_pool(start_pool, keys, tmp_path):
    pool = start_pool(
        config="[server]\ntrusted_proxies = 127.0.0.1\npublic_url = https://npu.example.edu/"
    )
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port, fd = listener.getsockname()[1], listener.fileno()
        listener.setblocking(False)
        write_nginx_settings(tmp_path, keys, port, pool)
        command = ["/usr/sbin/nginx", "-e", "stderr", "-c", tmp_path / "nginx.conf"]
        with running(command, env={"NGINX": f"{fd};"}, pass_fds=[fd]):
            listener.close()
            pool.port, pool.tls = port, ssl.create_default_context(cafile=keys / "certificate.pem")
            yield pool


def audited_address(pool):
    """Acts from 127.0.0.2, claiming to be elsewhere."""
    admin = Client(pool, pool.admin.token, source="127.0.0.2")
    admin.post("admin/invites", {}, {"X-Forwarded-For": "192.0.2.1"}).expect(201)
    return admin.get("admin/audit").json["items"][0]["address"]


def test_behind_nginx(proxied_pool):
    pool = proxied_pool
    assert audited_address(pool) == "127.0.0.2"
    link = pool.admin.post("admin/users/admin/link", {}).json["url"]
    assert link.startswith("https://npu.example.edu/sign-in#")
    assert_sessions_are_secure(pool)

    learner = pool.add_user()
    job = learner.submit(bytes(3 << 20))
    with learner.open("GET", f"jobs/{job['id']}/events") as stream:
        assert stream.readline() == b"event: job\n"
        learner.post(f"jobs/{job['id']}/cancel").expect(200)
        assert b"cancelled" in stream.read()


def test_no_proxy_is_trusted_by_default(start_pool):
    assert audited_address(start_pool()) == "127.0.0.2"


def connect(pool, first_bytes, source="127.0.0.1"):
    connection = socket.create_connection(("127.0.0.1", pool.port), DEADLINE_S, (source, 0))
    connection.sendall(first_bytes)
    return connection


def test_idle_and_slow_connections_make_room_for_others(start_pool):
    pool = start_pool(config="[server]\nmax_connections = 64\nidle_seconds = 3600")
    learner = pool.add_user()
    job = learner.submit(b"a")
    beginnings = [
        b"",
        b"GET /healthz HTTP/1.1\r\nX-Slow: ",
        b"POST /api/v1/sign-in/password HTTP/1.1\r\nHost: a\r\nContent-Length: 999\r\n\r\n{",
    ]
    with contextlib.ExitStack() as held:
        stream = held.enter_context(learner.open("GET", f"jobs/{job['id']}/events"))
        neighbour = held.enter_context(connect(pool, b"GET /healthz HTTP/1.1\r\n", "127.0.0.2"))
        for beginning in beginnings * 100:
            held.enter_context(connect(pool, beginning))
        learner.post(f"jobs/{job['id']}/cancel").expect(200)
        assert b"cancelled" in stream.read()
        neighbour.sendall(b"Host: a\r\n\r\n")
        assert neighbour.recv(12) == b"HTTP/1.1 200"


def test_a_request_that_trickles_is_cut_off(start_pool):
    pool = start_pool(config="[server]\nidle_seconds = 1")

    def is_cut_off():
        with contextlib.suppress(ConnectionError):
            connection.sendall(b"a")
        return select.select([connection], [], [], 0)[0]

    with connect(pool, b"GET /healthz HTTP/1.1\r\nX-Slow: ") as connection:
        wait_until(is_cut_off)


def test_one_user_holds_only_a_share_of_the_connections(start_pool):
    pool = start_pool(config="[server]\nmax_requests_per_user = 3")
    learner = pool.add_user()
    job = learner.submit(b"a")
    with contextlib.ExitStack() as held:
        for _ in range(3):
            held.enter_context(learner.open("GET", f"jobs/{job['id']}/events"))
        assert "3 requests open" in learner.get("me").expect(429)["detail"]
        pool.admin.post(f"jobs/{job['id']}/cancel").expect(200)
        wait_until(lambda: learner.get("me").status == 200)


@pytest.mark.parametrize("uses_tls", [False, True], ids=["plain", "tls"])
def test_more_streams_than_one_engine_takes_are_all_woken(start_pool, keys, uses_tls):
    pool = start_tls_pool(start_pool, keys) if uses_tls else start_pool()
    learner = pool.add_user()
    job = learner.submit(b"a")
    with contextlib.ExitStack() as held:
        path = f"jobs/{job['id']}/events"
        streams = [held.enter_context(learner.open("GET", path)) for _ in range(300)]
        learner.post(f"jobs/{job['id']}/cancel").expect(200)
        assert all(b"cancelled" in stream.read() for stream in streams)


def test_a_caller_past_the_limit_is_served_once_another_leaves(start_pool):
    pool = start_pool(config="[server]\nmax_connections = 64")
    learners = [pool.add_user() for _ in range(4)]
    paths = [f"jobs/{learner.submit(b'a')['id']}/events" for learner in learners]
    with contextlib.ExitStack() as held:
        for learner, path in list(zip(learners, paths))[:3] * 16:
            held.enter_context(learner.open("GET", path))
        cancel = paths[3].replace("events", "cancel")
        start = f"POST /api/v1/{cancel} HTTP/1.1\r\nHost: a\r\nAuthorization: Bearer "
        start += f"{learners[3].token}\r\nExpect: 100-continue\r\nContent-Length: 1\r\n\r\n"
        for _ in range(16):
            leaver = held.enter_context(connect(pool, start.encode()))
            assert leaver.recv(12) == b"HTTP/1.1 100"
        waiter = held.enter_context(connect(pool, b"GET /healthz HTTP/1.1\r\nHost: a\r\n\r\n"))
        assert not select.select([waiter], [], [], 0.2)[0]
        leaver.close()
        assert waiter.recv(12) == b"HTTP/1.1 200"


def test_the_longest_command_and_label_fit_among_the_headers(start_pool):
    instructor = start_pool().add_user(role="instructor")
    options = dict(kind="exec", command="算" * (4096 // 3), label="子" * (1024 // 3))
    job = instructor.post("jobs", b"a" * 100_000, {"Cookie": "a=" + "b" * 2000}, **options)
    assert options.items() <= job.expect(201).items()


def test_oversized_headers_and_sign_ins_are_refused(start_pool):
    pool = start_pool()
    with connect(pool, b"GET /healthz HTTP/1.1\r\nX-Large: " + b"a" * 25_000) as connection:
        assert connection.recv(12) == b"HTTP/1.1 431"
    pool.anonymous.post("sign-in/password", {"password": "a" * (1 << 20)}).expect(413)
