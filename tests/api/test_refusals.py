"""What the server refuses: each with its cause, with no echo, and with nothing changed."""

import gzip
import json
import socket
import sqlite3
from contextlib import closing

import pytest

from tests.support.server import Server, bearer
from village_server import limits

START = {"kind": "run_started", "name": "backup"}
SERVICE = {"kind": "service", "name": "nas", "state": "up"}
ROUTES = [("GET", "/api/state"), ("GET", "/api/stream"), ("POST", "/api/signals")]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("refusals")) as running:
        running.keys = {s: running.add_key(s) for s in ("view", "jobs", "alerts", "crew")}
        yield running


@pytest.fixture(autouse=True)
def nothing_changes(server):
    before = server.state()
    yield
    assert server.state() == before
    assert b"CANARY" not in server.everything_written()
    assert "Traceback" not in server.log.read_text()


def post(server, content, headers=None):
    body = content if isinstance(content, bytes) else json.dumps(content).encode()
    return server.http.post(
        "/api/signals", content=body, headers=bearer(server.key) | (headers or {})
    )


@pytest.mark.parametrize(("method", "path"), ROUTES)
@pytest.mark.parametrize(
    "headers", [{}, bearer("vk_CANARY"), {"Authorization": "Bearer"}, {"Cookie": "village_=CANARY"}]
)
def test_no_key_or_a_wrong_one_gets_401(server, method, path, headers):
    response = server.http.request(method, path, content=b"{not json", headers=headers)
    assert response.status_code == 401
    assert "CANARY" not in response.text


@pytest.mark.parametrize(
    ("scope", "method", "path", "body"),
    [
        ("jobs", "GET", "/api/state", None),
        ("jobs", "GET", "/api/stream", None),
        ("view", "POST", "/api/signals", START),
        ("crew", "POST", "/api/signals", START),
        ("alerts", "POST", "/api/signals", START),
        ("jobs", "POST", "/api/signals", [START, SERVICE]),
    ],
)
def test_the_wrong_scope_gets_403(server, scope, method, path, body):
    response = server.http.request(method, path, json=body, headers=bearer(server.keys[scope]))
    assert response.status_code == 403
    assert "scope" in response.json()["error"]


def test_a_ping_needs_a_jobs_key_in_its_path(server):
    assert server.http.get("/ping/CANARY/backup", headers=bearer(server.key)).status_code == 401
    assert server.http.get(f"/ping/{server.keys['view']}/backup").status_code == 403


def test_waking_needs_a_view_key_a_resident_and_a_pause(server):
    def wake(who, scope):
        return server.http.post(f"/api/wake/{who}", headers=bearer(server.keys[scope])).status_code

    assert [wake("kai", "jobs"), wake("CANARY", "view")] == [403, 404]
    assert {wake("kai", "view") for _ in range(5)} == {204, 429}


def test_the_wrong_method_gets_405(server):
    assert server.http.get("/api/signals").status_code == 405


def test_a_database_that_another_program_has_locked_gets_507(server):
    with closing(sqlite3.connect(server.data / "village.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        replies = [post(server, START), server.http.post("/api/session", json={"key": server.key})]
    assert [(reply.status_code, "locked" in reply.text) for reply in replies] == [(507, True)] * 2


def test_a_key_in_the_query_is_no_key(server):
    assert server.http.get("/api/state", params={"key": server.key}).status_code == 401


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        (b"", 400, "Invalid JSON"),
        (b'{"kind": CANARY}', 400, "Invalid JSON"),
        (b'{"kind": "run_started", "name": "CANARY\xff"}', 400, "Invalid JSON"),
        (rb'{"kind": "run_started", "name": "CANARY\ud800"}', 400, "Invalid JSON"),
        (b"[" * 33 + b"]" * 33, 400, "32 levels"),
        (b"[" * 900_000, 400, "32 levels"),
        (b'"CANARY"', 422, "object"),
        ({"name": "CANARY"}, 422, "kind: Field required"),
        ({"kind": "CANARY"}, 422, "unknown kind. There are: 'service'"),
        (START | {"source": "docker"}, 422, "source: unknown field"),
        ({"kind": "village_stopped"}, 422, "unknown kind"),
        (START | {"CANARY": "CANARY"}, 422, "unknown field"),
        ([START, START | {"prompt": "CANARY"}], 422, "1: unknown field"),
        (START | {"name": " "}, 422, "name: a name cannot be empty"),
        (START | {"name": {"CANARY": 1}}, 422, "name: Input should be a valid string"),
        (START | {"valid_for": float("nan")}, 422, "valid_for"),
        (START | {"run": "CANARY"}, 422, "run: Input should be a valid integer"),
        (SERVICE | {"state": "CANARY"}, 422, "state: Input should be 'starting'"),
        ([START | {"name": f"job {n}"} for n in range(limits.JOBS + 1)], 422, "2,000 jobs"),
        (b" " * (limits.BODY_BYTES + 1), 413, "1 MB"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_bad_body_is_told_its_cause(server, body, status, cause):
    response = post(server, body)
    assert (response.status_code, "CANARY" in response.text) == (status, False)
    assert cause in response.json()["error"]


@pytest.mark.parametrize(
    ("body", "encoding", "status"),
    [
        (gzip.compress(b" " * 50_000_000), "gzip", 413),
        (gzip.compress(json.dumps(START).encode())[:-4], "gzip", 400),
        (b"CANARY", "gzip", 400),
        (b"CANARY", "br", 415),
    ],
    ids=["bomb", "cut", "junk", "brotli"],
)
def test_a_bad_encoding_is_refused(server, body, encoding, status):
    assert post(server, body, {"Content-Encoding": encoding}).status_code == status


def test_a_body_with_no_length_is_capped_too(server):
    chunks = (b" " * 100_000 for _ in range(11))
    response = server.http.post("/api/signals", content=chunks, headers=bearer(server.key))
    assert response.status_code == 413


def test_a_body_that_is_cut_off_counts_for_nothing(server):
    head = f"POST /ping/{server.key}/backup HTTP/1.1\r\nHost: x\r\nContent-Length: 99\r\n\r\nCANARY"
    with socket.create_connection(("127.0.0.1", server.port)) as connection:
        connection.sendall(head.encode())
    assert server.item("jobs", "backup") is None


@pytest.mark.parametrize(
    "path",
    ["CANARY", "backup/256", "backup/-1", "backup/CANARY", "backup/0/x", "backup?rid=CANARY"],
)
def test_a_bad_ping_gets_400(server, path):
    response = server.ping(path)
    assert (response.status_code, "CANARY" in response.text) == (400, False)


def test_a_ping_body_over_16_mb_gets_413(server):
    response = server.ping("backup", content=bytes(limits.DROPPED_BODY_BYTES + 1))
    assert (response.status_code, "16 MB" in response.text) == (413, True)


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://elsewhere.example"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1", "Sec-Fetch-Site": "same-site"},
    ],
)
def test_a_write_from_another_origin_gets_403(server, headers):
    assert post(server, START, headers).status_code == 403
    sign_in = server.http.post("/api/session", json={"key": server.key}, headers=headers)
    assert sign_in.status_code == 403


@pytest.mark.parametrize(
    "path", ["/%2e%2e/package.json", "/openapi.json", "/%00", "/" + "x" * 5000]
)
def test_nothing_but_the_page_is_served(server, path):
    assert server.http.get(path).status_code == 404


def test_a_case_number_of_thousands_of_digits_is_not_found(server):
    assert server.http.get(f"/api/cases/{'9' * 5_000}").status_code == 404
