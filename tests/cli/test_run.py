import signal
import socket
import subprocess

import pytest

from tests.support.processes import environment, eventually, free_port
from tests.support.server import VILLAGE, Server
from village_server.cli import client
from village_server.cli.run import Reporter


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("run")) as running:
        yield running


def test_input_output_and_exit_code_pass_through_and_only_the_name_is_reported(server):
    script = "cat; echo CANARY >&2; exit 3"
    done = server.command("run", "Büro Backup", "--", "sh", "-c", script, "--help", input="in")
    assert (done.returncode, done.stdout, done.stderr) == (3, "in", "CANARY\n")
    job = server.item("jobs", "Büro Backup")
    assert (job["state"], job["exit_code"]) == ("failed", 3)
    assert job["duration"] > 0
    assert b"CANARY" not in server.everything_written()


def test_the_dashes_may_be_left_out(server):
    assert server.command("run", "plain", "echo", "-n", "hi").stdout == "hi"
    assert server.state_of("jobs", "plain") == "idle"


def test_a_script_needs_no_first_line_and_gets_the_environment_as_cron_gave_it(server, tmp_path):
    script = tmp_path / "script"
    script.write_text('echo "$1 ${LC_CTYPE-unset}"')
    script.chmod(0o755)
    env = {"VILLAGE_URL": server.url, "VILLAGE_KEY": server.key, "HOME": str(tmp_path)}
    assert server.command("run", "bare", "--", script, "a b", env=env).stdout == "a b unset\n"


@pytest.mark.parametrize("redirect", ["2>&-", "2>/dev/full"])
def test_a_complaint_that_cannot_be_written_changes_nothing(tmp_path, redirect):
    env = environment(tmp_path, VILLAGE_URL=f"http://127.0.0.1:{free_port()}")
    script = f"{VILLAGE} run job -- echo out {redirect}"
    done = subprocess.run(["sh", "-c", script], env=env, capture_output=True)
    assert (done.returncode, done.stdout) == (0, b"out\n")


def test_an_end_that_finds_the_village_restarting_is_sent_again(monkeypatch):
    told = []

    def call(route, scope, body, timeout):
        told.append(body["kind"])
        if len(told) == 2:
            raise client.CallError("restarting")

    monkeypatch.setattr(client, "call", call)
    reporter = Reporter("job")
    reporter.start()
    reporter.finish(0, 1.0)
    reporter.join()
    assert (told, reporter.problem) == (["run_started", "run_ended", "run_ended"], None)


def test_a_command_that_cannot_start_is_a_failed_run(server):
    done = server.command("run", "missing", "--", "no-such-program")
    assert (done.returncode, server.item("jobs", "missing")["exit_code"]) == (127, 127)
    assert "no-such-program" in done.stderr


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT, signal.SIGHUP])
@pytest.mark.parametrize("trap", [True, False])
def test_signals_reach_the_command(server, number, trap):
    name = f"job {number} {trap}"
    script = f"trap 'exit 9' {number}; " * trap + "echo ready; while :; do sleep 0.05; done"
    with subprocess.Popen(
        [VILLAGE, "run", name, "--", "sh", "-c", script],
        env=server.env | {"VILLAGE_KEY": server.key},
        stdout=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),
    ) as wrapper:
        wrapper.stdout.readline()
        eventually(lambda: server.state_of("jobs", name), "running")
        wrapper.send_signal(number)
        assert wrapper.wait(30) == (9 if trap else -number)
    assert server.item("jobs", name)["exit_code"] == (9 if trap else 128 + number)


def test_the_command_runs_whatever_is_wrong_with_the_village(server, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        for url, key, cause in [
            (f"http://127.0.0.1:{free_port()}", "", "No village answers"),
            (f"http://127.0.0.1:{silent.getsockname()[1]}", "", "did not answer in time"),
            ("nonsense", "", "must begin with http"),
            (server.url, "wrong", "VILLAGE_KEY"),
            (server.url, "two\nlines", "malformed"),
        ]:
            env = environment(tmp_path, VILLAGE_URL=url, VILLAGE_KEY=key)
            done = server.command("run", "job", "--", "sh", "-c", "echo out; exit 4", env=env)
            assert (done.returncode, done.stdout) == (4, "out\n")
            assert cause in done.stderr
