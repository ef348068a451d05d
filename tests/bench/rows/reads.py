"""Authenticated reads of one job under wrk, against nginx serving the same bytes from a file."""

import re
import socket
import subprocess
from contextlib import ExitStack
from pathlib import Path

from bench.timing import Comparison, Series, compare, time_command
from support.edits import SOLUTION
from support.pool import Pool, wait_until

NGINX_SETTINGS = """
daemon off; master_process off; pid {folder}/nginx.pid;
events {{}}
http {{
    access_log off; keepalive_requests 1000000000; sendfile on;
    client_body_temp_path {folder}; proxy_temp_path {folder}; fastcgi_temp_path {folder};
    uwsgi_temp_path {folder}; scgi_temp_path {folder};
    server {{ listen 127.0.0.1:{port}; root {folder}/site; }}
}}
"""


def start_nginx(stack: ExitStack, folder: Path, document: bytes) -> str:
    (folder / "site").mkdir()
    (folder / "site/job.json").write_bytes(document)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    (folder / "nginx.conf").write_text(NGINX_SETTINGS.format(folder=folder, port=port))
    command = ["/usr/sbin/nginx", "-e", "stderr", "-c", folder / "nginx.conf"]
    stack.callback(stack.enter_context(subprocess.Popen(command)).terminate)
    wait_until((folder / "nginx.pid").exists)
    return f"http://127.0.0.1:{port}/job.json"


def rate(label: str, url: str, token: str) -> Series:
    def sample() -> float:
        header = f"Authorization: Bearer {token}"
        _, report = time_command(["wrk", "-t1", "-c32", "-d2s", "-H", header, url])
        assert "Non-2xx" not in report, report
        return float(re.findall(r"Requests/sec: +([\d.]+)", report)[0])

    return Series(label, sample, "/s")


def measure(folder: Path) -> Comparison:
    with ExitStack() as stack:
        pool = Pool(folder, workers=1)
        stack.callback(pool.stop)
        learner = pool.add_user()
        path = f"/api/v1/jobs/{learner.grade(SOLUTION)['id']}"
        document = learner.get(path).body
        file_url = start_nginx(stack, folder, document)
        return compare(
            rate(f"reads of a graded job of {len(document)} bytes", pool.url + path, learner.token),
            rate("nginx with one worker, on a file of that size", file_url, learner.token),
            rounds=7,
        )
