"""Pushes, through a real ntfy server that wants a token."""

import json
import subprocess
from contextlib import contextmanager

import httpx
import pytest

from tests.support.processes import environment, eventually, free_port, is_listening, program, stop
from tests.support.server import Server, bearer

pytestmark = pytest.mark.services

TOKEN = "tk_" + "a" * 29
# Nobody signs in with this hash. ntfy only wants every user to have one.
USER = "owner:$2a$10$" + "a" * 53 + ":admin"
TITLE = "Die Bücherei läuft über 📚"


@contextmanager
def ntfy(folder, port):
    """Yields a function that gives a topic's messages."""
    (folder / "ntfy.yml").write_text("{}")
    command = [program("ntfy"), "serve", "--config", folder / "ntfy.yml"]
    command += ["--listen-http", f"127.0.0.1:{port}", "--auth-file", folder / "users.db"]
    command += ["--auth-default-access", "deny-all", "--auth-users", USER]
    command += ["--auth-tokens", f"owner:{TOKEN}", "--auth-access", "*:beat:write-only"]
    # The test asks more often than a visitor may.
    command += ["--visitor-request-limit-exempt-hosts", "127.0.0.1", "--log-level", "error"]
    process = subprocess.Popen(command, env=environment(folder / "ntfy-home"))

    def messages(topic):
        reply = http.get(f"http://127.0.0.1:{port}/{topic}/json?poll=1").raise_for_status()
        return [json.loads(line) for line in reply.text.splitlines()]

    try:
        eventually(lambda: is_listening(port))
        with httpx.Client(headers=bearer(TOKEN), trust_env=False) as http:
            yield messages
    finally:
        stop(process)


def village(folder, port, **variables):
    server = Server(folder)
    server.env |= {"VILLAGE_NTFY": f"http://127.0.0.1:{port}/CANARY_TOPIC"} | variables
    return server


def status(server, method="GET", path=""):
    reply = server.http.request(method, f"/api/pushes{path}", headers=bearer(server.key))
    return reply.raise_for_status().json()


def wait_for_heartbeat(server):
    """ntfy may refuse a token while an anonymous request from the same address is under way."""
    eventually(lambda: status(server)["last_heartbeat"] is not None)


def test_a_push_that_fails_is_shown_and_arrives_after_both_have_restarted(tmp_path):
    port = free_port()
    more = {"VILLAGE_NTFY_TOKEN": TOKEN, "VILLAGE_PUBLIC_URL": "https://example.org/village"}
    with village(tmp_path, port, **more) as server:
        finding = {"fingerprint": "shelf:a:full", "title": TITLE, "facts": {"where": "CANARY_FACT"}}
        server.http.post("/api/in/findings", json=finding, headers=bearer(server.key))
        eventually(lambda: status(server)["last_push"] is not None)
        failing = status(server)
        assert "cannot be reached" in failing["last_push"]["problem"] and failing["waiting"] == 1
        server.kill()
        with ntfy(tmp_path, port) as messages:
            server.start()
            eventually(lambda: status(server)["waiting"], 0)
            (push,) = messages("CANARY_TOPIC")
        assert (push["title"], push["click"]) == (TITLE, "https://example.org/village/#case=1")
        assert "CANARY_FACT" not in json.dumps(push)
        assert b"CANARY_TOPIC" not in server.everything_written()


def test_send_test_says_how_it_went_and_the_heartbeat_beats(tmp_path):
    port = free_port()
    beat = f"http://127.0.0.1:{port}/beat/trigger"
    with (
        ntfy(tmp_path, port) as messages,
        village(tmp_path, port, VILLAGE_HEARTBEAT=beat) as server,
    ):
        wait_for_heartbeat(server)
        assert len(messages("beat")) == 1
        assert "403. Check the token" in status(server, "POST", "/test")["last_push"]["problem"]
        server.stop()
        server.env["VILLAGE_NTFY_TOKEN"] = TOKEN
        server.start()
        wait_for_heartbeat(server)
        assert status(server, "POST", "/test")["last_push"]["problem"] is None
        assert [push["title"] for push in messages("CANARY_TOPIC")] == ["Hear ye!"]
