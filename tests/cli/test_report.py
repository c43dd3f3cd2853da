import asyncio
import json
import re
import socket
import subprocess

import pytest

from tests.support.processes import ROOT, environment
from tests.support.server import VILLAGE, bearer
from tests.support.world import Bench
from village_server.signals.kinds import JobList, JobReading, Load, MilestoneReached, RunStarted
from village_server.signals.shapes import plain_title
from village_server.sources import local
from village_server.world.live import LiveVillage

CHECKING = """Personalities : [raid1]
md0 : active raid1 sdb1[1] sda1[0]
      1000 blocks [2/2] [UU]
      [==>......]  check = 25.0% (250/1000) finish=2.0min speed=100K/sec
"""
LISTED = [
    {"next": 4_000_000_000_000_000, "unit": "backup.timer", "activates": "backup.service"},
    {"next": None, "unit": "sync@photos.timer", "activates": "sync@photos.service"},
    {"next": 0, "unit": "off.timer", "activates": "off.service"},
]
SHOWN = """ActiveState=active

Result=exit-code
ExecMainExitTimestamp=Mon 2027-01-04 03:00:09 UTC
ExecMainExitTimestampMonotonic=19500000
ExecMainStatus=2
ActiveState=failed
SubState=failed
InactiveExitTimestamp=Mon 2027-01-04 03:00:00 UTC
InactiveExitTimestampMonotonic=10000000

ActiveState=active

ActiveState=activating
SubState=start
InactiveExitTimestamp=Mon 2027-01-04 04:00:00 UTC

ActiveState=inactive

Result=success
ExecMainExitTimestamp=n/a
ExecMainExitTimestampMonotonic=0
ActiveState=inactive
SubState=dead
InactiveExitTimestamp=
"""


def report(server, key, *arguments, **options):
    env = server.env | {"VILLAGE_KEY": key} | options.pop("env", {})
    return server.command("report", *arguments, env=env, **options)


def test_a_workshop_key_reports_load_and_milestones_and_nothing_else(server):
    key = server.add_key("workshop")
    report(server, key, "load", "--name", "forge", "--once")
    for arguments in (["order"], ["tests", "failed"], ["merge", "Fix it"], ["release", "v2.1"]):
        assert report(server, key, *arguments).returncode == 0
    refused = report(server, key, "storage", "tank", input=CHECKING)
    state = server.state()
    assert 0 <= server.item("machines", "forge")["load"] <= 100
    assert [(m["what"], m["title"], m["ok"]) for m in state["milestones"]] == [
        *(("order", None, True), ("tests", None, False)),
        *(("merge", "Fix it", True), ("release", "v2.1", True)),
    ]
    assert ("scope storage" in refused.stderr, state["storage"]) == (True, [])


@pytest.mark.parametrize(
    ("title", "kept"),
    [
        ("fix(parser): keep `tabs`\n\nSigned-off-by: CANARY", "fix(parser): keep tabs"),
        ("Move /srv/CANARY to https://CANARY.example for me@CANARY.example", "Move to for"),
        ("Rotate ghp_abcdefghijklmnopqrstuvwxyz on 10.0.0.7", "Rotate on"),
        ("word " * 40, " ".join(["word"] * 13)),
        ("on 10 0 0 7", None),
        ("TOKEN=CANARY", None),
    ],
)
def test_a_title_keeps_its_plain_words(title, kept):
    assert plain_title(title) == MilestoneReached(what="merge", title=title).title == kept


def test_a_title_is_filtered_before_it_leaves_and_again_when_it_arrives(server, tmp_path):
    title = "Move /srv/CANARY away"
    with socket.create_server(("127.0.0.1", 0)) as listener:
        env = environment(tmp_path, VILLAGE_URL=f"http://127.0.0.1:{listener.getsockname()[1]}")
        with subprocess.Popen([VILLAGE, "report", "merge", title], env=env):
            connection, _ = listener.accept()
            with connection:
                sent = b""
                while not sent.endswith(b"]"):
                    sent += connection.recv(10_000)
    assert b'"Move away"' in sent
    signal = {"kind": "milestone", "what": "merge", "title": title}
    server.http.post("/api/signals", json=signal, headers=bearer(server.key))
    assert server.state()["milestones"][0]["title"] == "Move away"


def test_the_manuals_git_hooks_report_each_new_branch_once_and_each_merge(server, tmp_path):
    manual = (ROOT / "docs/workshop.md").read_text()
    (tmp_path / "hooks").mkdir()
    for script, name in re.findall(r"(#!/bin/sh\n# .git/hooks/([\w-]+).*?)```", manual, re.DOTALL):
        (tmp_path / "hooks" / name).write_text(script)
        (tmp_path / "hooks" / name).chmod(0o755)
    server.shell(f"""
        export VILLAGE_KEY={server.key}; git init -qb main {tmp_path}/r; cd {tmp_path}/r
        git config user.name t; git config user.email t; git config core.hooksPath ../hooks
        git commit --allow-empty -m first; git checkout -b feat/x; git checkout main
        git checkout feat/x; git commit --allow-empty -m '--force it'; git checkout --detach
        git checkout -b fix HEAD~1; git checkout main; git merge feat/x
    """)
    told = [(each["what"], each["title"]) for each in server.state()["milestones"]]
    assert told == [("order", "feat x"), ("order", "fix"), ("merge", "--force it")]


def test_scrub_output_is_read_by_the_sender_and_other_text_is_refused(server):
    report(server, server.key, "storage", "tank", input=CHECKING)
    refused = report(server, server.key, "storage", "tank", input="zpool: command not found")
    assert (refused.returncode, server.item("storage", "tank")["percent"]) == (1, 25)
    assert "25.0%" in server.command("status").stdout


def test_timers_become_that_machines_jobs(server, tmp_path):
    script = f"case $1 in show) cat <<'END'\n{SHOWN}END\n;; *) echo '{json.dumps(LISTED)}';; esac"
    (tmp_path / "systemctl").write_text(f"#!/bin/sh\n{script}")
    (tmp_path / "systemctl").chmod(0o755)
    server.ping("backup")
    env = {"PATH": f"{tmp_path}:{server.env['PATH']}"}
    assert report(server, server.key, "timers", "--name", "pi", "--once", env=env).stderr == ""
    jobs = {job["id"]: job for job in server.state()["jobs"]}
    assert {id: job["state"] for id, job in jobs.items()} == {
        "backup": "idle",
        "pi/backup": "failed",
        "pi/sync photos": "running",
        "pi/off": "paused",
    }
    backup = [jobs["pi/backup"][field] for field in ("duration", "exit_code", "next_run")]
    assert backup == [9.5, 2, 4e9]


def test_a_machine_that_falls_silent_has_unknown_load_and_timers():
    bench = Bench()
    bench.send(Load(name="forge", percent=80.0), JobReading(name="trim", host="pi", state="idle"))
    assert bench.item("buildings", "workshop").state == "fine"
    bench.wait(900)
    assert bench.item("buildings", "workshop").state == "unknown"
    assert (bench.item("machines", "forge").load, bench.job("trim").state) == (None, "unknown")


def test_a_list_of_jobs_removes_only_that_hosts_readings():
    bench = Bench()
    readings = (JobReading(name="trim", host=host, state="idle") for host in ("pi", "nas"))
    bench.send(*readings, RunStarted(name="sync", host="pi"), JobList(host="pi", names=()))
    assert [job.id for job in bench.village.state().jobs] == ["nas/trim", "pi/sync"]


def test_our_own_load_and_arrays_are_read_only_while_watched(tmp_path, monkeypatch):
    (tmp_path / "mdstat").write_text(CHECKING)
    monkeypatch.setattr(local, "MDSTAT", [tmp_path / "absent", tmp_path / "mdstat"])
    monkeypatch.setattr(local, "READ_EVERY", 0.01)
    bench = Bench()

    async def watch():
        live = LiveVillage(bench.village, [local.LocalSource()])
        with live.running():
            await asyncio.sleep(0.1)
            unwatched = bench.village.state()
            live.watched.set()
            while not bench.village.state().machines:
                await asyncio.sleep(0.01)
        return unwatched

    unwatched = asyncio.run(watch())
    assert (unwatched.storage, unwatched.machines, unwatched.sources) == ([], [], [])
    assert bench.item("storage", "array").percent == 25
