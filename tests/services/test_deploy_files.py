"""The files of deploy/, read by the programs that they are for."""

import json
import re
import subprocess
from xml.etree import ElementTree

import pytest

from tests.support.docker import PATTERN
from tests.support.processes import ROOT, environment, program
from tests.support.server import VILLAGE
from village_server.config import Settings
from village_server.vocabulary import DEFAULT_PORT

pytestmark = pytest.mark.services

DEPLOY = ROOT / "deploy"
ID = "0123456789ab"


def test_compose_takes_its_file_and_only_the_village_can_reach_the_proxy(tmp_path):
    command = [program("docker-compose"), "-f", DEPLOY / "compose.yaml", "config", "--format=json"]
    env = environment(tmp_path, DOCKER_GID="999")
    config = json.loads(subprocess.run(command, env=env, check=True, capture_output=True).stdout)
    proxy = config["services"]["socket-proxy"]
    assert f"-allowGET={PATTERN}" in proxy["command"]
    assert "ports" not in proxy
    assert all(config["networks"][name]["internal"] for name in proxy["networks"])
    assert "docker.sock" not in json.dumps(config["services"]["village"])


def test_the_pattern_admits_nothing_else_and_is_the_one_that_owners_are_shown():
    private = ["json", "logs", "archive", "export", "top", "attach/ws", "stats/../json"]
    others = ["/info", "/images/json", "/secrets", "/containers/json/json"]
    for path in [*(f"/containers/{ID}/{rest}" for rest in private), *others]:
        assert not re.fullmatch(PATTERN, path) and not re.fullmatch(PATTERN, f"/v1.44{path}")
    assert PATTERN in (ROOT / "docs/docker.md").read_text()
    card = (ROOT / "village_web/src/ui/ConnectCard.tsx").read_text()
    assert PATTERN in card.replace("\\\\", "\\")


def test_systemd_finds_no_fault_in_the_unit(tmp_path):
    unit = tmp_path / "village.service"
    unit.write_text((DEPLOY / unit.name).read_text().replace("/opt/village/bin/village", VILLAGE))
    command = [program("systemd-analyze"), "verify", unit]
    verdict = subprocess.run(command, capture_output=True, text=True)
    assert (verdict.returncode, unit.name in verdict.stderr) == (0, False), verdict.stderr


def test_the_unraid_template_names_the_real_port_folder_and_settings():
    entries = ElementTree.parse(DEPLOY / "unraid.xml").iter("Config")
    targets = {entry.get("Type"): entry.get("Target") for entry in entries}
    assert targets["Port"] == str(DEFAULT_PORT)
    assert f"VILLAGE_DATA={targets['Path']} " in (DEPLOY / "Dockerfile").read_text()
    assert targets["Variable"].removeprefix("VILLAGE_").lower() in Settings.model_fields
