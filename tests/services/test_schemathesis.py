"""Requests made from the OpenAPI document, valid and not, against a real server.

For a long run with new examples, add `--hypothesis-profile long`.
"""

import secrets
from contextlib import contextmanager, nullcontext
from itertools import count
from typing import get_args

import pytest
import requests
import schemathesis
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.specs.openapi.checks import response_schema_conformance

from tests.support.agents import COMMAND, Callers, a_plan
from tests.support.fake_engine import FakeEngine
from tests.support.fake_ollama import fake_ollama
from tests.support.owner import phone, sheet
from tests.support.routes import OPENAPI, documented_routes, scopes_of
from tests.support.server import Server, bearer
from tests.support.world import row
from village_server.vocabulary import Scope

pytestmark = pytest.mark.services

ROUTES = documented_routes()
PATIENCE = 30
# The server contacts or reads what these name. A variable locks each, against anything generated.
REACHING_OUT = ("docker", "hermes", "disks", "ollama", "ntfy", "heartbeat", "public_url")
CASES = count()
# Fields that chance would never get right. No address here is contacted: each goes into a link.
SOUND = {
    "POST /api/pairing": {"address": "http://127.0.0.1/"},
    "POST /api/walls": {"address": "http://127.0.0.1/"},
    "POST /api/settings/trial": {"kind": "docker", "name": "docker"},
    "POST /api/story/whispers": {"text": "Frank has a pet moth"},
    "POST /api/in/claude-code": {"session_id": "s", "hook_event_name": "PreToolUse"},
    "POST /api/agents/plan": {"plan": a_plan()},
    "POST /api/agents/check": {"command": COMMAND},
}


@pytest.fixture(scope="module")
def api():
    return schemathesis.openapi.from_path(OPENAPI)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("village")
    with FakeEngine([row("jellyfin")]) as engine, fake_ollama() as ollama, phone() as listener:
        server, ours = Server(folder), f"{listener.url}/ours"
        pinned = dict.fromkeys(REACHING_OUT, ours) | {"docker": engine.url, "ollama": ollama.url}
        pinned |= dict.fromkeys(["hermes", "disks"], str(folder / "home"))
        server.env |= {f"VILLAGE_{name.upper()}": value for name, value in pinned.items()}
        # Under names that no generated request can hit on, and so revoke.
        server.keys = {s: server.add_key(s, f"{s}-{secrets.token_hex(4)}") for s in get_args(Scope)}
        server.key = server.keys["owner"]
        with server, requests.Session() as server.session:
            server.session.trust_env = False
            assert set(REACHING_OUT) <= sheet(server)["locks"].keys()
            server.callers = Callers(server, server.keys)
            yield server
    assert "Traceback" not in server.log.read_text(), server.log.read_text()


@contextmanager
def a_case_for(callers, route):
    """The number of a new case that has come as far as the route needs."""
    number = callers.report(fingerprint=f"fuzz:{next(CASES)}:errors")
    name = route.rpartition("/")[2]
    if name in ("check", "step", "verdict") or route.endswith("{number}/plan"):
        callers.post_plan(number)
    elif name in ("read", "plan", "give_up"):
        callers.ask("investigator", "claim", case=number)
    if name in ("check", "step", "verdict"):
        callers.choose("approve", number)
        version = callers.ask("executor", "claim", case=number).json()["version"]
    if name == "verdict":
        callers.ask("executor", "step", case=number, version=version, step=1, outcome="done")
        callers.ask("verifier", "claim", case=number)
    yield number
    done = {"action": "done", "version": callers.review(number)["version"]}
    callers.post("owner", f"/api/cases/{number}/actions", done)


@contextmanager
def aimed(server, route, request):
    """Chance would never name a case in the right state, or the version that is current."""
    body = request.body if isinstance(request.body, dict) else {}
    body |= {"key": server.keys["view"]} if route == "POST /api/session" else SOUND.get(route, {})
    if "{number}" in route or "case" in body:
        with a_case_for(server.callers, route) as number:
            current = {"case": number, "version": server.callers.review(number)["version"]}
            body |= {name: value for name, value in current.items() if name in body}
            request.path_parameters = {"number": number}
            yield
        return
    if "version" in body:
        path = request.formatted_path.removesuffix("/restore")
        reply = server.http.get(path, headers=bearer(server.key))
        body["version"] = reply.json()["version"] if reply.is_success else body["version"]
    yield


def status_of(server, request, scope):
    if "{key}" in request.path:
        request.path_parameters["key"] = server.keys[scope]
    sent = request.as_transport_kwargs(server.url)
    sent["headers"] = {**sent["headers"], **bearer(server.keys[scope])}
    assert sent["url"].startswith(f"{server.url}/")
    server.session.cookies.clear()
    options = {"stream": True, "timeout": PATIENCE, "allow_redirects": False}
    with server.session.request(**sent | options) as reply:
        assert reply.status_code < 500, server.log.read_text()[-2_000:]
        if "event-stream" in reply.headers.get("content-type", ""):
            next(reply.iter_content(1), None)
        elif reply.content:
            request.validate_response(reply, checks=[response_schema_conformance])
        return reply.status_code


@pytest.mark.parametrize("route", ROUTES)
def test_no_request_gets_a_500_hangs_or_passes_the_wrong_key(api, server, route):
    method, path = route.split()
    operation, scopes = api[path][method], scopes_of(ROUTES[route])
    modes = [operation.as_strategy(GenerationMode.POSITIVE)]
    if "requestBody" in ROUTES[route] or operation.query:
        modes.append(operation.as_strategy(GenerationMode.NEGATIVE))

    @settings(max_examples=settings().max_examples // 10, suppress_health_check=list(HealthCheck))
    @given(st.one_of(modes), st.sampled_from(get_args(Scope)), st.booleans())
    def check(request, other, is_blind):
        with nullcontext() if is_blind else aimed(server, route, request):
            status = status_of(server, request, other)
            if scopes and other not in (*scopes, "owner"):
                assert status >= 300
            for scope in dict.fromkeys([*scopes, "owner"]):
                assert status_of(server, request, scope) != 401 or not scopes

    check()
