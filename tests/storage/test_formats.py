"""Each format reads as it should, however it was printed, and nothing else is read."""

import re
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.storage import outputs
from tests.storage.outputs import READINGS, SECRET
from village_server.errors import VillageError
from village_server.limits import BODY_BYTES
from village_server.signals.kinds import StorageReport
from village_server.sources.storage import MOST_LINES, has_arrays, read_storage

SPELLINGS = {
    "clean": lambda text: text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "tabs": lambda text: re.sub(" +", "\t", text),
    "unindented": lambda text: re.sub(r"(?m)^\s+", "", text),
    "decimal comma": lambda text: re.sub(r"(\d)\.(\d)", r"\1,\2", text),
    "colour": lambda text: re.sub(r"\w+", "\x1b[1;33m\\g<0>\x1b(B\x1b[m", text),
    "byte order mark": lambda text: "\ufeff" + text,
    "no last newline": str.rstrip,
}

REFUSED = {
    "empty": "",
    "blank": " \r\n\t",
    "no command": f"sh: {SECRET}: zpool: command not found",
    "no permission": "cat: /proc/mdstat: Permission denied",
    "no pools": "no pools available",
    "only health": "all pools are healthy",
    "btrfs error": f"ERROR: not a btrfs filesystem: /{SECRET}",
    "snapraid locked": "Self test...\nSnapRAID is already in use!",
    "snapraid live": "42%, 1000 MB, 90 MB/s, 0:12 ETA\r",
    "another tool": "UUID: 1\nStatus: finished\nNo error detected.",
    "html": f"<html><pre>\n{outputs.mdstat()}</pre></html>",
    "other json": '{"running": false}',
    "unraid without progress": "mdState=STARTED\n",
    "unraid not a number": outputs.unraid(mdResync=SECRET),
    "unraid negative": outputs.unraid(mdResyncPos=-1),
    "md unknown pass": outputs.mdstat(outputs.md_pass(SECRET)),
    "md unknown wait": outputs.mdstat("resync=LATER"),
    "md unknown state": outputs.mdstat("").replace("active", SECRET),
    "zfs unknown state": outputs.pool(f"scrub {SECRET}"),
    "zfs unknown beside idle": outputs.pool_scrubbed(0) + outputs.pool("scrub pondering"),
    "zfs second pool cut off": outputs.pool_scrubbed(0) + "  pool: b\n state: ONLINE\n",
    "zpool import": "pool: a\nid: 1\nstate: ONLINE\nconfig:\n",
    "zpool list": outputs.pool_json("zpool list"),
    "json unknown state": outputs.pool_json(state=SECRET),
    "json state of another type": outputs.pool_json(state=[]),
    "json without pools": '{"pools": {}}',
    "json of another shape": '{"pools": [1]}',
    "btrfs unknown state": outputs.btrfs(SECRET),
    "btrfs second one cut off": outputs.btrfs("finished") + "UUID: 2\n",
    "btrfs old unknown state": outputs.old_btrfs(", not running"),
    "snapraid cut off": outputs.snapraid(),
    "too many lines": outputs.mdstat() + "a\n" * MOST_LINES,
    "too long": outputs.mdstat() + " " * BODY_BYTES,
}

# Each is repeated to fill a body. A pattern that backtracked without bound would never return.
HOSTILE = [
    ("", "9"),
    ("", "\x1b["),
    ("", "a\n"),
    ("", "md0:"),
    ("", "pool: a\n"),
    ("mdResync=", "9"),
    ("Personalities :\nmd0 : active\n", "check = 1"),
    ("scan: resilvered ", "with 1 "),
    ("scan: ", "1,"),
    ("", "scrub started at "),
    ("", "Scrub device a\n"),
    ('{"pools":', "["),
    ('{"pools":', "9"),
    ("", "SnapRAID status report\n"),
]

TEXTS = [text for text, _ in READINGS.values()]


def reading_or_none(text):
    try:
        return read_storage(text)
    except VillageError:
        return None


@pytest.mark.parametrize("name", READINGS)
def test_every_spelling_gives_the_same_reading(name):
    text, expected = READINGS[name]
    readings = {how: read_storage(respell(text)) for how, respell in SPELLINGS.items()}
    assert readings == dict.fromkeys(SPELLINGS, expected)


@pytest.mark.parametrize("name", REFUSED)
def test_other_text_is_refused_and_not_repeated(name):
    with pytest.raises(VillageError, match=r"Unraid.*Linux md.*ZFS.*Btrfs.*SnapRAID") as refusal:
        read_storage(REFUSED[name])
    assert SECRET not in str(refusal.value)


@pytest.mark.parametrize(
    "name",
    [
        "unraid checking",
        "unraid var.ini",
        "unraid paused",
        "md several",
        "zfs 2",
        "zfs paused",
        "json running",
        "btrfs running",
        "btrfs old running",
    ],
)
def test_a_pass_that_is_cut_off_never_reads_as_idle(name):
    text, _ = READINGS[name]
    for length in range(len(text)):
        reading = reading_or_none(text[:length])
        assert reading is None or reading.running or reading.paused, text[:length]


@pytest.mark.parametrize(("start", "filler"), HOSTILE)
def test_a_whole_body_of_hostile_text_is_refused(start, filler):
    text = (start + filler * (BODY_BYTES // len(filler)))[:BODY_BYTES]
    with pytest.raises(VillageError):
        read_storage(text)


@st.composite
def mangled(draw):
    pieces = re.split(r"(\d+|\s)", draw(st.sampled_from(TEXTS)))
    numbers = st.integers(-(10**30), 10**30).map(str)
    oddities = st.sampled_from(["", "0", "NaN", "1e999", "9" * 24, "9" * 5000, "٣", "null", "[]"])
    for _ in range(draw(st.integers(1, 4))):
        place = draw(st.integers(0, len(pieces) - 1))
        pieces[place] = draw(numbers | oddities | st.text(max_size=4) | st.sampled_from(TEXTS))
    return "".join(pieces)


@settings(max_examples=500)
@given(st.text() | mangled())
def test_any_text_is_refused_or_makes_a_valid_report(text):
    if reading := reading_or_none(text):
        report = StorageReport(name="array", **reading._asdict())
        assert not (report.running and report.paused)


def test_only_an_mdstat_that_lists_nothing_has_no_arrays():
    assert not has_arrays(outputs.mdstat())
    assert has_arrays(outputs.mdstat(""))
    assert has_arrays(outputs.unraid())
    # What cannot be read goes on to be refused, and so is shown as unknown.
    assert has_arrays("Personalities : [raid1]\n")


def test_the_readers_need_only_the_standard_library():
    script = (
        "import sys; before = set(sys.modules); import village_server.sources.storage;"
        "print(*{name.split('.')[0] for name in set(sys.modules) - before})"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert set(loaded) - sys.stdlib_module_names == {"village_server"}
