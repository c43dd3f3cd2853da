"""Data folders that earlier Villages wrote open whole in this one."""

import json
import subprocess
import sys
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.server import Server
from tests.upgrades.keep import lasting
from village_server.store.backups import restore
from village_server.store.database import MIGRATIONS, open_database, read_only
from village_server.store.keys import Keys

KEPT = sorted(Path(__file__).parent.glob("format-*.zip"))
OLDEST = Path(__file__).with_name("format-4.zip")
SHIFTED_CLOCK = "import time; real = time.time; time.time = lambda: real() + {}"
# Dies as the upgrade is about to be committed, with its pages already spilled into the log.
KILLED_UPGRADE = """
import os, pathlib, sqlite3, sys
from village_server.store.database import open_database
def connect(*arguments, real=sqlite3.connect, **options):
    database = real(*arguments, **options)
    database.execute("PRAGMA cache_size = 1")
    database.set_trace_callback(lambda sql: "user_version =" in sql and os.kill(os.getpid(), 9))
    return database
sqlite3.connect = connect
open_database(pathlib.Path(sys.argv[1]))
"""


def assert_holds(now, then):
    """A newer Village may say more."""
    if isinstance(then, dict):
        for name, value in then.items():
            if name != "heard_at":  # It moves with a clock that is set back.
                assert_holds(now[name], value)
    elif isinstance(then, list):
        for pair in zip(now, then, strict=True):
            assert_holds(*pair)
    else:
        assert now == then


def assert_opens_whole(server, backup):
    with zipfile.ZipFile(backup) as archive:
        kept = json.loads(archive.read("kept.json"))
    # First, since a server clears away the cookies that have expired by now.
    with closing(open_database(server.data)) as database:
        (cookie,) = kept["cookie"].values()
        assert Keys(database).check_cookie(cookie, kept["at"]).scope == "owner"
    with server:
        assert_holds(lasting(server, kept["key"]), kept["holds"])
    assert len(kept["holds"]["story"]) == 2


def dump(folder):
    with read_only(folder) as database:
        return [*database.iterdump(), *database.execute("PRAGMA user_version")]


def test_a_folder_of_todays_format_is_kept():
    assert Path(__file__).with_name(f"format-{len(MIGRATIONS)}.zip") in KEPT


@pytest.mark.parametrize("years", [-2, 0, 2])
@pytest.mark.parametrize("backup", KEPT, ids=lambda path: path.stem)
def test_a_kept_folder_opens_whole_whatever_the_clock_says(tmp_path, backup, years):
    server = Server(tmp_path)
    (tmp_path / "sitecustomize.py").write_text(SHIFTED_CLOCK.format(years * 365 * 86_400))
    server.env["PYTHONPATH"] = str(tmp_path)
    restore(backup, server.data)
    assert_opens_whole(server, backup)


def test_an_upgrade_that_is_killed_changes_nothing_and_has_left_a_backup(tmp_path):
    server = Server(tmp_path)
    restore(OLDEST, server.data)
    before = dump(server.data)
    assert subprocess.run([sys.executable, "-c", KILLED_UPGRADE, server.data]).returncode == -9
    assert dump(server.data) == before

    assert_opens_whole(server, OLDEST)
    (backup,) = server.data.glob("backups/before-upgrade-*-format-4.zip")
    restore(backup, tmp_path / "rolled-back")
    assert dump(tmp_path / "rolled-back") == before
