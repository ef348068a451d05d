"""A TCP relay to the pool, whose connections can be cut."""

import contextlib
import socket
import threading


def in_background(function, *arguments):
    threading.Thread(target=function, args=arguments, daemon=True).start()


def hang_up(connection):
    with contextlib.suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)


class Relay:
    def __init__(self, pool_port):
        self.pool_port = pool_port
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.port = self.listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self.connections = set()
        self.drops_answers = False
        in_background(self.accept)

    def accept(self):
        while True:
            in_background(self.serve, self.listener.accept()[0])

    def serve(self, client):
        with contextlib.suppress(OSError), client:
            with socket.create_connection(("127.0.0.1", self.pool_port)) as server:
                for end in client, server:
                    end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                self.connections.add(client)
                requests = threading.Thread(target=self.copy, args=(client, server), daemon=True)
                requests.start()
                self.copy(server, client, are_answers=True)
                requests.join()
        self.connections.discard(client)

    def copy(self, source, sink, are_answers=False):
        with contextlib.suppress(OSError):
            while (data := source.recv(1 << 16)) and not (are_answers and self.drops_answers):
                sink.sendall(data)
        hang_up(source)
        hang_up(sink)

    def cut(self):
        for connection in list(self.connections):
            hang_up(connection)
