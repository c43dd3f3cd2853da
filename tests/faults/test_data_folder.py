"""What can befall the data folder, and the ways back."""

import sqlite3
import stat
import subprocess
import zipfile
from contextlib import closing, suppress

import pytest

from tests.support.processes import eventually, program, unavailable
from tests.support.server import Server, bearer


def ended(name):
    return {"kind": "run_ended", "name": name, "ok": True}


def names(server):
    return {job["name"] for job in server.state()["jobs"]}


def refusal(server, *arguments):
    result = server.command(*arguments, "--data", server.data)
    assert result.returncode == 1
    assert "Traceback" not in result.stderr
    return result.stderr


def succeed(server, *arguments):
    result = server.command(*arguments, "--data", server.data)
    assert result.returncode == 0, result.stderr
    return result.stdout


def test_a_backup_of_a_running_village_restores_it_and_what_it_replaces_is_kept(server, tmp_path):
    backup, soul = tmp_path / "nightly.zip", server.data / "souls/kai.toml"
    soul.parent.mkdir()
    soul.write_text('goal = "A bigger dam"')
    succeed(server, "backup", backup)
    server.send(ended("before"))
    succeed(server, "backup", backup)  # As cron would, over the last one.
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600
    server.send(ended("after"))
    soul.write_text('goal = "A smaller dam"')

    assert "already using" in refusal(server, "restore", backup)
    assert "already using" in refusal(server, "serve", "--port", "0")
    server.kill()
    succeed(server, "restore", backup)
    server.start()
    assert (names(server), soul.read_text()) == ({"before"}, 'goal = "A bigger dam"')

    server.stop()
    assert (server.process.returncode, [*server.data.glob("village.db-*")]) == (0, [])
    (server.data,) = server.data.glob("backups/before-restore-*")
    server.start()
    assert names(server) == {"before", "after"}


def test_a_bad_backup_is_refused_and_nothing_is_overwritten(tmp_path):
    server, good, bad = Server(tmp_path), tmp_path / "good.zip", tmp_path / "bad.zip"
    succeed(server, "backup", good)
    before = (server.data / "village.db").read_bytes()
    bad.write_bytes(good.read_bytes()[:-500])
    assert "damaged" in refusal(server, "restore", bad)
    assert "is no backup" in refusal(server, "backup", server.data / "village.db")
    for members, cause in [({"../village.db": before}, "no backup"), ({"village.db": ""}, "empty")]:
        with zipfile.ZipFile(bad, "w") as archive:
            for name, content in members.items():
                archive.writestr(name, content)
        assert cause in refusal(server, "restore", bad)
    assert (server.data / "village.db").read_bytes() == before
    assert not (tmp_path / "village.db").exists()


def overwrite_a_page(path):
    with closing(sqlite3.connect(path)) as database:
        (page,) = database.execute("SELECT rootpage FROM sqlite_schema WHERE name = 'keys'")
    with path.open("r+b") as file:
        file.seek(4096 * (page[0] - 1))
        file.write(b"\xff" * 4096)


def by_sql(script):
    def change(path):
        with closing(sqlite3.connect(path)) as database:
            database.executescript(script)

    return change


@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        (overwrite_a_page, "village restore"),
        (lambda path: path.write_bytes(path.read_bytes()[:10_000]), "village restore"),
        (by_sql("INSERT INTO checkpoints VALUES (9, 9, x'0102')"), "damaged row"),
        (by_sql("PRAGMA user_version = 999"), "newer Village"),
        (by_sql("PRAGMA user_version = 0"), "other program's"),
    ],
    ids=["a page", "cut short", "a row", "newer", "foreign"],
)
def test_a_harmed_database_is_named_and_left_untouched(tmp_path, harm, cause):
    server = Server(tmp_path)
    path = server.data / "village.db"
    harm(path)
    before = path.read_bytes()
    assert cause in refusal(server, "serve", "--port", "0")
    assert path.read_bytes() == before


def test_a_damaged_database_does_not_replace_the_last_good_backup(tmp_path):
    server, backup = Server(tmp_path), tmp_path / "nightly.zip"
    succeed(server, "backup", backup)
    before = backup.read_bytes()
    overwrite_a_page(server.data / "village.db")
    assert "cannot be backed up" in refusal(server, "backup", backup)
    assert backup.read_bytes() == before


def test_a_lost_key_is_replaced_without_a_restart(server):
    succeed(server, "key", "revoke", "owner")
    assert server.http.get("/api/state", headers=bearer(server.key)).status_code == 401
    server.key = succeed(server, "key", "add", "me", "--scope", "owner").strip()
    assert server.http.post("/api/session", json={"key": server.key}).is_success


@pytest.fixture
def small_disk(tmp_path):
    disk = tmp_path / "data"
    disk.mkdir()
    if subprocess.run([program("mount"), "-t", "tmpfs", "-o", "size=2m", "none", disk]).returncode:
        unavailable("a small disk of its own needs root")
    yield disk
    subprocess.run([program("umount"), "--lazy", disk], check=True)


@pytest.mark.services
def test_with_a_full_disk_it_refuses_signals_shows_the_rest_and_recovers(tmp_path, small_disk):
    with Server(tmp_path) as server:
        server.send(ended("before"), {"kind": "run_started", "name": "brief", "valid_for": 2})
        with suppress(OSError):
            (small_disk / "ballast").write_bytes(bytes(3_000_000))
        replies = [server.ping(f"job-{number}") for number in range(20)]
        assert replies[-1].status_code == 507
        assert "full" in replies[-1].json()["error"]
        with server.stream() as messages:
            assert next(messages)["type"] == "snapshot"
            eventually(lambda: server.state_of("jobs", "brief"), "unknown")
            assert "cannot be" in refusal(server, "backup", small_disk / "backup.zip")
            (small_disk / "ballast").unlink()
            server.send(ended("after"))
            assert any('"after"' in str(message).replace("'", '"') for message in messages)
        server.kill()
        server.start()
        stored = [f"job-{number}" for number, reply in enumerate(replies) if reply.is_success]
        assert names(server) == {"before", "brief", *stored, "after"}
    assert "Traceback" not in server.log.read_text()
