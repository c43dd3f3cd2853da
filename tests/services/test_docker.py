"""A real Docker daemon, behind a proxy that admits only ping, list and events."""

import re
import signal

import pytest
from playwright.sync_api import expect

from tests.support.browser import open_island, wait_until
from tests.support.docker import OBEDIENT, Proxy
from tests.support.processes import eventually
from tests.support.server import Server, changed

pytestmark = pytest.mark.services

IMAGE = "jellyfin/jellyfin"
PROBE = "until [ -e /ready ]; do sleep 0.05; done; [ ! -s /sick ]"


@pytest.fixture
def proxy(daemon, tmp_path):
    with Proxy(daemon, tmp_path) as running:
        yield running
        assert [request for request in running.requests() if request[2] == "403"] == []


@pytest.fixture
def server(proxy, tmp_path):
    with Server(tmp_path, "--docker", proxy.url) as running:
        eventually(lambda: running.state_of("sources", "docker"), "ok")
        yield running


def reads(server, state, name="films"):
    eventually(lambda: server.state_of("services", name), state)


def test_a_containers_whole_life_is_right_in_the_state_and_in_a_browser(daemon, server, page):
    def shows(state, building):
        reads(server, state)
        wait_until(page, f"village.buildings().cinema === '{building}'")
        expect(page.locator(".card .row", has_text="films").locator(".state")).to_have_text(state)

    open_island(page, f"{server.url}/?debug&quality=simple#key={server.key}")
    page.evaluate("village.draw()")
    page.mouse.click(**page.evaluate("village.locate('cinema')"))
    expect(page.get_by_role("region", name="Cinema")).to_contain_text("Shuttered")

    daemon.run("films", IMAGE, probe=PROBE)
    shows("starting", "starting")
    daemon.shell("films", ": > /ready")
    shows("up", "fine")
    daemon.shell("films", "echo yes > /sick")
    shows("unhealthy", "unhealthy")
    daemon.shell("films", "rm /sick")
    shows("up", "fine")
    daemon.api.pause("films")
    shows("paused", "shuttered")
    daemon.api.unpause("films")
    shows("up", "fine")

    daemon.shell("films", "echo 137 > /exit")
    shows("crashed", "down")
    expect(page.get_by_role("navigation", name="Summary")).to_contain_text("films crashed")
    assert server.item("services", "films")["exit_code"] == 137

    daemon.api.start("films")
    shows("up", "fine")
    daemon.api.stop("films")
    shows("stopped", "shuttered")

    daemon.api.remove_container("films")
    daemon.run("films", IMAGE, script="exit 1", restart="always")
    eventually(lambda: server.item("services", "films")["restarts"] >= 3)
    shows("restarting", "down")
    daemon.api.stop("films")
    shows("stopped", "shuttered")

    # Recreated as Compose does it.
    stand_in = f"{daemon.api.containers(all=True)[0]['Id'][:12]}_films"
    daemon.create(stand_in, IMAGE, restart="always")
    daemon.api.remove_container("films")
    daemon.api.rename(stand_in, "films")
    daemon.api.start("films")
    shows("up", "fine")
    assert [(s["name"], s["recreated"]) for s in server.state()["services"]] == [("films", 2)]

    daemon.stop()
    shows("unknown", "unknown")
    assert server.state_of("sources", "docker") == "unreachable"
    expect(page.get_by_role("navigation", name="Summary")).to_contain_text("docker does not answer")
    daemon.start()
    shows("up", "fine")

    daemon.api.remove_container("films", force=True)
    reads(server, None)
    wait_until(page, "!village.buildings().cinema")


def test_a_stop_that_ends_in_a_kill_never_shows_as_a_crash(daemon, server):
    daemon.run("films", IMAGE, script="while :; do sleep 1; done")
    reads(server, "up")
    with server.stream() as messages:
        next(messages)
        daemon.api.stop("films", timeout=1)
        first = next(service for message in messages for service in changed(message, "services"))
    assert (first["state"], first["exit_code"]) == ("stopped", 137)


def test_what_was_witnessed_and_what_was_missed_are_right_after_a_restart(daemon, server):
    daemon.run("films", IMAGE, script=OBEDIENT.replace("exit 0", "exit 1"))
    for name in ("missed", "removed"):
        daemon.run(name, IMAGE)
    daemon.api.stop("films")
    reads(server, "stopped")
    server.kill()
    daemon.shell("missed", "echo 2 > /exit")
    daemon.api.wait("missed")
    daemon.api.remove_container("removed", force=True)
    server.start()
    reads(server, "crashed", "missed")
    reads(server, None, "removed")
    assert server.state_of("services", "films") == "stopped"


def test_a_proxy_that_cuts_quiet_streams_causes_no_flicker(daemon, tmp_path):
    daemon.run("films", IMAGE)
    with (
        Proxy(daemon, tmp_path, quiet="1s") as proxy,
        Server(tmp_path, "--docker", proxy.url) as server,
    ):
        reads(server, "up")
        with server.stream() as messages:
            next(messages)
            eventually(lambda: sum("events" in path for _, path, _ in proxy.requests()) >= 3)
            daemon.api.stop("films")
            first = next(change for message in messages for change in message.get("changes", []))
    assert first["value"]["state"] == "stopped"


def test_a_frozen_daemon_reads_unknown_while_watched(daemon, server):
    daemon.run("films", IMAGE)
    reads(server, "up")
    with server.stream():
        daemon.process.send_signal(signal.SIGSTOP)
        try:
            eventually(lambda: server.item("sources", "docker")["fault"], "timeout", patience=90)
            assert server.state_of("services", "films") == "unknown"
        finally:
            daemon.process.send_signal(signal.SIGCONT)
        reads(server, "up")


def test_a_socket_can_be_read_directly(daemon, tmp_path):
    daemon.run("films", IMAGE)
    with Server(tmp_path, "--docker", f"unix://{daemon.socket}") as server:
        reads(server, "up")
        daemon.api.kill("films")
        reads(server, "stopped")


def test_markers_planted_all_over_a_container_reach_nothing_of_ours(daemon, server):
    labels = {
        "CANARY.key": "CANARY",
        "homepage.widget.password": "CANARY",
        "traefik.http.routers.x.rule": "Host(`CANARY.example`)",
        "com.docker.compose.project.working_dir": "/home/CANARY",
        "village.building": "CANARY",
    }
    names = [
        "immich_machine_learning",
        "nextcloud-aio-apache",
        "10.20.30.40",
        "CANARY_at_example.org",
    ]
    with server.stream() as messages:
        heard = [next(messages)]
        for name in names:
            daemon.run(
                name,
                "canary.example/canary/canary",
                script=f": CANARY; {OBEDIENT}",
                probe="echo CANARY; exit 1",
                labels=labels,
                environment={"SECRET": "CANARY"},
                hostname="CANARY",
            )
        eventually(lambda: [s["state"] for s in server.state()["services"]], ["unhealthy"] * 4)
        daemon.shell(names[0], "echo 3 > /exit # CANARY")
        while not any(service["state"] == "crashed" for service in changed(heard[-1], "services")):
            heard.append(next(messages))
    server.stop()
    server.start()  # This time they come from the list.
    reads(server, "crashed", names[0])

    shown = {service["name"] for service in server.state()["services"]}
    assert shown > set(names[:2])
    assert all(re.fullmatch(r"\w+-\w+-\d{6}", name) for name in shown - set(names[:2]))
    printed = server.command("status").stdout + server.command("check", *server.flags).stdout
    everything = server.everything_written() + f"{heard}{server.state()}{printed}".encode()
    assert b"nextcloud-aio-apache" in server.everything_written()
    assert not re.search(rb"canary|10\.20\.30", everything, re.IGNORECASE)
