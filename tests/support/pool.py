"""A real npud in a folder of its own, and a small client of its API."""

import http.client
import io
import itertools
import json
import os
import signal
import subprocess
import tarfile
import time
from dataclasses import dataclass
from urllib.parse import urlencode

from support.openapi import check_answer
from support.paths import BIN

DEADLINE_S = 180

# Each worker would otherwise build a kernel as it starts. tests/npu covers that.
os.environ["NPUPOOL_SKIP_SELF_TEST"] = "1"


def wait_until(condition, deadline_s=DEADLINE_S):
    """Returns the condition's first true value."""
    end = time.monotonic() + deadline_s
    while not (value := condition()):
        assert time.monotonic() < end, "the condition never came true"
        time.sleep(0.02)
    return value


def pack(folder):
    """Returns a tar archive of the folder."""
    archive = io.BytesIO()
    with tarfile.open(fileobj=archive, mode="w") as tar:
        tar.add(folder, arcname=folder.name)
    return archive.getvalue()


@dataclass
class Answer:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def text(self):
        return self.body.decode()

    @property
    def json(self):
        return json.loads(self.body)

    def expect(self, status):
        assert self.status == status, self.body
        return self.json if self.body else None


def full_path(path):
    return path if path.startswith("/") else f"/api/v1/{path}"


class Client:
    """The holder of one token. A path that does not start with a slash is under /api/v1/."""

    def __init__(self, pool, token=None, name=None, source="127.0.0.1"):
        self.pool, self.token, self.name, self.source = pool, token, name, source

    def connect(self):
        options = dict(port=self.pool.port, timeout=DEADLINE_S, source_address=(self.source, 0))
        if self.pool.tls:
            return http.client.HTTPSConnection("127.0.0.1", context=self.pool.tls, **options)
        return http.client.HTTPConnection("127.0.0.1", **options)

    def open(self, method, path, body=None, headers=(), **query):
        """Returns the response with its body unread."""
        headers = dict(headers)
        if self.token:
            headers["Authorization"] = f"Bearer {self.token}"
        if isinstance(body, dict):
            body = json.dumps(body).encode()
            headers["Content-Type"] = "application/json"
        path = full_path(path)
        connection = self.connect()
        headers["Connection"] = "close"
        connection.request(method, f"{path}?{urlencode(query)}" if query else path, body, headers)
        return connection.getresponse()

    def request(self, method, path, body=None, headers=(), **query):
        """Returns the answer, once it is found to fit openapi.json."""
        with self.open(method, path, body, headers, **query) as response:
            answer = Answer(response.status, response.headers, response.read())
        check_answer(method, full_path(path), answer)
        return answer

    def get(self, path, headers=(), **query):
        return self.request("GET", path, None, headers, **query)

    def post(self, path, body=b"", headers=(), **query):
        return self.request("POST", path, body, headers, **query)

    def submit(self, upload, **query):
        """Takes bytes, an archive's path or a folder, and returns the new job."""
        if not isinstance(upload, bytes):
            upload = pack(upload) if upload.is_dir() else upload.read_bytes()
        return self.post("jobs", upload, **query).expect(201)

    def job(self, job, **query):
        return self.get(f"jobs/{job['id']}", **query).expect(200)

    def wait(self, job):
        wait_until(lambda: self.job(job, wait=10)["state"] == "finished")
        return self.job(job)

    def grade(self, upload, **query):
        return self.wait(self.submit(upload, **query))

    def log(self, job):
        return self.get(f"jobs/{job['id']}/log").body.decode(errors="replace")

    @property
    def environment(self):
        """What npuctl needs to act as this user, in English."""
        kept = {name: os.environ[name] for name in ("PATH", "TMPDIR") if name in os.environ}
        return kept | {
            "HOME": str(self.pool.folder),
            "LANG": "C.UTF-8",
            "NPUCTL_SERVER": self.pool.url,
            "NPUCTL_TOKEN": self.token,
        }


class Pool:
    def __init__(self, folder, workers=0, config=None, tls=None):
        self.folder = folder
        self.data = folder / "data"
        self.errors = folder / "npud.stderr"
        self.port = 0
        self.tls = tls
        self.options = ["--local-workers", str(workers)]
        if config is not None:
            (folder / "npud.ini").write_text(config)
            self.options += ["--config", folder / "npud.ini"]
        self.user_numbers = itertools.count(1)
        self.start()
        self.admin = Client(self, (self.data / "admin.token").read_text().strip(), "admin")
        self.anonymous = Client(self)

    def start(self):
        """Starts npud, on the port that it had before."""
        command = [BIN / "npud", "--data", self.data, "--listen", f"127.0.0.1:{self.port}"]
        with self.errors.open("a") as errors:
            self.process = subprocess.Popen(
                command + self.options, stdout=subprocess.PIPE, stderr=errors, text=True
            )
        line = self.process.stdout.readline()
        assert line.startswith("listening on "), self.errors.read_text()
        self.url = line.split()[-1]
        self.port = int(self.url.rpartition(":")[2])

    def stop(self, how=signal.SIGINT):
        if self.process.poll() is None:
            self.process.send_signal(how)
        status = self.process.wait(DEADLINE_S)
        self.process.stdout.close()
        assert status in (0, -signal.SIGKILL), self.errors.read_text()

    def add_user(self, name=None, **fields):
        name = name or f"learner{next(self.user_numbers)}"
        user = self.admin.post("admin/users", {"name": name, **fields}).expect(201)
        return Client(self, user["token"], name)
