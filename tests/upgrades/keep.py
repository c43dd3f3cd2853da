"""Keeps a well-used data folder of today's format, with what it must still hold after an upgrade.

Run `python -m tests.upgrades.keep` once for each new format that is released."""

import json
import tempfile
import time
import zipfile
from pathlib import Path

from tests.support.agents import Callers
from tests.support.processes import eventually
from tests.support.server import Server, bearer
from village_server.store.database import MIGRATIONS

CONFIG = '# Kept by a test.\n[residents]\ntide-tables = "pip"\n'
SOUL = 'goal = "To net the great pike of Zürich"\n'
SIGNALS = [
    {"kind": "service", "name": "jellyfin", "host": "nas", "state": "up", "valid_for": 1e9},
    {"kind": "run_ended", "name": "tide-tables", "ok": True, "duration": 12.5},
    {"kind": "run_ended", "name": "10.0.0.7", "ok": False, "exit_code": 3},
    {"kind": "storage", "name": "tank", "running": False, "errors": 0, "valid_for": 1e9},
    {"kind": "milestone", "what": "release", "title": "Autumn release"},
]


def lasting(server, key):
    """What the owner can read, less whatever the passing of time may change."""

    def get(path):
        return server.http.get(f"/api/{path}", headers=bearer(key)).raise_for_status().json()

    def case(number):
        whole = get(f"cases/{number}")
        del whole["case"]["sightings"], whole["case"]["seen_at"]  # Each start is one more.
        return whole

    state, story = get("state"), json.dumps(get("story"), ensure_ascii=False)
    return {
        "state": {table: state[table] for table in ("services", "jobs", "storage", "milestones")},
        "cases": [case(number) for number in (1, 2, 3)],
        "plan": get("cases/2/plan"),
        "story": [text for text in ("pike of Zürich", "a secret hat") if text in story],
    }


def use(server):
    callers = Callers(server)
    callers.report(title="Errors in the log")
    version = server.http.get("/api/cases/1", headers=bearer(server.key)).json()["case"]["version"]
    done = {"action": "done", "version": version, "note": "Mended on Saturday"}
    callers.post("owner", "/api/cases/1/actions", done).raise_for_status()
    callers.report(fingerprint="logs:pi:errors", title="More errors")
    callers.post_plan(case=2)
    server.send(*SIGNALS)
    eventually(lambda: len(server.state()["cases"]), 2)
    version = server.http.get("/api/cases/3", headers=bearer(server.key)).json()["case"]["version"]
    settled = {"action": "wont_do", "version": version}
    callers.post("owner", "/api/cases/3/actions", settled).raise_for_status()
    whisper = {"to": "kai", "text": "Frank has a secret hat"}
    callers.post("owner", "/api/story/whispers", whisper).raise_for_status()
    server.http.post("/api/session", json={"key": server.key}).raise_for_status()


def main():
    with tempfile.TemporaryDirectory() as folder:
        server = Server(Path(folder))
        (server.data / "village.toml").write_text("disks = []\n" + CONFIG)
        (server.data / "souls").mkdir()
        (server.data / "souls/kai.toml").write_text(SOUL)
        with server:
            use(server)
            kept = {"key": server.key, "cookie": dict(server.http.cookies), "at": time.time()}
            kept["holds"] = lasting(server, server.key)
        target = Path(__file__).with_name(f"format-{len(MIGRATIONS)}.zip")
        with zipfile.ZipFile(target, "x", zipfile.ZIP_DEFLATED) as archive:
            for name in ("village.db", "village.toml", "souls/kai.toml"):
                archive.write(server.data / name, name)
            archive.writestr("kept.json", json.dumps(kept))


if __name__ == "__main__":
    main()
