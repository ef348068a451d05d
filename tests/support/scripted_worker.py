"""Speaks the worker protocol step by step, so that a test decides what a worker does and when."""

import secrets

from support.pool import Client

SINH_FOUND = {"operators": ["SinhCustom"], "socs": ["ascend910b"]}


class Lease:
    def __init__(self, client):
        self.client = client
        self.path = f"worker/leases/{secrets.token_hex(16)}"
        self.job = None

    def take(self, backend="cpu", socs=("Ascend910B1",), wait=0, **more):
        offer = {"worker": "scripted", "backend": backend, "socs": socs, "toolkits": ["model"]}
        offer |= more
        answer = self.client.request("PUT", self.path, offer, wait=wait)
        self.job = None if answer.status == 204 else answer.expect(200)
        return self

    def send(self, step, **body):
        return self.client.post(f"{self.path}/{step}", body)

    def release(self):
        return self.client.request("DELETE", self.path)

    def finish(self, verdict="accepted", **result):
        if "device_us" in result:
            self.send("device").expect(200)
        self.send("result", verdict=verdict, **result).expect(204)


def worker_client(pool):
    return Client(pool, (pool.data / "worker.token").read_text().strip())


def take_lease(pool, **offer):
    return Lease(worker_client(pool)).take(**offer)
