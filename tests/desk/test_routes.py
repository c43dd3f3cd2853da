"""Findings in and cases out, through a real server."""

import json
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tests.support.processes import eventually
from tests.support.server import Server, bearer

SAMPLES = os.environ.get("VILLAGE_SAMPLES")


class Client:
    def __init__(self, server):
        self.server = server
        self.keys = {scope: server.add_key(scope) for scope in ("alerts", "view", "jobs")}

    def send(self, route, body, scope="alerts"):
        options = {"content": body} if isinstance(body, bytes) else {"json": body}
        return self.server.http.post(
            f"/api/in/{route}", headers=bearer(self.keys[scope]), **options
        )

    def run(self, monitor, *findings, **more):
        body = {"monitor": monitor, "findings": findings} | more
        return self.send("findings", body).raise_for_status().json()["cases"]

    def get(self, path):
        response = self.server.http.get(f"/api/{path}", headers=bearer(self.server.key))
        return response.raise_for_status().json()

    def case(self, number):
        file = self.get(f"cases/{number}")
        return file["case"] | file

    def act(self, number, action, version=None, **more):
        body = {"action": action, "version": version or self.case(number)["version"]} | more
        url = f"/api/cases/{number}/actions"
        return self.server.http.post(url, json=body, headers=bearer(self.server.key))

    def titled(self, title, show="open"):
        lines = self.get(f"cases?show={show}")["cases"]
        return [line for line in lines if line["title"] == title]

    def on_island(self, number):
        return next((c for c in self.server.state()["cases"] if c["number"] == number), None)


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("desk")) as server:
        yield Client(server)


def finding(name, **facts):
    return {"fingerprint": f"logs:{name}:errors", "title": f"Errors in {name}", "facts": facts}


def test_a_finding_is_said_once_calls_back_clears_and_regresses(desk):
    numbers = {
        desk.run("scan", finding("web", errors=2, checked_at=time))[0] for time in range(100)
    }
    (number,) = numbers
    assert [entry["what"] for entry in desk.case(number)["record"]] == ["Opened"]

    desk.act(number, "acknowledge").raise_for_status()
    desk.run("scan", finding("web", errors=3))
    assert not desk.on_island(number)["needs_you"]
    desk.run("scan", finding("web", errors=12))
    assert desk.on_island(number)["needs_you"]

    for _ in range(2):
        desk.run("scan")
    desk.run("scan", finding("web", errors=12))  # The count of misses starts again.
    for _ in range(2):
        desk.run("scan")
        desk.run("scan", complete=False)
        desk.run("another")
    assert desk.case(number)["state"] == "review"
    desk.run("scan")
    assert desk.case(number)["outcome"] == "cleared" and desk.on_island(number) is None

    assert desk.run("scan", finding("web", errors=12)) == [number]
    case = desk.case(number)
    assert (case["regressions"], case["needs_you"]) == (1, True)
    assert case["record"][-1]["what"] == "Reopened as a regression"


@pytest.mark.parametrize(
    ("action", "when_seen_again", "when_changed"),
    [
        ("done", "review", "review"),
        ("wont_do", "closed", "review"),
        ("not_relevant", "closed", "closed"),
    ],
)
def test_each_way_to_close_keeps_its_promise(desk, action, when_seen_again, when_changed):
    (number,) = desk.run(action, finding(action, errors=2))
    desk.act(number, action, note="Because.").raise_for_status()
    assert desk.case(number)["record"][-1]["note"] == "Because."
    desk.run(action, finding(action, errors=2))
    assert desk.case(number)["state"] == when_seen_again
    desk.run(action, finding(action, errors=500))
    assert desk.case(number)["state"] == when_changed


def test_of_racing_updates_one_wins_and_the_rest_get_409(desk):
    (number,) = desk.run("race", finding("race"))
    actions = ["done", "wont_do", "acknowledge", "not_relevant"] * 2
    with ThreadPoolExecutor(len(actions)) as pool:
        replies = list(pool.map(lambda action: desk.act(number, action, version=1), actions))
    assert sorted(reply.status_code for reply in replies) == [200, *[409] * 7]
    assert len(desk.case(number)["record"]) == 2


def test_an_action_that_does_not_fit_the_case_is_refused(desk):
    (number,) = desk.run("fit", finding("fit"))
    assert desk.act(number, "meant_off").status_code == 409
    assert desk.act(number, "shred").status_code == 422
    assert desk.act(10**30, "done", version=1).status_code == 404


def test_only_the_owner_reads_the_desk_and_only_alerts_keys_write_findings(desk):
    (number,) = desk.run("private", finding("CANARY", line="CANARY"))
    http = desk.server.http
    for key in desk.keys.values():
        for path in ("cases", f"cases/{number}", "pushes"):
            assert http.get(f"/api/{path}", headers=bearer(key)).status_code == 403
        for path in (f"cases/{number}/actions", "pushes/test"):
            assert http.post(f"/api/{path}", headers=bearer(key)).status_code == 403
    assert desk.send("findings", finding("x"), scope="jobs").status_code == 403
    with desk.server.stream(desk.keys["view"]) as messages:
        assert "CANARY" not in json.dumps(next(messages))


@pytest.mark.parametrize(
    ("bad", "says"),
    [
        ({"fingerprint": "SECRET"}, "fingerprint"),
        ({"fingerprint": "a:b:c", "facts": {"SECRET": {"nested": 1}}}, "facts"),
        ({"fingerprint": "a:b:c", "lane": "SECRET"}, "lane"),
        ({"fingerprint": "a:b:c", "SECRET": 1}, "unknown field"),
        ({"fingerprint": "village.job:backup:failed"}, "may be named"),
        ({"fingerprint": "sdb"}, "detector:resource:condition"),
        ({"fingerprint": "a:b:c", "facts": {"disk": {"size": 1}}}, "or a list of up to 200"),
    ],
)
def test_a_batch_with_one_bad_finding_is_refused_whole(desk, bad, says):
    reply = desk.send("findings", [finding("bystander"), bad])
    assert reply.is_client_error and says in reply.text and "SECRET" not in reply.text
    assert desk.titled("Errors in bystander") == []


def test_too_many_findings_are_refused_by_name(desk):
    reply = desk.send("findings", [finding(number) for number in range(1001)])
    assert reply.status_code == 422 and "1000" in reply.text


def test_each_alert_of_a_group_goes_by_its_own_status(desk):
    def alert(instance, status):
        labels = {"alertname": "DiskSlow", "instance": instance, "lane": "home"}
        return {"status": status, "labels": labels, "annotations": {"summary": "CANARY_NOTE"}}

    firing = [alert("CANARY_A", "firing"), alert("CANARY_B", "firing")]
    for alerts in (firing, firing, [firing[0], alert("CANARY_B", "resolved")]):
        desk.send("alertmanager", {"status": "firing", "alerts": alerts}).raise_for_status()
    assert [line["lane"] for line in desk.titled("DiskSlow is firing")] == ["home"]
    assert len(desk.titled("DiskSlow is firing", "closed")) == 1
    assert b"CANARY_" not in desk.server.everything_written()


def test_uptime_kuma_opens_clears_and_may_test(desk):
    def notice(status):
        return {"monitor": {"id": 77, "name": "Blog"}, "heartbeat": {"status": status}}

    test = {"heartbeat": None, "monitor": None, "msg": "Testing"}
    for body, count in [(test, 0), (notice(2), 0), (notice(0), 1), (notice(3), 1), (notice(1), 0)]:
        assert desk.send("uptime-kuma", body).status_code == 200
        assert len(desk.titled("Blog is down")) == count


def private_texts(node, name=""):
    """Every text in a sample that tells of a host, an address or what went wrong."""
    if isinstance(node, dict):
        for key, value in node.items():
            yield from private_texts(value, name if "nnotations" in name else key)
    elif isinstance(node, list):
        for value in node:
            yield from private_texts(value, name)
    elif any(word in name.lower() for word in ("annotations", "url", "host", "instance", "msg")):
        yield str(node)


@pytest.mark.skipif(not SAMPLES, reason="VILLAGE_SAMPLES is not set")
def test_every_sample_is_accepted_and_nothing_private_is_shown_or_kept(server):
    desk = Client(server)
    paths = [p for r in ("alertmanager", "uptime-kuma") for p in sorted(Path(SAMPLES, r).iterdir())]
    private = {text for path in paths for text in private_texts(json.loads(path.read_text()))}
    assert len(paths) >= 7 and "host-a" in private
    with server.stream(desk.keys["view"]) as messages:
        seen = [next(messages)]
        for path in paths:
            assert desk.send(path.parent.name, path.read_bytes()).status_code == 200, path.name
        desk.run("last", finding("last"))
        while not any(c["id"] == "6" for c in seen[-1].get("changes", [])):
            seen.append(next(messages))
    assert server.state()["needs_you"] == 5  # Six opened, and one was resolved.
    everything = json.dumps([seen, server.state()]).encode() + server.everything_written()
    assert [text for text in private if text.encode() in everything] == []


def test_the_monitors_work_unwatched_and_a_case_outlasts_a_kill(desk):
    desk.server.ping("offsite/3")
    eventually(lambda: len(desk.titled("offsite failed")), 1)
    desk.server.kill()
    desk.server.start()
    (line,) = desk.titled("offsite failed")
    assert desk.on_island(line["number"])["needs_you"]
    desk.server.ping("offsite")
    eventually(lambda: desk.case(line["number"])["outcome"], "cleared")
