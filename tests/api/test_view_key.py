"""What a view key can do, asked of every route that `village serve` has."""

import re
import sqlite3
import time
import tomllib
from contextlib import ExitStack, closing
from itertools import product

import pytest

from tests.support.agents import Callers, a_step
from tests.support.routes import DATA_PATHS, real_routes
from tests.support.server import Server, bearer
from village_server import files

CONFIG = """
latitude = 12.3456
longitude = 65.4321
public_url = "http://127.0.0.1:1/CANARY-address"
model = "CANARY-model"
hidden = ["CANARY-hidden"]
embed = ["http://127.0.0.1:1"]
"""
SOULS = [tomllib.loads(path.read_text()) for path in files.SOULS.glob("*.toml")]
SECRETS = {
    "a plan": "CANARY-command",
    "a finding": "CANARY-title",
    "a setting": "CANARY-address",
    "a hidden name": "CANARY-hidden",
    "the place": "12.3456",
    "a key's name": "CANARY-key",
} | {f"secret {n}": soul["secret"][:30] for n, soul in enumerate(SOULS) if "secret" in soul}
# Signing in and out is tested elsewhere: it touches only the browser's own cookie.
OWN_SESSION = "/api/session"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("village"))
    (server.data / "village.toml").write_text(CONFIG)
    with server:
        callers = Callers(server)
        callers.report(title="CANARY-title")
        callers.post_plan(steps=[a_step(command="docker restart CANARY-command")])
        server.add_key("jobs", "CANARY-key")
        server.ping("backup").raise_for_status()
        server.job = server.item("jobs", "backup")["id"]
        yield server


@pytest.fixture(scope="module")
def routes():
    return real_routes()


def filled(path, key):
    """A path that names things which exist."""
    path = re.sub(r"\{\w+:int\}", "1", path.replace("{key}", key))
    return re.sub(r"\{[^}]+\}", "nora", path)


def readings(server, routes):
    """Each path bare, and with whatever a route may need before it will tell of the past."""
    now = time.time()
    past = {"at": now, "since": now - 3600, "job": server.job}
    paths = [path for method, path in routes if method == "GET" and "{key}" not in path]
    return product(paths, [None, past])


def opened(server, method, path, key, query=None):
    body = None if method == "GET" else {}
    headers = bearer(key) if key else {}
    url = filled(path, key or "none")
    return server.http.stream(method, url, params=query, json=body, headers=headers)


def is_stream(response):
    return "event-stream" in response.headers.get("content-type", "")


def everything_read(server, routes, key):
    texts = []
    for path, query in readings(server, routes):
        with opened(server, "GET", path, key, query) as response:
            assert response.status_code < 500, path
            if is_stream(response):
                texts.append(next(response.iter_lines()))
            else:
                texts.append(response.read().decode(errors="replace"))
    return "".join(texts)


def stored(server, but=()):
    with closing(sqlite3.connect(server.data / "village.db")) as database:
        names = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        tables = {name: database.execute(f"SELECT * FROM {name}").fetchall() for (name,) in names}
    paths = [*server.data.rglob("*"), *(server.folder / "home").rglob("*")]
    others = [path for path in paths if path.is_file() and "village.db" not in path.name]
    kept = {name: rows for name, rows in tables.items() if name not in but}
    return kept | {path: path.read_bytes() for path in others}


def test_no_data_route_answers_without_a_key(server, routes):
    for method, path in routes:
        if path.startswith(DATA_PATHS) and path != OWN_SESSION:
            with opened(server, method, path, None) as response:
                assert response.status_code == 401, (method, path)


def test_every_write_is_refused_before_its_body_is_read(server, routes):
    key, before = server.add_key("view", "writer"), stored(server)
    allowed = set()
    for method, path in routes:
        if (method != "GET" or "{key}" in path) and path != OWN_SESSION:
            with opened(server, method, path, key) as response:
                if response.status_code != 403:
                    allowed.add(path)
    assert allowed == {"/api/wake/{resident}"}  # It moves a toy, and is not saved.
    assert stored(server) == before


def test_reading_shows_nothing_of_the_owners_and_changes_nothing(server, routes):
    key = server.add_key("view", "reader")
    # Being watched by anyone moves the story on, and has this machine read.
    by_watching = ("story", "journal", "sqlite_sequence", "monitor_memory")
    before = stored(server, but=by_watching)
    shown = everything_read(server, routes, key)
    assert stored(server, but=by_watching) == before

    secrets = SECRETS | {"the data folder": str(server.data)}
    assert [what for what, text in secrets.items() if text in shown] == []
    for_owner = everything_read(server, routes, server.key)
    assert [what for what, text in secrets.items() if text not in for_owner] == []


def test_revoking_it_ends_every_stream_that_it_holds_open(server, routes):
    key = server.add_key("view", "watcher")
    with ExitStack() as holding:
        streams = {}
        for path, query in readings(server, routes):
            reply = holding.enter_context(opened(server, "GET", path, key, query))
            if is_stream(reply):
                streams[path, bool(query)] = reply.iter_bytes()
            else:
                reply.close()
        assert {*product(["/api/stream", "/api/camera"], [False, True])} <= streams.keys()
        assert all(map(next, streams.values()))
        revoke = {"json": {"name": "watcher"}, "headers": bearer(server.key)}
        server.http.post("/api/keys/revoke", **revoke).raise_for_status()
        for path, stream in streams.items():
            assert sum(1 for _ in zip(stream, range(20), strict=False)) < 20, f"{path} goes on"
