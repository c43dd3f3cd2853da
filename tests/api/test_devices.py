"""Keys, pairing, and the ways in that have to be configured."""

import sqlite3
from contextlib import closing

import httpx
import pytest

from tests.support.processes import eventually
from tests.support.server import Server, bearer
from village_server.config import load_settings
from village_server.errors import VillageError
from village_server.store import database as database_module
from village_server.store.database import open_database
from village_server.store.keys import CODE_GUESSES, PAIRING_SECONDS, Grant, Keys, device_id

VIEWER = Grant(None, "view")


@pytest.fixture
def keys(tmp_path):
    with closing(open_database(tmp_path)) as database:
        yield Keys(database)


def test_a_pairing_works_once_each_way_and_not_for_long(keys):
    secret, code = keys.new_pairing(VIEWER, now=0)
    assert keys.check_cookie(secret, 1) is keys.check_key(code) is keys.use_link(code, 1) is None
    assert keys.use_link(secret, PAIRING_SECONDS) is keys.use_code(code, PAIRING_SECONDS) is None
    as_typed = f"{code[:4]} - {code[4:]}".lower().replace("0", "o").replace("1", "l")
    assert keys.use_link(secret, 1) == keys.use_code(as_typed, 1) == VIEWER
    assert keys.use_link(secret, 1) is keys.use_code(code, 1) is None


@pytest.mark.parametrize("misses", [CODE_GUESSES - 1, CODE_GUESSES])
def test_wrong_guesses_void_the_code_and_leave_the_link(keys, misses):
    secret, code = keys.new_pairing(VIEWER, now=0)
    for _ in range(misses):
        assert keys.use_code("UUUUUUUU", 1) is None
    assert keys.use_code(code, 1) == (VIEWER if misses < CODE_GUESSES else None)
    assert keys.use_link(secret, 1) == VIEWER


def test_a_pairing_goes_with_a_newer_one_and_with_the_key_that_made_it(keys):
    keys.add("laptop", "owner", 0)
    earlier, _ = keys.new_pairing(Grant("laptop", "owner"), 0)
    secret, code = keys.new_pairing(Grant("laptop", "owner"), 0)
    assert keys.use_link(earlier, 1) is None
    cookie = keys.new_cookie(keys.use_link(secret, 1), 1)
    keys.revoke("laptop")
    assert keys.check_cookie(cookie, 2) is keys.use_code(code, 2) is None


def test_a_viewers_sign_ins_make_room_among_themselves(keys, monkeypatch):
    monkeypatch.setattr("village_server.limits.VIEWERS", 2)
    owner = keys.new_cookie(Grant(None, "owner"), 0)
    cookies = [keys.new_cookie(VIEWER, now) for now in (1, 2, 3)]
    assert [d.id for d in keys.devices(4)] == [*map(device_id, [cookies[2], cookies[1], owner])]


def test_a_browser_stays_signed_in_through_the_migration(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(database_module, "MIGRATIONS", database_module.MIGRATIONS[:5])
        with closing(open_database(tmp_path)) as old:
            old.execute("INSERT INTO keys VALUES ('phone', 'view', x'00', 0)")
            row = [bytes.fromhex(device_id("cookie"))]
            old.execute("INSERT INTO sessions VALUES (?, 'cookie', 'phone', 'view', 9)", row)
    with closing(open_database(tmp_path)) as database:
        assert Keys(database).check_cookie("cookie", 1) == Grant("phone", "view")


def test_a_senders_last_report_and_refusal_cost_no_write_and_outlast_a_stop(server):
    def heard():
        ring = server.http.get("/api/keys", headers=bearer(server.key)).json()
        return next(key for key in ring["keys"] if key["name"] == "jobs"), ring["stranger_at"]

    key = server.add_key("jobs")
    server.http.get(f"/ping/{key}/backup").raise_for_status()
    reported, stranger_at = heard()
    assert reported["accepted_at"] and reported["refusal"] is stranger_at is None

    def refusals_write_nothing():
        with closing(sqlite3.connect(server.data / "village.db")) as database:
            version = database.execute("PRAGMA data_version").fetchone()
            server.http.post("/api/signals", json={"kind": "CANARY"}, headers=bearer(key))
            server.http.get("/ping/CANARY/backup")
            heard()
            return database.execute("PRAGMA data_version").fetchone() == version

    eventually(refusals_write_nothing)  # The desk may still be writing what it made of the ping.
    refused, stranger_at = heard()
    assert stranger_at >= refused["refusal"]["at"] >= refused["accepted_at"]
    assert refused["accepted_at"] == reported["accepted_at"]
    assert refused["refusal"]["reason"].startswith("unknown kind")
    assert "CANARY" not in str(refused)

    server.stop()
    server.start()
    assert heard()[0] == refused
    server.kill()
    server.start()
    assert heard()[0]["accepted_at"] is None


def test_a_proxys_header_counts_only_from_its_address(tmp_path):
    server = Server(tmp_path)
    proxy = 'header = "Remote-User"\npeers = ["127.0.0.2"]\nowners = ["jörg"]\nviewers = ["guest"]'
    (server.data / "village.toml").write_text(f"[proxy]\n{proxy}")

    def scope_of(peer, *users, **more):
        headers = [*((b"Remote-User", user.encode()) for user in users), *more.items()]
        with httpx.Client(transport=httpx.HTTPTransport(local_address=peer)) as client:
            return client.get(f"{server.url}/api/session", headers=headers).json().get("scope")

    with server:
        assert [scope_of("127.0.0.2", user) for user in ("jörg", "guest")] == ["owner", "view"]
        for users in [(), ("",), ("stranger",), ("jörg", "guest")]:
            assert scope_of("127.0.0.2", *users) is None
        assert scope_of("127.0.0.2", "jörg", **bearer("vk_revoked")) is None
        assert scope_of("127.0.0.1", "jörg", **{"X-Forwarded-For": "127.0.0.2"}) is None


@pytest.mark.parametrize(
    ("text", "remedy"),
    [
        ('embed = ["*"]', "a scheme, a host"),
        ('embed = ["https://home.example; script-src *"]', "a scheme, a host"),
        ('[proxy]\nheader = "Remote-User"', "proxy.peers"),
        ('[proxy]\nheader = "Remote-User"\npeers = ["0.0.0.0/0"]', "anyone could claim"),
        ('[proxy]\nheader = "Remote-User"\npeers = ["traefik"]', "an address or a network"),
    ],
)
def test_an_unsafe_way_in_is_refused_at_start(tmp_path, text, remedy):
    (tmp_path / "village.toml").write_text(text)
    with pytest.raises(VillageError, match=remedy):
        load_settings(data=tmp_path)
