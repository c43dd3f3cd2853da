"""What every source promises, whether it is watched or sent to."""

import json
import time
from contextlib import contextmanager
from typing import NamedTuple

import pytest

from tests.hermes.homes import FakeHome
from tests.support.fake_engine import FakeEngine
from tests.support.processes import eventually
from tests.support.server import Server, bearer
from tests.support.spans import request, span
from tests.support.world import row
from village_server.facts.board import Board
from village_server.sources.pushed import inlets
from village_server.sources.ways_in import WAYS_IN
from village_server.store.database import open_database
from village_server.store.journal import Journal, rows_after

AT_WORK = ("running", "working", "up")
MDSTAT = """md0 : active raid1 CANARY[0]
      1000 blocks [2/2] [UU]
      [==>......]  check = 25.0% (250/1000) finish=2.0min speed=100K/sec
"""
HOOK = {"session_id": "CANARY", "hook_event_name": "UserPromptSubmit", "prompt": "CANARY"}


def work_in(state):
    items = [*state["services"], *state["jobs"], *state["crew"]]
    checks = [array for array in state["storage"] if array["running"]]
    return len(checks) + sum(item["state"] in AT_WORK for item in items)


class Sent(NamedTuple):
    """A format that is sent to us, with a marker in every field that must be dropped."""

    path: str
    scope: str
    body: str
    spoilt_path: str = ""

    @contextmanager
    def at_work(self, folder):
        with Server(folder) as server:
            assert self.post(server, server.add_key(self.scope)).is_success
            yield server

    def post(self, server, key, body=None, path=None):
        headers = bearer(key) | {"Content-Type": "application/json"}
        url = (path or self.path).format(key=key)
        return server.http.post(url, content=body or self.body, headers=headers)

    def spoil(self, server):
        before = server.state()
        for junk in ("CANARY", '{"CANARY": [1]}', '["CANARY"]', "[" * 5000, "\x00\xff"):
            reply = self.post(server, server.key, junk, self.spoilt_path)
            assert "CANARY" not in reply.text
            # OTLP asks that unknown fields be ignored.
            assert reply.is_client_error or (reply.is_success and "traces" in self.path)
        assert server.state() == before


class DockerRig:
    @contextmanager
    def at_work(self, folder):
        container = row("app", "canary/CANARY", labels={"CANARY": "CANARY"}, Command="CANARY")
        with (
            FakeEngine([container]) as self.engine,
            Server(folder, "--docker", self.engine.url) as server,
        ):
            yield server

    def spoil(self, server):
        self.engine.rows = "CANARY"
        self.engine.hang_up()
        eventually(lambda: [s["state"] for s in server.state()["sources"]], ["unreachable"])
        assert [service["state"] for service in server.state()["services"]] == ["unknown"]


class HermesRig:
    @contextmanager
    def at_work(self, folder):
        self.home = FakeHome(folder / "hermes", now=time.time())
        self.home.jobs(self.home.job())
        self.home.tick()
        self.home.run("running")
        self.home.session()
        with Server(folder, "--hermes", self.home.path) as server:
            yield server

    def spoil(self, server):
        self.home.write("cron/jobs.json", "CANARY")
        eventually(lambda: [s["state"] for s in server.state()["sources"]], ["unreachable"])
        assert [job["state"] for job in server.state()["jobs"]] == ["unknown"]


SENT = {
    "ping": Sent("/ping/{key}/backup/start?CANARY", "jobs", "CANARY", "/ping/{key}/CANARY"),
    "signals": Sent("/api/signals", "jobs", '{"kind": "run_started", "name": "/srv/CANARY"}'),
    "hook": Sent("/api/in/claude-code", "crew", json.dumps(HOOK)),
    "storage": Sent("/api/in/storage/array", "storage", MDSTAT),
    "traces": Sent("/v1/traces", "jobs", json.dumps(request(span(2, "chat", parent=1)))),
}
SOURCES = SENT | {"docker": DockerRig(), "hermes": HermesRig()}


def test_every_inlet_is_under_contract():
    assert {inlet.name for inlet in inlets()} <= SENT.keys(), "give it a sample in SENT"


@pytest.mark.parametrize("name", SOURCES)
def test_work_shows_bad_input_does_no_harm_nothing_leaks_and_silence_ends_it(name, tmp_path):
    with SOURCES[name].at_work(tmp_path) as server:
        eventually(lambda: work_in(server.state()), 1)
        with server.stream() as messages:
            assert "CANARY" not in json.dumps(next(messages))
        working_at = time.time()
        SOURCES[name].spoil(server)
    assert b"CANARY" not in server.everything_written()
    assert "Traceback" not in server.log.read_text()

    journal = Journal(open_database(server.data))
    for moment, work in [(working_at, 1), (time.time() + 7200, 0)]:
        assert work_in(Board(journal.facts_at(moment), moment).state().model_dump()) == work

    journalled = {type(signal) for row in rows_after(journal.database, 0) for signal in row.signals}
    # These three speak in any village.
    others = {kind for way in ("village", "desk", "local") for kind in WAYS_IN[way].signals}
    assert journalled - others <= set(WAYS_IN[name].signals)
    assert journalled & set(WAYS_IN[name].signals)


@pytest.mark.parametrize("name", SENT)
def test_only_a_key_of_its_own_scope_is_let_in(name, server):
    keys = ["vk_wrong", server.add_key("view"), server.add_key("verifier")]
    assert [SENT[name].post(server, key).status_code for key in keys] == [401, 403, 403]
    assert work_in(server.state()) == 0
