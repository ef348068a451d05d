"""Uploads whose last byte is sent at a moment of the test's choosing."""

import contextlib
import fcntl
import json
import signal
import struct
import termios

from support.pool import wait_until


class Upload:
    """Connects at once. With TLS, that takes a server that is running."""

    def __init__(self, user, body, query=""):
        self.connection = user.connect()
        self.connection.connect()
        self.token, self.unsent, self.query = user.token, body, query

    def begin(self):
        """Sends all but the last byte."""
        self.connection.putrequest("POST", f"/api/v1/jobs?{self.query}")
        self.connection.putheader("Authorization", f"Bearer {self.token}")
        self.connection.putheader("Content-Length", len(self.unsent))
        self.connection.endheaders(self.unsent[:-1])
        self.unsent = self.unsent[-1:]
        return self

    def end(self):
        self.connection.send(self.unsent)
        return self

    def is_delivered(self):
        unacknowledged = fcntl.ioctl(self.connection.sock, termios.TIOCOUTQ, bytes(4))
        return struct.unpack("i", unacknowledged) == (0,)

    def deliver(self):
        """Ends it, and waits until the server's kernel has every byte."""
        wait_until(self.end().is_delivered, 30)
        return self

    def answer(self):
        with contextlib.closing(self.connection):
            response = self.connection.getresponse()
            return response.status, json.load(response)


@contextlib.contextmanager
def stopped(pool):
    """The busiest that a server can be."""
    pool.process.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        pool.process.send_signal(signal.SIGCONT)
