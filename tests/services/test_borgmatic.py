"""A real Healthchecks client, as it comes."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.processes import program

pytestmark = pytest.mark.services


def test_borgmatic_reports_a_backup_and_a_failure_and_none_of_its_logs_are_kept(server, tmp_path):
    (tmp_path / "CANARY").mkdir()
    config = {
        "local_path": program("borg"),
        "source_directories": [str(tmp_path / "CANARY")],
        "repositories": [{"path": str(tmp_path / "CANARY.borg")}],
        "healthchecks": {
            "ping_url": f"{server.url}/ping/{server.add_key('jobs')}/offsite",
            "send_logs": True,
            "create_slug": True,
        },
    }
    (tmp_path / "config.yaml").write_text(json.dumps(config))

    def borgmatic(*arguments):
        command = [Path(sys.executable).with_name("borgmatic"), "-c", tmp_path / "config.yaml"]
        env = server.env | {"HOME": str(tmp_path / "borg-home")}
        subprocess.run([*command, *arguments], env=env, capture_output=True)
        return server.item("jobs", "offsite")

    assert borgmatic("create")["state"] == "failed"  # There is no repository yet.
    borgmatic("repo-create", "--encryption", "none")
    job = borgmatic("create")
    assert (job["state"], job["duration"] > 0) == ("idle", True)
    assert b"CANARY" not in server.everything_written()
