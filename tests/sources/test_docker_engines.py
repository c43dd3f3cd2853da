"""The whole source, against the shapes of newer Docker and of Podman."""

import ssl
import subprocess

import pytest

from tests.support.fake_engine import FakeEngine
from tests.support.processes import eventually, free_port, program
from tests.support.server import Server, changed
from tests.support.world import id_of, row

APP = row("app", "docker.io/library/nginx:latest", State="running")


def event(action, **attributes):
    actor = {"ID": id_of("app"), "Attributes": {"name": "app"} | attributes}
    return {"Type": "container", "Action": action, "Actor": actor}


def app_reads(server, state):
    eventually(lambda: server.state_of("services", "app"), state)


@pytest.mark.parametrize(
    ("oldest", "newest", "used"),
    [("1.24", "1.41", "1.41"), ("1.44", "1.52", "1.52"), ("1.44", "1.99", "1.55")],
)
def test_the_newest_common_api_version_is_used(tmp_path, oldest, newest, used):
    with (
        FakeEngine([APP], oldest, newest) as engine,
        Server(tmp_path, "--docker", engine.url) as server,
    ):
        app_reads(server, "up")
        assert engine.paths == ["/_ping", f"/v{used}/events", f"/v{used}/containers/json"]


def test_the_version_is_asked_again_after_an_upgrade(tmp_path):
    with (
        FakeEngine([APP], "1.24", "1.41") as engine,
        Server(tmp_path, "--docker", engine.url) as server,
    ):
        app_reads(server, "up")
        engine.oldest, engine.newest = "1.44", "1.53"
        engine.rows = [APP | {"Health": {"Status": "unhealthy"}}]
        engine.hang_up()
        app_reads(server, "unhealthy")


def test_podmans_stop_is_never_shown_as_a_crash(tmp_path):
    with (
        FakeEngine([APP], "1.24", "1.41", podman=True) as engine,
        Server(tmp_path, "--docker", engine.url) as server,
    ):
        app_reads(server, "up")
        with server.stream() as messages:
            next(messages)
            engine.rows = [APP | {"State": "exited", "Status": "Exited (137) 1 second ago"}]
            engine.emit(event("die", containerExitCode="137"), event("cleanup"), event("stop"))
            first = next(filter(None, (changed(message, "services") for message in messages)))
        assert first[0]["state"] == "stopped"


def test_hosts_are_independent_and_their_addresses_stay_private(tmp_path):
    dead = f"tcp://127.0.0.1:{free_port()}"
    with FakeEngine([APP]) as nas, FakeEngine([APP]) as pi:
        flags = ["--docker", f"nas={nas.url}", "--docker", pi.url, "--docker", f"shed={dead}"]
        with Server(tmp_path, *flags) as server:

            def hosts():
                return {service["host"]: service["state"] for service in server.state()["services"]}

            eventually(hosts, {"nas": "up", "docker-2": "up"})
            eventually(lambda: server.item("sources", "shed")["fault"], "no_connection")
            pi.failure = (503, "down")
            pi.hang_up()
            eventually(hosts, {"nas": "up", "docker-2": "unknown"})
            assert "127.0.0.1" not in str(server.state())


@pytest.mark.parametrize(
    ("failure", "fault"),
    [
        ((403, "<html>CANARY</html>"), "forbidden"),
        ((500, '{"message": "CANARY in /home/CANARY"}'), "bad_reply"),
        ((502, "CANARY"), "no_connection"),
        ((200, "<html>CANARY login page</html>"), "bad_reply"),
        ((200, '[{"Id": "CANARY"}]'), "bad_reply"),
    ],
)
def test_an_upstream_error_is_named_and_never_quoted(tmp_path, failure, fault):
    with FakeEngine([APP]) as engine, Server(tmp_path, "--docker", engine.url) as server:
        app_reads(server, "up")
        engine.failure = failure
        engine.hang_up()
        eventually(lambda: server.item("sources", "docker")["fault"], fault)
        assert server.state_of("services", "app") == "unknown"
        check = server.command("check", "--docker", engine.url)
        assert check.returncode == 1
        with server.stream() as messages:
            said = str(next(messages)) + str(server.state()) + check.stdout + check.stderr
        engine.failure = None
        app_reads(server, "up")
    assert b"CANARY" not in server.everything_written() + said.encode()


def test_a_garbled_event_costs_only_a_new_list(tmp_path):
    with FakeEngine([APP]) as engine, Server(tmp_path, "--docker", engine.url) as server:
        app_reads(server, "up")
        engine.rows = [APP | {"State": "exited", "Status": "Exited (2) 1 second ago"}]
        engine.emit({"Action": ["CANARY"], "Actor": "CANARY CANARY"})
        app_reads(server, "crashed")
    assert b"CANARY" not in server.everything_written()


def test_too_many_containers_read_as_unreachable(tmp_path):
    rows = [row(f"app{number}") for number in range(5_001)]
    with FakeEngine(rows) as engine, Server(tmp_path, "--docker", engine.url) as server:
        eventually(lambda: server.item("sources", "docker")["fault"], "too_many")
        engine.rows = [APP]
        app_reads(server, "up")


def test_an_https_host_is_read_only_if_its_certificate_is_trusted(tmp_path):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    make = "req -x509 -newkey rsa:2048 -nodes -subj /CN=engine -addext subjectAltName=IP:127.0.0.1"
    command = [program("openssl"), *make.split(), "-keyout", key, "-out", certificate]
    subprocess.run(command, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    with (
        FakeEngine([APP], tls=context) as engine,
        Server(tmp_path, "--docker", engine.url) as server,
    ):
        eventually(lambda: server.item("sources", "docker")["fault"], "untrusted")
        server.stop()
        server.env["SSL_CERT_FILE"] = str(certificate)
        server.start()
        app_reads(server, "up")
        engine.emit(event("pause"))
        app_reads(server, "paused")


@pytest.mark.parametrize(
    ("stale_lists", "shown"), [(3, ["crashed"]), (8, ["restarting", "crashed"])]
)
def test_a_list_that_lags_behind_a_death_does_not_leave_it_restarting(tmp_path, stale_lists, shown):
    with FakeEngine([APP]) as engine, Server(tmp_path, "--docker", engine.url) as server:
        app_reads(server, "up")
        engine.stale = [[APP]] * stale_lists
        engine.rows = [APP | {"State": "exited", "Status": "Exited (137) 1 second ago"}]
        with server.stream() as messages:
            next(messages)
            engine.emit(event("die", exitCode="137"))
            states = (s["state"] for message in messages for s in changed(message, "services"))
            assert [next(states) for _ in shown] == shown


def test_traffic_is_sampled_only_while_watched(tmp_path):
    def asked():
        return sum(path.endswith("/stats") for path in engine.paths)

    with FakeEngine([APP]) as engine, Server(tmp_path, "--docker", engine.url) as server:
        app_reads(server, "up")
        assert (asked(), server.state()["buildings"][0]["traffic"]) == (0, None)
        with server.stream() as messages:
            views = (view for message in messages for view in changed(message, "buildings"))
            assert next(views)["traffic"] > 0
        assert asked() == 2


def test_a_proxy_that_refuses_stats_leaves_the_wires_dark_and_the_rest_working(tmp_path):
    with FakeEngine([APP]) as engine, Server(tmp_path, "--docker", engine.url) as server:
        engine.stats = lambda: (403, "no")
        app_reads(server, "up")
        with server.stream():
            eventually(lambda: engine.paths[-1].endswith("/stats"))
            engine.emit(event("pause"))
            app_reads(server, "paused")
        assert server.state()["buildings"][0]["traffic"] is None
