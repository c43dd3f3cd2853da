import os

import pytest

from village_server.config import load_settings
from village_server.errors import VillageError

CLEAN = 'port = 9000\ndocker = ["nas=tcp://nas:2375"]\n[buildings]\n"Büro" = "town_hall"\n'


@pytest.fixture(autouse=True)
def clean_environment(monkeypatch, tmp_path):
    for name in os.environ:
        if name.startswith(("VILLAGE_", "XDG_")):
            monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(tmp_path))


def load(tmp_path, content, **flags):
    (tmp_path / "village.toml").write_bytes(
        content.encode() if isinstance(content, str) else content
    )
    return load_settings(data=tmp_path, **flags)


def test_by_default_it_listens_on_loopback_and_contacts_nothing(monkeypatch):
    monkeypatch.setenv("DOCKER_HOST", "tcp://127.0.0.1:1")
    settings = load_settings()
    assert (settings.host, settings.docker) == ("127.0.0.1", [])


def test_flags_beat_variables_which_beat_the_file(tmp_path, monkeypatch):
    assert load(tmp_path, CLEAN).port == 9000
    monkeypatch.setenv("VILLAGE_PORT", "9001")
    monkeypatch.setenv("VILLAGE_DOCKER", "/run/podman.sock, pi=http://pi:2375,")
    settings = load(tmp_path, CLEAN)
    assert settings.port == 9001
    assert settings.docker == [("docker", "unix:///run/podman.sock"), ("pi", "http://pi:2375")]
    assert load(tmp_path, CLEAN, port=0).port == 0


def test_a_data_folder_in_the_file_is_relative_to_the_file(tmp_path):
    (tmp_path / "my.toml").write_text('data = "store"')
    assert load_settings(tmp_path / "my.toml").data == tmp_path / "store"


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("port", "Port").replace("town_hall", "Town hall"),
        CLEAN.replace('["nas=tcp://nas:2375"]', '"nas = tcp://nas:2375"'),
    ],
)
def test_a_file_as_people_save_it_loads_the_same(tmp_path, saved):
    assert load(tmp_path, saved) == load(tmp_path, CLEAN)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("prot = 1", "prot is no setting"),
        ("_env_file = 1", "_env_file is no setting"),
        ("port = 70000", "port: Input should be less than"),
        ('data = "~no-such-user/x"', "no user ~no-such-user"),
        ("[timeouts]\ndb.backup = 60", "needs quotes"),
        ("[timeouts]\nbackup = true", "timeouts.backup: Input should be a valid number"),
        ("port =", "not valid TOML"),
        ("port =\xa09000", "no-break"),
        ('docker = ["nas:2375"]', "address 1 is not tcp://HOST:PORT"),
        ('docker = ["ssh://me@nas"]', "address 1 is not tcp://HOST:PORT"),
        ('docker = ["a=tcp://x:1", "a=tcp://y:1"]', "two hosts are named a"),
        ('docker = ["a=tcp://x:1", "b=tcp://x:1"]', "given twice"),
        ('hermes = ["/srv/h", "b=/srv/h/"]', "given twice"),
        ('[buildings]\nplex = "castle"', "buildings.plex: Input should be 'town_hall'"),
        ('[residents]\nmail = "bob"', "residents.mail: Input should be 'nora'"),
        (CLEAN.encode("utf-16"), "not UTF-8"),
        (CLEAN.encode("latin-1"), "not UTF-8"),
        ("#" * 300_000, "256 kB"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_faulty_file_names_itself_and_the_cause(tmp_path, content, cause):
    with pytest.raises(VillageError, match=f"village.toml.*{cause}"):
        load(tmp_path, content)


def test_a_config_that_was_asked_for_must_exist(tmp_path):
    with pytest.raises(VillageError, match="No such file"):
        load_settings(tmp_path / "absent.toml")
