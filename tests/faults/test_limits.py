"""Every stated limit, reached and then passed, by one server whose memory is capped."""

import gzip
import resource
import socket
from contextlib import ExitStack

import pytest

from tests.support.server import Server, bearer
from village_server import limits

CAP = 400 * 2**20

pytestmark = pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="only Linux can cap it")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    # The soft limit on open files is 1,024 on many machines, and the server must raise its own.
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(1_024, most_files), most_files))
    with Server(tmp_path_factory.mktemp("capped")) as server:
        resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
        resource.prlimit(server.process.pid, resource.RLIMIT_DATA, (CAP, CAP))
        yield server
        assert server.http.get("/healthz").is_success
    assert "Traceback" not in server.log.read_text()


def post(server, path="/api/signals", headers=None, **body):
    return server.http.post(path, headers=bearer(server.key) | (headers or {}), **body)


def assert_refused(reply, status, limit):
    assert reply.status_code == status
    assert limit in reply.json()["error"]


def test_bodies(server):
    bomb, packed = gzip.compress(bytes(500_000_000), 1), {"Content-Encoding": "gzip"}
    assert_refused(post(server, content=bytes(1_000_001)), 413, "1 MB")
    assert_refused(post(server, headers=packed, content=bomb[:900_000]), 413, "1 MB")
    assert_refused(post(server, content=b"[" * 900_000), 400, "32 levels")
    assert server.ping("large", content=bytes(16_000_000)).is_success
    assert_refused(post(server, "/api/in/claude-code", content=bytes(16_000_001)), 413, "16 MB")
    server.send({"kind": "job_removed", "name": "large"})


@pytest.mark.parametrize(
    ("most", "signal"),
    [
        (limits.SERVICES, {"kind": "service", "state": "up"}),
        (limits.JOBS, {"kind": "run_started"}),
        (limits.ARRAYS, {"kind": "storage", "running": True}),
        (limits.MACHINES, {"kind": "load", "percent": 50}),
    ],
    ids=["services", "jobs", "arrays", "machines"],
)
def test_tables(server, most, signal):
    server.send(*(signal | {"name": f"item-{number}"} for number in range(most)))
    assert_refused(post(server, json=[signal | {"name": "more"}]), 422, f"{most:,}")


def ask(server, path, key):
    peer = socket.socket()
    peer.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4_096)
    peer.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 1_000)  # Small buffers at both ends.
    peer.settimeout(60)
    peer.connect(("127.0.0.1", server.port))
    peer.sendall(f"GET {path} HTTP/1.0\r\nAuthorization: Bearer {key}\r\n\r\n".encode())
    return peer


def test_viewers_who_never_read_of_a_village_that_is_full(server):
    keys = [server.add_key("view", f"wall-{number}") for number in range(2)]
    with ExitStack() as viewers:
        for number in range(limits.VIEWERS):
            peer = viewers.enter_context(ask(server, "/api/stream", keys[number % 2]))
            assert peer.recv(12) == b"HTTP/1.1 200"
        server.send({"kind": "run_ended", "name": "item-0", "ok": False})
        assert server.state_of("jobs", "item-0") == "failed"
        assert_refused(server.http.get("/api/stream", headers=bearer(server.key)), 429, "1,000")
