"""The past through a real server, with a view key."""

import hashlib
import json
import threading
import time
from contextlib import ExitStack
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from tests.support.night import HOUR, write_night
from tests.support.processes import eventually
from tests.support.server import Server, bearer, changed
from village_server import limits


class Pushes(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.bodies.append(self.rfile.read(int(self.headers["content-length"])))
        self.send_response(200)
        self.end_headers()

    def log_message(self, *arguments):
        pass


@pytest.fixture(scope="module")
def night(tmp_path_factory):
    folder = tmp_path_factory.mktemp("night")
    with HTTPServer(("127.0.0.1", 0), Pushes) as phone:
        threading.Thread(target=phone.serve_forever, daemon=True).start()
        (folder / "village.toml").write_text(
            f'ntfy = "http://127.0.0.1:{phone.server_port}/topic"\n'
            "disks = []\n"  # With pushes on, their free space is saved at times of its own.
            'hidden = ["nightly-backup", "lamps"]\n[aliases]\njellyfin = "Pictures"\n'
        )
        server = Server(folder, "--config", folder / "village.toml")
        server.began = write_night(server.data, round(time.time()) - 5)
        server.viewer, server.pushes = server.add_key("view"), []
        phone.bodies = server.pushes
        with server:
            yield server
        phone.shutdown()


def get(server, path, **query):
    return server.http.get(f"/api/{path}", params=query, headers=bearer(server.viewer))


def replay(server, hours, query=""):
    return server.stream(server.viewer, f"/api/stream?at={server.began + hours * HOUR}{query}")


def test_replaying_changes_no_stored_byte_and_sends_no_push(night):
    def stored():
        files = (night.data / name for name in ("village.db", "village.db-wal"))
        return [hashlib.sha256(file.read_bytes()).digest() for file in files]

    assert get(night, "story").json()["lately"]  # So there are memories to change.
    eventually(lambda: b"job:mail-digest" in night.everything_written())  # The desk has settled.
    before, state = stored(), night.state()
    for hours, table, then in ((2, "jobs", "failed"), (4, "services", "crashed")):
        with replay(night, hours - 0.3 / HOUR, "&star=zelda") as messages:
            assert next(messages)["now"]["wall"] < night.began + hours * HOUR + 1
            next(m for m in messages if then in [item["state"] for item in changed(m, table)])
    for path in ("timeline", "gazette", "runs"):
        get(night, path).raise_for_status()
    assert (stored(), night.pushes) == (before, [])
    assert night.state() == state

    night.send({"kind": "run_ended", "name": "today", "ok": False})
    eventually(lambda: len(night.pushes), 1)  # So one would have been seen.
    assert stored() != before


def test_aliases_and_hidden_names_cover_the_past(night):
    jobs = [job["id"] for job in night.state()["jobs"]]
    replies = [get(night, path) for path in ("timeline", "gazette")]
    replies.append(get(night, "runs", job=jobs))
    with replay(night, 4.2) as messages:
        sent = [json.dumps(next(messages)), *(reply.text for reply in replies)]
    for name in ("nightly-backup", "jellyfin", "lamps"):
        assert name not in "".join(sent)
    assert all("Pictures" in text and "private-" in text for text in sent[:3])
    assert all(replies[2].json()["runs"][job] for job in jobs)
    assert get(night, "runs", job="nightly-backup").json() == {"runs": {"nightly-backup": []}}


def test_a_page_books_the_director_of_its_own_replay(night):
    with replay(night, 5, "&page=mine") as messages:
        assert next(messages)["shots"] == []
        with night.stream(night.viewer, "/api/camera?page=mine"):
            assert next(message for message in messages if message.get("shots"))


def test_only_so_many_replays_run_at_once(night):
    with ExitStack() as playing:
        for _ in range(limits.REPLAYS):
            messages = playing.enter_context(replay(night, 1))
            playing.callback(messages.close)  # Which also keeps it from being collected.
            next(messages)
        refused = get(night, "stream", at=night.began + 60)
        assert (refused.status_code, "At most 8" in refused.text) == (429, True)
    head = f"/api/stream?at={night.began + 60}"
    eventually(lambda: night.http.head(head, headers=bearer(night.viewer)).is_success)


def test_bad_requests_are_refused(night):
    for path, query, status in [
        ("stream", {"at": night.began - 1}, 404),
        ("stream", {"at": "nan"}, 422),
        ("timeline", {"since": "dawn"}, 422),
        ("gazette", {"since": time.time() + 60}, 422),
        ("runs", {"limit": 201}, 422),
        ("runs", {"job": list(range(101))}, 422),
    ]:
        assert get(night, path, **query).status_code == status
        assert night.http.get(f"/api/{path}", params=query).status_code == 401


def test_the_demo_has_a_past_of_its_own(night):
    assert get(night, "gazette", demo="").status_code == 404
    with night.stream(night.viewer, "/api/stream?demo") as present:
        next(present)
        scene = get(night, "gazette", demo="").json()["reel"][0]
        with night.stream(night.viewer, f"/api/stream?demo&at={scene['starts']}") as messages:
            snapshot = next(messages)
    assert snapshot["demo"] and len(snapshot["state"]["services"]) > 20
