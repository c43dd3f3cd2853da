"""Settings changed in a real, running village."""

import json
import re
import time

from tests.hermes.homes import FakeHome
from tests.support.fake_engine import FakeEngine
from tests.support.fake_ollama import fake_ollama
from tests.support.owner import change, phone, sheet
from tests.support.processes import eventually
from tests.support.server import bearer
from tests.support.world import row


def read(server, path, key=None):
    return server.http.get(path, headers=bearer(key or server.key)).raise_for_status()


def next_snapshot(messages):
    return next(message for message in messages if message["type"] == "snapshot")


def test_every_change_is_in_use_at_once_and_after_a_restart(server, tmp_path):
    def sources():
        return {source["name"]: source["state"] for source in server.state()["sources"]}

    home = FakeHome(tmp_path / "hermes", time.time())
    home.jobs(home.job())
    with FakeEngine([row("app")]) as first, FakeEngine([row("beehive")]) as second:
        change(server, docker=[first.url, second.url], hermes=[str(home.path)])
        eventually(sources, {"docker": "ok", "docker-2": "ok", "hermes": "ok"})
        assert server.item("jobs", "morning-brief")
        change(server, docker=[sheet(server)["docker"][1]["entry"]], hermes=[])
        assert sources() == {"docker-2": "ok"}
        assert server.state()["jobs"] == []
        asked_of_first = len(first.paths)

        server.ping("tides")
        change(server, buildings={"beehive": "mill"}, residents={"tides": "pip"})
        assert server.item("services", "beehive")["building"] == "mill"
        assert server.item("jobs", "tides")["resident"] == "pip"

        with server.stream() as messages:
            before = next_snapshot(messages)
            change(server, latitude=-89, longitude=0)
            after = next_snapshot(messages)
        suns = [
            next(cue for cue in snapshot["cues"] if cue["track"] == "sky")["keys"][0]["sun"]
            for snapshot in (before, after)
        ]
        assert abs(suns[0][0] - suns[1][0]) + abs(suns[0][1] - suns[1][1]) > 2

        with fake_ollama() as model:
            change(server, ollama=model.url, model="tiny")
            server.http.post("/api/story/check", headers=bearer(server.key))
            eventually(lambda: {request["model"] for request in model.requests}, {"tiny"})
            change(server, ollama=None)
            assert read(server, "/api/story/settings").json()["muse"] is None

        change(server, demo={"seed": 7, "time": "21:30"})
        with server.stream(url="/api/stream?demo") as messages:
            demo = next(messages)
        assert (demo["seed"], demo["now"]["calendar"] % 86_400 // 600) == (7, 21.5 * 6)

        file = server.data / "village.toml"
        file.write_text('host = "localhost"\nmodel_calls = 5\n' + file.read_text())
        assert (sheet(server)["after_restart"], sheet(server)["not_yet_used"]) == (
            ["host"],
            ["model_calls"],
        )
        assert change(server)["not_yet_used"] == []
        assert len(first.paths) == asked_of_first
        assert server.state()["cases"] == []

        server.add_key("investigator")
        for tokens in (1, 0):
            change(server, agents={"daily_tokens": tokens})
            finding = {"fingerprint": f"logs:{tokens}:errors"}
            server.http.post("/api/in/findings", json=finding, headers=bearer(server.key))
        assert [case["state"] for case in server.state()["cases"]] == ["triage", "review"]

        good = file.read_text()
        file.write_text(good + "oops")
        assert "not valid TOML" in sheet(server)["fault"] and sheet(server)["model"] == "tiny"
        file.write_text(good.replace('host = "localhost"', ""))
        server.stop()
        server.start()
        eventually(sources, {"docker-2": "ok"})
        assert server.item("services", "beehive")["building"] == "mill"


def test_no_byte_sent_holds_a_covered_name_or_a_secret_and_trouble_still_shows(server):
    """Each real name has a "zq" in it, which no other text has."""
    viewer, sent = server.add_key("view"), []

    def stir(ok):
        server.send(
            {"kind": "service", "name": "zqapp_db", "host": "zqhost", "project": "zqstack"}
            | {"state": "up" if ok else "crashed"},
            {"kind": "run_started", "name": "ZQJob", "host": "zqhost"},
            {"kind": "run_ended", "name": "ZQJob", "host": "zqhost", "ok": ok},
            {"kind": "run_started", "name": "robots-zqapp"},
            {"kind": "run_progress", "name": "robots-zqapp", "subagents": 1},
            {"kind": "storage", "name": "zqtank", "running": True, "errors": int(not ok)},
            {"kind": "load", "name": "zqbox", "percent": 5 if ok else 95},
            {"kind": "milestone", "what": "order", "title": "Mend zqapp"},
        )

    def heard(messages):
        for message in messages:
            sent.append(json.dumps(message))
            yield message

    with FakeEngine([row("zqweb")]) as engine, phone() as ntfy:
        change(server, docker=[f"zqnas={engine.url}"])
        eventually(lambda: server.state_of("services", "zqweb"), "up")
        stir(ok=False)
        before_covering = time.time()
        stir(ok=True)
        with server.stream(viewer) as messages:
            assert "zqapp" in json.dumps(next(messages))
            saved = change(
                server,
                aliases={"zqjob": "Nightly", "zqhost": "Attic", "zqtank": "Tank", "zqnas": "Shed"},
                hidden=["zqapp", "zqstack", "zqbox", "zqweb"],
                ntfy=f"{ntfy.url}/topic-s3cret",
                ntfy_token="token-s3cret",
                heartbeat=f"{ntfy.url.replace('//', '//me:s3cret@')}/beat?key=s3cret",
            )
            sent.append(json.dumps(next_snapshot(messages)))
            stir(ok=False)
            for _ in heard(messages):
                if re.search(r"Nightly failed|private-\d{4} has crashed", sent[-1]):
                    break
        eventually(lambda: any("topic-s3cret" in request for request in ntfy.heard))
        assert any(request.startswith("/beat") for request in ntfy.heard)

    state = read(server, "/api/state", viewer).json()
    assert state["needs_you"] > 0
    assert "down" in {building["state"] for building in state["buildings"]}
    pushes = [request for request in ntfy.heard if "Bearer token-s3cret" in request]
    assert re.search("Tank|Nightly|private-", "".join(pushes))
    assert "zqtank" in read(server, "/api/cases").text
    assert {"name": "zqjob", "shown": "Nightly"}.items() <= next(
        named for named in saved["names"] if named["alias"] == "Nightly"
    ).items()
    assert "s3cret" not in json.dumps(saved) + server.log.read_text()

    ids = "&".join(f"job={job['id']}" for job in state["jobs"])
    runs = read(server, f"/api/runs?{ids}", viewer)
    assert '"failed"' in runs.text
    sent += [json.dumps(state), runs.text, read(server, "/api/story", viewer).text, *pushes]

    with server.stream(viewer, f"/api/stream?at={before_covering}") as messages:
        past = [json.dumps(next(messages))]
    past += [read(server, f"/api/{page}", viewer).text for page in ("timeline", "gazette")]
    assert all(re.search("Tank|Nightly|private-", page) for page in past)
    sent += past
    assert re.findall(r"(?i).{0,30}zq.{0,30}", "".join(sent)) == []
