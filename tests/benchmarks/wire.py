"""Clients on bare sockets, so that what is timed is the server and not a client library."""

import json
import queue
import socket
import threading
import time
from contextlib import suppress
from http.client import IncompleteRead

from tests.support.server import messages_on


def connect(server):
    connection = socket.create_connection(("127.0.0.1", server.port))
    connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return connection


def head(server, method, path, length=0):
    return (
        f"{method} {path} HTTP/1.1\r\nHost: village\r\n"
        f"Authorization: Bearer {server.key}\r\nContent-Length: {length}\r\n\r\n"
    ).encode()


class Watcher:
    """A viewer that stamps each message with the wall time at which it arrived."""

    def __init__(self, server):
        self._connection = connect(server)
        self._connection.sendall(head(server, "GET", "/api/stream"))
        self._lines = queue.SimpleQueue()
        threading.Thread(target=self._read, daemon=True).start()
        self._lines.get(timeout=60)  # The snapshot.

    def _read(self):
        with suppress(IncompleteRead, OSError):  # We have hung up.
            for line in messages_on(self._connection):
                self._lines.put((time.time(), line))

    def arrival_of(self, name, state):
        while True:
            arrived, line = self._lines.get(timeout=60)
            values = (change["value"] or {} for change in json.loads(line).get("changes", []))
            if any((value.get("name"), value.get("state")) == (name, state) for value in values):
                return arrived

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self._connection.shutdown(socket.SHUT_RDWR)
        self._connection.close()


class Caller:
    def __init__(self, server):
        self._server, self._connection = server, connect(server)
        self._replies = self._connection.makefile("rb")

    def call(self, method, path, body=None):
        """Gives the wall times just before sending and after the reply's last byte."""
        content = json.dumps(body).encode() if body else b""
        request = head(self._server, method, path, length=len(content)) + content
        sent = time.time()
        self._connection.sendall(request)
        assert b" 200 " in self._replies.readline()
        while (line := self._replies.readline()) != b"\r\n":
            if line.startswith(b"content-length"):
                length = int(line.split()[1])
        self._replies.read(length)
        return sent, time.time()
