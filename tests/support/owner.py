"""What the owner does in Settings, by its routes, and a phone for the pushes to reach."""

import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.support.server import bearer


def sheet(server):
    return server.http.get("/api/settings", headers=bearer(server.key)).raise_for_status().json()


def change(server, **changes):
    edit = {"version": sheet(server)["version"], "changes": changes}
    reply = server.http.post("/api/settings", json=edit, headers=bearer(server.key))
    assert reply.is_success, reply.text
    return reply.json()


class _Listener(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("content-length", 0)))
        self.server.heard.append(f"{self.path} {self.headers['authorization']} {body.decode()}")
        self.send_response(200)
        self.end_headers()

    def do_GET(self):
        self.do_POST()

    def log_message(self, *arguments):
        pass


@contextmanager
def phone():
    """It has a `url`, and has `heard` each request's path, token and body."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Listener) as server:
        server.url, server.heard = f"http://127.0.0.1:{server.server_port}", []
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
