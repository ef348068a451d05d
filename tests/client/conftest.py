"""A scripted server, for the answers and the failures that a real pool does not give on demand."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def answer(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        request = SimpleNamespace(path=self.path, headers=self.headers, body=body)
        self.server.requests.append(request)
        self.wfile.write(self.server.answers.pop(0))
        self.close_connection = True

    do_GET = do_POST = answer

    def log_message(self, *arguments):
        pass


class ScriptedServer(ThreadingHTTPServer):
    """Gives its answers in the order in which they were added, one to a connection."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.requests, self.answers = [], []

    def will_answer(self, body, status=200, header="Server: scripted"):
        body = body if isinstance(body, bytes) else json.dumps(body).encode()
        head = f"HTTP/1.1 {status} X\r\nConnection: close\r\n{header}\r\n\r\n"
        self.answers.append(head.encode() + body)

    def will_hang_up(self):
        self.answers.append(b"")

    def will_stream(self, *events, cut=b""):
        """An event is a job, or a piece of log as (offset, text)."""
        text = "".join(
            f"event: job\ndata: {json.dumps(event)}\n\n"
            if isinstance(event, dict)
            else f"event: log\nid: {event[0]}\ndata: {json.dumps(event[1])}\n\n"
            for event in events
        )
        self.will_answer(text.encode() + cut)


@pytest.fixture
def server():
    with ScriptedServer() as scripted:
        threading.Thread(target=scripted.serve_forever, args=(0.01,)).start()
        yield scripted
        scripted.shutdown()


@pytest.fixture
def nobody(tmp_path):
    """The environment of a user who has not signed in."""
    return {"HOME": str(tmp_path / "home")}


@pytest.fixture
def user(nobody, server):
    return nobody | {"NPUCTL_SERVER": server.url, "NPUCTL_TOKEN": "secret"}
