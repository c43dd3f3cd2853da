"""Saving to village.toml: what is kept, and what is refused."""

import codecs
import os
import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from village_server.config import find_origin
from village_server.errors import ConflictError, StorageError, VillageError
from village_server.files import version_of
from village_server.world.tuning.editing import differences, edited, merged
from village_server.world.tuning.saving import save

WRITTEN = """\
# My village.

Model  = 'small'   # the big one swaps
docker = [
  "nas=tcp://127.0.0.1:1",  # cellar
  "pi=tcp://127.0.0.1:2",  # garage
]

# Where things live.
[buildings]
  Beehive = "smart_cottage"  # sensors

# Who works.
[residents]
tides = "pip"
"""
SAVED = """\
# My village.

Model  = 'big'   # the big one swaps
docker = [
  "pi=tcp://127.0.0.1:2",  # garage
  "new=tcp://127.0.0.1:3",
]
hidden = ["Büro"]

# Where things live.
[buildings]
  Beehive = "mill"  # sensors
"db.backup" = "storehouse"

# Who works.
[residents]

[aliases]
plex = "Films"
"""
CHANGES = {
    "model": "big",
    "docker": ["pi=tcp://127.0.0.1:2", "new=tcp://127.0.0.1:3"],
    "hidden": ["Büro"],
    "buildings": {"beehive": "mill", "db.backup": "storehouse"},
    "residents": {"tides": None},
    "aliases": {"plex": "Films"},
}


@pytest.fixture
def file(tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.startswith("VILLAGE_")]:
        monkeypatch.delenv(name)
    (tmp_path / "village.toml").write_text(WRITTEN)
    return tmp_path / "village.toml"


def change(file, changes, **flags):
    return save(find_origin(data=file.parent, **flags), version_of(file), changes)


@pytest.mark.parametrize(("mark", "ending"), [(b"", "\n"), (codecs.BOM_UTF8, "\r\n")])
def test_comments_layout_mark_and_line_ends_are_kept(file, mark, ending):
    file.write_bytes(mark + WRITTEN.replace("\n", ending).encode())
    assert change(file, CHANGES) == find_origin(data=file.parent).read()
    assert file.read_bytes() == mark + SAVED.replace("\n", ending).encode()


def test_a_link_stays_a_link_with_its_mode_and_a_new_file_is_private(file, tmp_path):
    real = file.rename(tmp_path / "dotfile")
    real.chmod(0o640)
    file.symlink_to(real)
    change(file, {"model": "big"})
    assert file.is_symlink() and "'big'" in real.read_text()
    assert real.stat().st_mode & 0o777 == 0o640
    file.unlink()
    change(file, {"ntfy_token": "tk_1"})
    assert file.stat().st_mode & 0o777 == 0o600
    assert sorted(tmp_path.iterdir()) == [real, file]


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"model": "big", "docker": ["nas:2375"]}, "address 1 is not tcp://HOST:PORT"),
        ({"latitude": 48}, "both latitude and longitude"),
        ({"aliases": {"plex": "two\nlines"}}, "one line"),
        ({"aliases": {"plex": {"a": "b"}}}, "needs quotes"),
        ({"aliases": {" ": "blank"}}, "aliases"),
        ({"hermes": ["a\0b"]}, "null character"),
        ({"hidden": [None]}, "hidden.0"),
        ({"agents": {"daily_tokens": -1}}, "greater than or equal to 0"),
        ({"demo": {"moment": "nap"}}, "demo.moment: give one of"),
        ({"port": 1}, "Only these can be changed"),
        ({"ollama": "http://127.0.0.1:1"}, "fixed by --ollama"),
        ({"heartbeat": None}, "fixed by VILLAGE_HEARTBEAT"),
        ({"buildings": {f"n{n}": "mill" for n in range(51)}}, "At most 50"),
        ({"hidden": ["x" * 300_000]}, "256 kB"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_refusal_names_its_cause_and_changes_nothing(file, monkeypatch, changes, cause):
    monkeypatch.setenv("VILLAGE_HEARTBEAT", "http://127.0.0.1:1/beat")
    with pytest.raises(VillageError, match=cause):
        change(file, changes, ollama="http://127.0.0.1:2")
    assert file.read_text() == WRITTEN


def test_it_saves_neither_over_an_edit_nor_to_a_read_only_file(file):
    version = version_of(file)
    file.write_text(WRITTEN + "# Mine.\n")
    with pytest.raises(ConflictError):
        save(find_origin(data=file.parent), version, {"model": "big"})
    file.chmod(0o444)
    with pytest.raises(StorageError, match="read-only"):
        change(file, {"model": "big"})
    assert file.read_text() == WRITTEN + "# Mine.\n"


def test_a_token_follows_a_new_topic_but_not_to_another_server(file):
    change(file, {"ntfy": "http://127.0.0.1:1/a", "ntfy_token": "tk_1"})
    assert change(file, {"ntfy": "http://127.0.0.1:1/b"}).ntfy_token == "tk_1"
    assert change(file, {"ntfy": "http://127.0.0.1:2/b"}).ntfy_token is None


def test_the_last_dotted_key_can_be_removed_or_replaced(file):
    for aliases in ({}, {"b": "B"}):
        file.write_text('aliases.a = "A"\nport = 1\n')
        assert change(file, {"aliases": {"a": None} | aliases}).aliases == aliases
        assert tomllib.loads(file.read_text()).get("aliases", {}) == aliases


LAYOUTS = [
    WRITTEN,
    WRITTEN.replace("\n", "\r\n"),
    "",
    "# Only a comment",
    "# About them.\n[aliases]\na = 'b' # c",
    'aliases = { a = "b", b = "c" } # c\nhidden = ["a", "b"]\n',
    'aliases.a = "b"\nhidden = "a, b"\naliases.b = "c"\n[agents]\n',
]
TEXT = st.sampled_from(["a", "b", "c"]) | st.text(st.characters(codec="utf-8"), max_size=6)
PATCHES = st.fixed_dictionaries(
    {},
    optional={
        "model": st.none() | TEXT,
        "hidden": st.none() | st.lists(TEXT, max_size=4),
        "docker": st.lists(TEXT, max_size=3),
        "aliases": st.dictionaries(TEXT, st.none() | TEXT, max_size=3),
    },
)


@settings(max_examples=80)
@given(st.sampled_from(LAYOUTS), st.lists(PATCHES, min_size=1, max_size=2))
def test_any_text_reads_back_as_it_was_given_in_any_layout(text, patches):
    for patch in patches:
        before = tomllib.loads(text)
        meant = merged(before, patch)
        for path, value in differences(before, meant):
            text = edited(text, path, value)
        # A table of dotted keys goes with its last key.
        assert {"aliases": {}} | tomllib.loads(text) == {"aliases": {}} | meant
