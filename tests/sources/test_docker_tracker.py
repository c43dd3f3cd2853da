import pytest

from tests.support.world import NOON, id_of, row
from village_server.sources.docker.readings import Event, Row
from village_server.sources.docker.tracker import Tracker


class Host:
    """A tracker, and what it has told so far."""

    def __init__(self, *rows, known=(), now=NOON):
        self.tracker, self.now, self.told = Tracker("nas", known), now, {}
        self.list(*rows)

    def _listen(self):
        news = self.tracker.news()
        for signal in news:
            if signal.kind == "container":
                self.told[signal.name] = signal
            elif signal.kind == "service_removed":
                del self.told[signal.name]
        return news

    def list(self, *rows):
        self.tracker.take_list(map(Row.model_validate, rows), self.now)
        return self._listen()

    def event(self, action, then=None, of="app", extra=None, **attributes):
        """`then` is the status that the list gives just afterwards."""
        actor = {"ID": id_of(of), "Attributes": {"name": of, "image": "odd"} | attributes}
        event = Event.model_validate({"Action": action, "Actor": actor} | (extra or {}))
        listed = then and Row.model_validate(row(of, status=then))
        self.tracker.take_event(event, self.now, lambda _: listed)
        return self._listen()

    @property
    def state(self):
        return self.told["app"].state


@pytest.mark.parametrize(
    ("fields", "state"),
    [
        ({"State": "running", "status": "Up 3 hours"}, "up"),
        ({"State": "running", "status": "Up 3 hours (healthy)"}, "up"),
        ({"State": "running", "status": "Up 3 hours (unhealthy)"}, "unhealthy"),
        ({"State": "running", "status": "Up 1 second (health: starting)"}, "starting"),
        ({"State": "running", "Health": {"Status": "unhealthy", "FailingStreak": 3}}, "unhealthy"),
        ({"State": "running", "Health": {"Status": "none"}}, "up"),
        ({"State": "running", "Health": None}, "up"),
        ({"State": "paused", "status": "Up 3 hours (Paused)"}, "paused"),
        ({"State": "restarting", "status": "Restarting (1) 5 seconds ago"}, "restarting"),
        ({"State": "exited", "status": "Exited (0) 2 days ago"}, "stopped"),
        ({"State": "exited", "status": "Exited (137) 2 days ago"}, "stopped"),
        ({"State": "exited", "status": "Exited (139) About an hour ago"}, "crashed"),
        ({"State": "stopped", "status": "Exited (1) 1 second ago"}, "crashed"),
        ({"State": "created", "status": "Created"}, "stopped"),
        ({"State": "dead", "status": "Dead"}, "crashed"),
        ({"State": "levitating", "status": "Unknown"}, "unknown"),
        ({"status": "Up Less than a second"}, "up"),
    ],
)
def test_the_list_gives_the_state(fields, state):
    assert Host(row("app", **fields)).state == state


@pytest.mark.parametrize(
    ("status", "seconds"),
    [("Up About a minute", 60), ("Up 47 hours", 47 * 3600), ("Up 2 weeks (healthy)", 14 * 86_400)],
)
def test_the_list_gives_a_rough_uptime(status, seconds):
    seen = Host(row("app", status=status)).told["app"]
    assert seen.since == NOON - seconds
    assert seen.since_slack > 0


@pytest.mark.parametrize("code", ["0", "1", "137"])
def test_a_requested_stop_is_no_crash_whatever_the_exit_code(code):
    host = Host(row("app"))
    host.event("kill", signal="15")
    host.event("die", exitCode=code)
    assert host.state == "stopped"


@pytest.mark.parametrize(
    ("code", "then", "state"),
    [
        ("137", "Exited (137) 1 second ago", "crashed"),
        ("0", "Exited (0) 1 second ago", "stopped"),
        ("1", "Restarting (1) 1 second ago", "restarting"),
        ("1", None, "crashed"),
    ],
)
def test_a_death_that_nobody_asked_for(code, then, state):
    host = Host(row("app"))
    host.event("die", then, exitCode=code)
    assert (host.state, host.told["app"].exit_code) == (state, int(code))


@pytest.mark.parametrize(("signal", "later"), [("1", 1), ("28", 1), ("15", 600)])
def test_a_reload_or_an_ignored_request_does_not_excuse_a_crash(signal, later):
    host = Host(row("app"))
    host.event("kill", signal=signal)
    host.now += later
    host.event("die", exitCode="2")
    assert host.state == "crashed"


def test_a_witnessed_end_outlasts_later_lists_and_a_restart_of_the_village():
    host = Host(row("app"))
    host.event("die", exitCode="137")
    host.now += 7200
    exited = row("app", status="Exited (137) 2 hours ago")
    assert host.list(exited) == []
    after = Host(exited, known=host.told.values(), now=host.now)
    assert (after.state, after.told["app"].since) == ("crashed", NOON)


def test_a_restart_that_was_missed_resets_the_uptime():
    host = Host(row("app", status="Up 3 days"))
    host.list(row("app", status="Up 5 minutes"))
    assert host.told["app"].since == NOON - 300


def test_health_follows_events_and_probes_are_ignored():
    host = Host()
    host.event("create")
    host.event("start", "Up 1 second (health: starting)")
    assert host.state == "starting"
    assert host.event("exec_die", exitCode="1") == []
    host.event("health_status: unhealthy")
    assert host.state == "unhealthy"
    host.event("health_status: healthy")
    assert host.state == "up"


def test_podmans_health_survives_its_list_which_has_none():
    host = Host(row("app"))
    host.event("health_status", extra={"HealthStatus": "unhealthy"})
    host.list(row("app"))
    assert host.state == "unhealthy"
    host.event("remove")
    assert host.told == {}


@pytest.mark.parametrize(
    ("code", "state"), [("143", "stopped"), ("137", "stopped"), ("1", "crashed")]
)
def test_a_death_under_podman_with_no_stop_event_goes_by_its_code(code, state):
    host = Host(row("app"))
    host.event("die", exitCode=code, containerExitCode=code)
    assert host.state == state


def test_podmans_restart_policy_is_known_by_its_event():
    host = Host(row("app"))
    host.event("restart")
    assert host.state == "up"
    host.event("die", exitCode="1", containerExitCode="1")
    host.event("restart")
    assert host.state == "restarting"


def test_a_compose_recreation_is_one_service_throughout():
    host = Host(row("app"))
    stand_in = f"{id_of('app')[:12]}_app"
    steps = [
        lambda: host.event("create", of="new", name=stand_in),
        lambda: host.event("kill", signal="15"),
        lambda: host.event("die", exitCode="0"),
        lambda: host.event("destroy"),
        lambda: host.event("rename", of="new", name="app"),
        lambda: host.event("start", of="new", name="app"),
    ]
    states = []
    for step in steps:
        step()
        assert list(host.told) == ["app"]
        states.append(host.state)
    assert states == ["up", "up", "stopped", "stopped", "stopped", "up"]


def test_a_late_event_does_not_bring_back_a_removed_container():
    host = Host(row("app"))
    host.event("destroy")
    host.event("stop")
    assert host.told == {}


def test_the_family_is_kept_when_the_image_loses_its_name():
    host = Host(row("app", "jellyfin/jellyfin"))
    host.list(row("app", "sha256:" + "b" * 64))
    assert host.told["app"].family == "cinema"


def test_one_offs_pod_shells_and_old_swarm_tasks_are_not_services():
    host = Host(
        row("app-run-1", labels={"com.docker.compose.oneoff": "True"}),
        row("0a1b2c3d4e5f-infra", "localhost/podman-pause:5"),
        row("web.1." + "a1" * 12 + "x", status="Exited (1) 2 days ago"),
        row("web.1." + "b2" * 12 + "y"),
    )
    assert {name: seen.state for name, seen in host.told.items()} == {"web.1": "up"}


def test_no_part_of_a_private_name_is_kept():
    (seen,) = Host(row("someone_at_example.org")).told.values()
    assert "someone" not in seen.model_dump_json()


def test_a_list_that_overtakes_a_requested_stop_shows_no_crash():
    host = Host(row("app"))
    host.event("kill", signal="15")
    host.list(row("app", status="Exited (1) Less than a second ago"))
    assert host.state == "stopped"
