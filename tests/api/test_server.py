import codecs
import gzip
import json
import socket
import threading
import uuid
from itertools import count

import httpx

from tests.support.processes import eventually
from tests.support.server import Server, bearer, changed, messages_on


def test_the_state_has_every_promised_table_and_is_empty_at_first(server):
    tables = ["services", "buildings", "jobs", "cases", "sources", "crew", "storage"]
    tables += ["machines", "milestones"]
    assert server.state() == {table: [] for table in tables} | {"needs_you": 0}


def test_the_page_needs_no_key_and_has_a_strict_policy(server):
    page = server.http.get("/")
    assert "default-src 'none'" in page.headers["content-security-policy"]
    assert "frame-ancestors 'none'" in page.headers["content-security-policy"]
    assert page.headers["cache-control"] == "no-cache"
    assert '="/' not in page.text


def test_the_healthchecks_protocol(server):
    run = uuid.uuid4()
    created = server.ping(f"backup/start?create=1&rid={run}")
    assert (created.status_code, created.text) == (201, "Created")
    assert server.ping("backup/log").text == "OK"
    assert server.ping(f"backup?rid={uuid.uuid4()}").status_code == 200
    assert server.state_of("jobs", "backup") == "running"
    server.ping(f"backup/7?rid={run}", content=b"output" * 1_000_000)
    job = server.item("jobs", "backup")
    assert (job["state"], job["exit_code"], job["source"]) == ("failed", 7, "ping")
    assert job["duration"] > 0
    for method, verb, state in [
        ("HEAD", "", "idle"),
        ("GET", "/fail", "failed"),
        ("GET", "/0/", "idle"),
    ]:
        assert server.http.request(method, f"/ping/{server.key}/backup{verb}").status_code == 200
        assert server.state_of("jobs", "backup") == state


def test_a_signal_may_be_gzipped_or_start_with_a_byte_order_mark(server):
    body = codecs.BOM_UTF8 + '{"kind": "run_started",\r\n"name": "Büro Backup"}'.encode()
    headers = bearer(server.add_key("jobs")) | {"Content-Encoding": "gzip"}
    response = server.http.post("/api/signals", content=gzip.compress(body), headers=headers)
    assert response.json() == {"accepted": 1}
    assert server.state_of("jobs", "Büro Backup") == "running"


def test_the_stream_is_a_snapshot_and_then_numbered_changes_and_cues(server):
    server.send({"kind": "service", "name": "nas", "state": "up", "building": "storehouse"})
    with server.stream() as messages:
        snapshot = next(messages)
        assert (snapshot["type"], snapshot["state"]) == ("snapshot", server.state())
        server.ping("mail/start")
        jobs, kinds = [], set()
        for sequence, message in enumerate(messages, start=snapshot["sequence"] + 1):
            assert (message["epoch"], message["sequence"]) == (snapshot["epoch"], sequence)
            jobs += changed(message, "jobs")
            kinds |= {cue["kind"] for cue in message.get("cues", []) if cue["actor"] == "nora"}
            if kinds >= {"say", "badge", "walk"}:
                break
    assert jobs == server.state()["jobs"]


def test_an_expiry_reaches_the_stream_with_no_signal(server):
    with server.stream() as messages:
        next(messages)
        server.send({"kind": "run_started", "name": "mail", "valid_for": 0.3})
        states = (job["state"] for message in messages for job in changed(message, "jobs"))
        assert [next(states), next(states)] == ["running", "unknown"]


def test_the_stage_stops_with_the_last_viewer(server):
    def epoch():
        with server.stream() as messages:
            return next(messages)["epoch"]

    with server.stream() as messages:
        first = next(messages)["epoch"]
        assert epoch() == first
    eventually(lambda: epoch() != first)


def test_the_demo_on_a_live_village_says_so_and_leaves_it_untouched(server):
    with server.stream(url="/api/stream?demo") as messages:
        snapshot = next(messages)
        assert snapshot["demo"]
        assert snapshot["state"]["services"]
        assert server.state()["services"] == []
    assert b"jellyfin" not in server.everything_written()


def test_the_link_signs_in_once_and_signing_out_ends_the_cookie(server):
    code = server.link().partition("#key=")[2]
    signed_in = server.http.post("/api/session", json={"key": code})
    assert "HttpOnly" in signed_in.headers["set-cookie"]
    assert server.http.get("/api/state").status_code == 200
    assert server.http.post("/api/session", json={"key": code}).status_code == 401
    cookie = {"Cookie": signed_in.headers["set-cookie"].partition(";")[0]}
    server.http.delete("/api/session")
    assert server.http.get("/api/state", headers=cookie).status_code == 401


def test_revoking_a_key_ends_its_cookie_and_its_open_stream(server):
    key = server.add_key("view", "wall")
    server.http.post("/api/session", json={"key": key}).raise_for_status()
    with server.stream(key) as messages:
        next(messages)
        assert server.command("key", "revoke", "wall", "--data", server.data).returncode == 0
        assert len(list(messages)) < 100  # It ends.
    assert server.http.get("/api/state").status_code == 401


def test_no_key_and_nothing_sent_beside_a_ping_is_written_down(server):
    server.ping("backup/fail?note=CANARY", content=b"CANARY", headers={"User-Agent": "CANARY"})
    server.send({"kind": "run_started", "name": "CANARY@example.org", "run": 1})
    server.http.get("/api/state?CANARY", headers=bearer(server.key))
    with server.stream() as messages:
        shown = str(next(messages)) + str(server.state())
    assert len(server.state()["jobs"]) == 2
    written = server.everything_written()
    assert b"backup" in written
    assert b"CANARY" not in written + shown.encode()
    assert server.key.encode() not in written


def test_an_alias_is_the_same_after_a_restart(server):
    server.send({"kind": "run_started", "name": "10.0.0.7"})
    server.stop()
    server.start()
    server.send({"kind": "run_ended", "name": "10.0.0.7", "ok": False})
    assert [job["state"] for job in server.state()["jobs"]] == ["failed"]


def test_every_acknowledged_signal_survives_kill_9(server):
    acknowledged = []

    def send_until_it_dies(sender):
        with httpx.Client(base_url=server.url, trust_env=False) as http:
            for number in count():
                name = f"job-{sender}-{number}"
                try:
                    if http.get(f"/ping/{server.key}/{name}/fail").is_success:
                        acknowledged.append(name)
                except httpx.TransportError:
                    return

    for round in range(1, 4):
        senders = [threading.Thread(target=send_until_it_dies, args=(f"{round}{n}",)) for n in "ab"]
        for sender in senders:
            sender.start()
        eventually(lambda round=round: len(acknowledged) >= 150 * round)
        server.kill()
        for sender in senders:
            sender.join()
        server.start()
        failed = {job["name"] for job in server.state()["jobs"] if job["state"] == "failed"}
        assert failed >= set(acknowledged)


def test_a_stalled_viewer_holds_up_nobody_and_then_catches_up_by_snapshot(tmp_path):
    def flip(state):
        server.send(*({"kind": "service", "name": f"s{n}", "state": state} for n in range(1000)))

    with Server(tmp_path) as server, socket.socket() as stalled:
        stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        stalled.connect(("127.0.0.1", server.port))
        stalled.sendall(
            f"GET /api/stream HTTP/1.0\r\nAuthorization: Bearer {server.key}\r\n\r\n".encode()
        )
        with server.stream() as messages:
            next(messages)
            updates = filter(None, (changed(message, "services") for message in messages))
            for state in ["up", "paused"] * 20:  # Far more than the sockets can hold.
                flip(state)
                assert {service["state"] for service in next(updates)} == {state}

        stalled.settimeout(30)
        heard = map(json.loads, messages_on(stalled))
        next(heard)
        caught_up = next(message for message in heard if message["type"] == "snapshot")
        assert len(caught_up["state"]["services"]) == 1000
        for state in ["up", "paused"] * 10:
            flip(state)  # Stalled again, it must not keep the server from stopping.
    assert "Traceback" not in server.log.read_text()
