"""The image of deploy/, built and run by a real daemon. No container can reach any network."""

import json
import os
import subprocess

import pytest

from tests.hermes.homes import FakeHome
from tests.support.base_image import import_base_images
from tests.support.docker import running_daemon
from tests.support.processes import ROOT, environment, eventually, program

pytestmark = pytest.mark.services

HERMES_OWNER, STRANGER = 1234, 4321
LOCKED_DOWN = ["--read-only", "--tmpfs=/tmp", "--cap-drop=ALL", "--security-opt=no-new-privileges"]
FETCH = "import sys, urllib.request as web; print(web.urlopen(sys.argv[1]).read().decode())"
WATCH = """
import sys, urllib.request as web
ask = web.Request("http://127.0.0.1:8420/api/stream", headers={"Authorization": sys.argv[1]})
print(web.urlopen(ask).readline().decode())
"""


@pytest.fixture(scope="module")
def docker():
    with running_daemon() as daemon:
        env = environment(daemon.folder / "client", DOCKER_HOST=f"unix://{daemon.socket}")

        def run(*arguments, check=True):
            command = [program("docker"), *arguments]
            done = subprocess.run(command, env=env, capture_output=True, text=True, cwd=ROOT)
            assert done.returncode == 0 or not check, done.stdout[-3_000:] + done.stderr
            return done.stdout + done.stderr

        import_base_images(daemon)
        run("build", "--network=host", "-t", "village", "-f", "deploy/Dockerfile", ".")
        yield run


def start(docker, *options):
    """Gives the container, and a view key."""
    name = docker("run", "-d", "--network=none", *LOCKED_DOWN, *options, "village").strip()
    eventually(lambda: bool(docker("logs", name)))
    assert "#key=" in docker("logs", name)
    return name, docker("exec", name, "village", "key", "add", "me", "--scope", "view").strip()


def test_it_serves_the_island_on_all_its_addresses_and_stops_cleanly(docker):
    name, key = start(docker)
    assert docker("exec", name, "python", "-c", "import os; print(os.getuid())") == "10001\n"
    has_ipv6 = "::1" in docker("exec", name, "busybox", "ip", "address")
    for host in ["127.0.0.2", *(["[::1]"] if has_ipv6 else [])]:
        assert "The Village" in docker("exec", name, "python", "-c", FETCH, f"http://{host}:8420/")
    assert '"actor":"nora"' in docker("exec", name, "python", "-c", WATCH, f"Bearer {key}")
    docker("exec", name, "village", "backup", "/data/backup.zip")
    docker("stop", name)
    assert docker("wait", name) == "0\n"


@pytest.mark.parametrize(
    ("user", "jobs", "fault"),
    [(HERMES_OWNER, ["morning-brief"], None), (STRANGER, [], "forbidden")],
)
def test_a_hermes_home_is_read_by_its_owner_and_a_stranger_is_told_why_not(
    docker, tmp_path, user, jobs, fault
):
    folder = tmp_path / "hermes"
    home = FakeHome(folder)
    home.jobs(home.job(name="morning-brief"))
    for path in (folder, *folder.rglob("*")):
        os.chown(path, HERMES_OWNER, HERMES_OWNER)
        path.chmod(0o700 if path.is_dir() else 0o600)
    options = [f"--user={user}", f"--volume={folder}:/hermes:ro", "--env=VILLAGE_HERMES=/hermes"]
    name, key = start(docker, *options)

    def read():
        status = docker("exec", f"--env=VILLAGE_KEY={key}", name, "village", "status", "--json")
        state = json.loads(status)
        return [job["name"] for job in state["jobs"]], state["sources"][0]["fault"]

    eventually(read, (jobs, fault))
    advice = docker("exec", name, "village", "check", check=False)
    assert (str(HERMES_OWNER) in advice) == (user == STRANGER)
    docker("rm", "--force", name)
