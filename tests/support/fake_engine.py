"""Stands in for the engines that cannot run in the tests: Docker 29 and Podman."""

import json
import queue
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def log_message(self, *arguments):
        pass

    def do_GET(self):
        engine, path = self.server, urlsplit(self.path).path
        engine.paths.append(path)
        version = re.match(r"/v([\d.]+)/", path)
        if engine.failure:
            self._reply(*engine.failure)
        elif path == "/_ping":
            self._reply(200, "OK")
        elif not version or not engine.oldest <= version[1] <= engine.newest:
            self._reply(400, '{"message": "client version is out of range"}')
        elif path.endswith("/containers/json"):
            self._reply(200, json.dumps(engine.stale.pop() if engine.stale else engine.rows))
        elif path.endswith("/stats"):
            self._reply(*engine.stats())
        else:
            self._stream_events()

    def _reply(self, status, text):
        self.send_response(status)
        self.send_header("Api-Version", self.server.newest)
        if self.server.podman:
            self.send_header("Libpod-API-Version", "5.4.0")
        self.send_header("Content-Length", len(text.encode()))
        self.end_headers()
        self.wfile.write(text.encode())

    def _stream_events(self):
        events = self.server.events = queue.SimpleQueue()
        self.send_response(200)
        self.send_header("Content-Type", "application/jsonl")
        self.end_headers()
        while line := events.get():
            for piece in (line[:20], line[20:]):  # Packets need not match lines.
                self.wfile.write(piece)
        self.close_connection = True


class FakeEngine(ThreadingHTTPServer):
    def __init__(self, rows, oldest="1.44", newest="1.53", podman=False, tls=None):
        super().__init__(("127.0.0.1", 0), Handler)
        self.rows, self.oldest, self.newest, self.podman = rows, oldest, newest, podman
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.url = f"{'https' if tls else 'tcp'}://127.0.0.1:{self.server_port}"
        self.paths, self.failure, self.events = [], None, queue.SimpleQueue()
        self.stale = []  # Lists to give before the true one.
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def __exit__(self, *error):
        self.hang_up()
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        pass  # The village closing a connection is no error.

    def stats(self):
        return 200, json.dumps({"networks": {"eth0": {"rx_bytes": 1000 * len(self.paths)}}})

    def emit(self, *events):
        self.events.put("".join(json.dumps(event) + "\n" for event in events).encode())

    def hang_up(self):
        self.events.put(None)
