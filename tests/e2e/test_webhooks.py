"""Webhooks, delivered to a receiver that the test starts on loopback."""

import base64
import hmac
import json
import queue
import sqlite3
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from support.npuctl import npuctl, npuctl_json
from support.pool import DEADLINE_S, wait_until
from support.scripted_worker import SINH_FOUND, take_lease


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"] or 0))
        status = self.server.statuses.pop(0) if self.server.statuses else 204
        self.server.received.put((self.path, self.headers, body))
        if self.path == "/silent":
            self.server.closing.wait()
            return
        self.send_response(status)
        self.send_header("Location", "/elsewhere")
        self.end_headers()

    do_GET = do_POST

    def log_message(self, *_):
        pass


@pytest.fixture
def receiver():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.statuses, server.received, server.closing = [], queue.Queue(), threading.Event()
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever).start()
        yield server
        server.closing.set()
        server.shutdown()


@pytest.fixture
def pool(start_pool):
    return start_pool()


def add_webhook(pool, url, **members):
    return pool.admin.post("admin/webhooks", {"url": url, **members}).expect(201)


def receive(receiver, webhook):
    """Returns the next message's id and body, once its signature is found to be right."""
    path, headers, body = receiver.received.get(timeout=DEADLINE_S)
    key = base64.b64decode(webhook["secret"].removeprefix("whsec_"))
    signed = f"{headers['webhook-id']}.{headers['webhook-timestamp']}.".encode() + body
    signature = base64.b64encode(hmac.digest(key, signed, "sha256")).decode()
    assert headers["webhook-signature"] == f"v1,{signature}" and webhook["url"].endswith(path)
    assert abs(int(headers["webhook-timestamp"]) - time.time()) < DEADLINE_S
    return headers["webhook-id"], json.loads(body)


def deliveries(pool, webhook, **query):
    return pool.admin.get(f"admin/webhooks/{webhook['id']}/deliveries", **query).expect(200)


def await_state(pool, webhook, state):
    wait_until(lambda: deliveries(pool, webhook)["items"][0]["state"] == state)
    return deliveries(pool, webhook)["items"][0]


def test_a_pass_sends_its_job_and_its_certificate(pool, receiver):
    webhook = add_webhook(pool, f"{receiver.url}/hook")
    job = pool.add_user("ann", display_name='李 "安"').submit(b"upload")
    lease = take_lease(pool)
    seed = lease.send("route", **SINH_FOUND).expect(200)["seed"]
    lease.finish(score=100)
    finished, issued = (receive(receiver, webhook)[1] for _ in range(2))
    assert (finished["type"], finished["data"]["id"]) == ("job.finished", job["id"])
    assert finished["data"]["verdict"] == "accepted" and seed not in json.dumps(finished)
    assert (issued["type"], issued["data"]["learner"]) == ("certificate.issued", '李 "安"')
    assert webhook["secret"] not in pool.admin.get("admin/webhooks").text
    assert webhook["secret"] not in pool.admin.get("admin/audit").text
    first = deliveries(pool, webhook, limit=1)
    assert deliveries(pool, webhook, cursor=first["next"])["items"][0]["event"] == "job.finished"


def test_a_redirect_is_not_followed_but_retried_across_a_restart(pool, receiver):
    receiver.statuses = [307]
    webhook = add_webhook(pool, f"{receiver.url}/hook")
    pool.admin.post(f"admin/webhooks/{webhook['id']}/ping").expect(204)
    first = receive(receiver, webhook)
    wait_until(lambda: deliveries(pool, webhook)["items"][0]["attempts"])
    pool.stop()
    pool.start()
    assert receive(receiver, webhook) == first
    entry = await_state(pool, webhook, "delivered")
    assert (entry["attempts"], entry["outcome"], entry["next_at"]) == (2, "HTTP 204", None)


def test_the_last_retry_ends_a_delivery(pool, receiver):
    receiver.statuses = [500] * 100
    webhook = add_webhook(pool, f"{receiver.url}/hook")
    pool.admin.post(f"admin/webhooks/{webhook['id']}/ping").expect(204)
    pool.stop()
    with sqlite3.connect(pool.data / "npupool.db") as database:
        database.execute("UPDATE deliveries SET attempts = 9, next_ms = 0")
    pool.start()
    entry = await_state(pool, webhook, "failed")
    assert (entry["attempts"], entry["outcome"], entry["next_at"]) == (10, "HTTP 500", None)


def test_a_silent_receiver_holds_up_no_other(pool, receiver):
    silent = add_webhook(pool, f"{receiver.url}/silent")
    pool.admin.post(f"admin/webhooks/{silent['id']}/ping").expect(204)
    receive(receiver, silent)
    pool.admin.request("DELETE", f"admin/webhooks/{silent['id']}").expect(204)

    admin = pool.admin.environment
    options = ("--events", "certificate.issued")
    webhook = npuctl_json(admin, "admin", "webhook", "add", f"{receiver.url}/hook", *options)
    learner = pool.add_user()
    learner.post(f"jobs/{learner.submit(b'upload')['id']}/cancel").expect(200)
    npuctl(admin, "admin", "webhook", "ping", str(webhook["id"]))
    assert receive(receiver, webhook)[1]["type"] == "ping"
    await_state(pool, webhook, "delivered")
    assert "HTTP 204" in npuctl(admin, "admin", "webhook", "log", str(webhook["id"])).stdout
    npuctl(admin, "admin", "webhook", "remove", str(webhook["id"]))
    assert npuctl_json(admin, "admin", "webhook", "list")["items"] == []


def test_bad_terms_are_refused(pool, receiver):
    for terms in {"url": "no address"}, {"events": []}, {"events": ["job.finished", "other"]}:
        pool.admin.post("admin/webhooks", {"url": receiver.url} | terms).expect(400)
