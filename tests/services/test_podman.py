"""Real Podman, behind the same proxy. It runs no health checks without systemd."""

import pytest

from tests.support.docker import Podman, Proxy, running_daemon
from tests.support.processes import eventually
from tests.support.server import Server

pytestmark = pytest.mark.services

IMAGE = "docker.io/jellyfin/jellyfin"


def test_a_containers_life_under_podman(tmp_path):
    with (
        running_daemon(Podman) as podman,
        Proxy(podman, tmp_path) as proxy,
        Server(tmp_path, "--docker", proxy.url) as server,
    ):

        def reads(state):
            eventually(lambda: server.state_of("services", "films"), state)
            return server.item("services", "films")

        eventually(lambda: server.state_of("sources", "docker"), "ok")
        podman.run("films", IMAGE)
        assert reads("up")["building"] == "cinema"
        podman.shell("films", "echo 3 > /exit")
        assert reads("crashed")["exit_code"] == 3
        podman.api.start("films")
        reads("up")
        podman.api.stop("films")
        reads("stopped")

        podman.api.remove_container("films")
        podman.run("films", IMAGE, script="while :; do sleep 1; done")
        assert reads("up")["recreated"] == 1
        podman.api.stop("films", timeout=1)
        eventually(lambda: server.item("services", "films")["exit_code"], 137)
        assert server.state_of("services", "films") == "stopped"

        podman.stop()
        reads("unknown")
        podman.start()
        reads("stopped")
        podman.api.remove_container("films")
        reads(None)

        podman.run("films", IMAGE, script="sleep 0.2; exit 1", restart="on-failure")
        eventually(lambda: (server.item("services", "films") or {}).get("restarts", 0) >= 3)
        reads("restarting")
        assert [request for request in proxy.requests() if request[2] == "403"] == []
