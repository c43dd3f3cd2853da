"""`village demo --export`: what is on its tape, what is not, and how it plays."""

import gzip
import json
import subprocess
import time

import pytest
from playwright.sync_api import expect

from tests.support.a11y import assert_accessible
from tests.support.browser import SCREENS, file_server, open_island, touch
from tests.support.export import FIRST_DAY, SIGNS, Tape
from tests.support.processes import environment
from tests.support.server import VILLAGE
from village_server import files
from village_server.cli.demo import export_demo
from village_server.errors import VillageError
from village_server.world.demo import moment_names
from village_server.world.export import Export

CANARY = "zanzibarite"
TEN_MINUTES, A_MINUTES_BYTES = 600, 120_000
MIDNIGHT = 562.5  # Seconds into a tape that starts at nine.


def recorded(name):
    return [json.loads(line) for line in (files.SEASON / name).read_text().splitlines()]


@pytest.fixture(scope="module")
def two_days(tmp_path_factory):
    """Exported by the owner of a village in New Zealand, who has made it their own."""
    home, site = tmp_path_factory.mktemp("home"), tmp_path_factory.mktemp("site")
    data = home / CANARY
    (data / "souls").mkdir(parents=True)
    (data / "souls/nora.toml").write_text(f'goal = "find {CANARY}"\nquirks = ["{CANARY}"]')
    config = f'latitude = -41.5\nlongitude = 174.5\n[aliases]\njellyfin = "{CANARY}"\n'
    (data / "village.toml").write_text(config)
    env = environment(home) | {"VILLAGE_DATA": str(data), "TZ": "Pacific/Auckland"}
    subprocess.run([VILLAGE, "key", "add", CANARY, "--scope", "view"], check=True, env=env)
    command = [VILLAGE, "demo", *FIRST_DAY, "--days", "2", "--export", site / "sub/path"]
    subprocess.run(command, check=True, env=env, cwd=data)
    return site


def assert_keeps_its_promises(tape):
    assert sorted(SIGNS) == sorted(moment_names())
    windows = tape.windows()
    print("longest waits:", {name: round(seconds) for name, seconds in windows.items()})
    assert {name: seconds for name, seconds in windows.items() if seconds > TEN_MINUTES} == {}
    assert {cue["name"] for cue in tape.matching({"mark": "overdue"})} == {"dns-records"}
    reveals = [shot["settles"] for shot in tape.shots if shot["kind"] == "reveal"]
    assert tape.window_for([(time, time) for time in reveals]) <= TEN_MINUTES

    written = {line["text"] for talk in recorded("conversations.jsonl") for line in talk["lines"]}
    said = {cue["remark"] for cue in tape.matching({"tone": ["talk", "reveal"]})}
    assert len(said) > tape.length / 30
    assert said <= written

    minutes = range(tape.index["chunks"])
    sizes = [
        sum((tape.folder / f"{p}{n}.bin").stat().st_size for p in ("", "story-")) for n in minutes
    ]
    print("bytes a minute, with a card open:", sum(sizes) // len(sizes), "at most", max(sizes))
    assert max(sizes) <= A_MINUTES_BYTES

    days = range(len(tape.index["season"]["days"]))
    noons = [tape.story(15 * day + 2) for day in days]
    assert [story["day"] for story in noons] == [day + 1 for day in days]
    for day, noon in enumerate(noons):
        pairs = list(zip(noon["residents"], tape.story(15 * day + 7)["residents"], strict=True))
        assert any(before["mood"] != after["mood"] for before, after in pairs)
        assert sum(before["friendships"] != after["friendships"] for before, after in pairs) >= 6


def test_any_ten_minutes_show_every_set_piece_and_the_season_moves_on(two_days):
    assert_keeps_its_promises(Tape(two_days / "sub/path/tape"))


@pytest.mark.slow
def test_so_it_is_for_the_whole_season(tmp_path):
    began = time.process_time()
    export_demo(tmp_path, seed=1, at=None, moment=None, days=None)
    print(f"processor time: {time.process_time() - began:.0f} s")
    tape = Tape(tmp_path / "tape")
    assert tape.length == 16 * 15 * 60
    assert_keeps_its_promises(tape)
    assert all(arc["is_over"] for arc in tape.story(239)["arcs"])


def test_an_export_holds_nothing_of_the_machine_that_made_it(two_days, demo_folder):
    for path in two_days.rglob("*.*"):
        content = gzip.decompress(path.read_bytes()) if path.suffix == ".bin" else path.read_bytes()
        assert CANARY.encode() not in content, path
    # Up to the first midnight, it is the very tape that a bare machine made at another time.
    for name in (f"{kind}{minute}.bin" for kind in ("", "story-") for minute in range(9)):
        theirs, bare = (site / "sub/path/tape" / name for site in (two_days, demo_folder))
        assert theirs.read_bytes() == bare.read_bytes(), name


def test_an_export_replaces_an_earlier_one_only_once_it_is_whole(tmp_path, monkeypatch):
    def contents():
        return {path: path.is_file() and path.read_bytes() for path in tmp_path.rglob("*")}

    def fill_the_disk(export, folder, on_minute):
        write(export, folder)
        raise OSError(28, "No space left on device")

    (tmp_path / "tape").mkdir()
    for name in ("index.html", "CNAME", "tape/index.json", "tape/999.bin"):
        (tmp_path / name).write_text("earlier")
    before, write = contents(), Export.write
    monkeypatch.setattr("village_server.world.export.MINUTES_A_DAY", 1)
    with monkeypatch.context() as patch, pytest.raises(VillageError, match="No space"):
        patch.setattr(Export, "write", fill_the_disk)
        export_demo(tmp_path, seed=1, at=None, moment="order", days=None)
    assert contents() == before

    export_demo(tmp_path, seed=1, at=None, moment="order", days=None)
    assert [path.name for path, held in contents().items() if held == b"earlier"] == ["CNAME"]
    assert Tape(tmp_path / "tape").matching({"name": "parachute"})


def note_requests(page):
    """Each one's address, and its status once it has one."""
    requests = {}
    page.on("request", lambda request: requests.setdefault(request.url))
    page.on("response", lambda response: requests.update({response.url: response.status}))
    return requests


def assert_only_its_own_files(requests, url):
    files = {address: status for address, status in requests.items() if "blob:" not in address}
    assert [address for address in files if not address.startswith(url)] == []
    assert {address: status for address, status in files.items() if (status or 0) >= 400} == {}


def test_a_visitor_reads_the_day_goes_to_another_and_sees_it_come_round(screen, two_days):
    requests = note_requests(screen)
    with file_server(two_days) as site:
        url = f"{site}/sub/path/"
        screen.goto(f"{url}?t=1798")
        expect(screen.get_by_text("Once more, from the beginning")).to_be_attached()
        expect(screen.get_by_text("This server is made up")).to_be_visible()
        touch(screen.get_by_role("button", name="Day 1 of 2, in scripted lines"))
        card = screen.locator(".card.season")
        expect(card).to_contain_text("no language model was asked")
        expect(card.locator(".moods button")).to_have_count(12)
        before = [card.locator(part).text_content() for part in (".moods", ".drifts")]
        assert_accessible(screen)

        touch(card.get_by_role("button", name="Day 2"))
        expect(card.get_by_role("heading", name="Day 2 of 2")).to_be_visible()
        for part, text in zip((".moods", ".drifts"), before, strict=True):
            expect(card.locator(part)).not_to_have_text(text)
        touch(card.get_by_role("button", name="Kai"))
        (kai,) = (each for each in recorded("days.jsonl")[1]["waking"] if each["who"] == "kai")
        expect(screen.locator(".diary")).to_have_text(kai["outlook"])
        expect(screen.get_by_role("tab")).to_have_text(["Now", "About me"])
    assert_only_its_own_files(requests, url)


def test_the_island_plays_with_its_cards_its_sleepers_and_its_camera(new_page, demo_url):
    page = new_page(**SCREENS["iphone"])
    requests = note_requests(page)
    open_island(page, f"{demo_url}?debug&quality=simple")
    page.evaluate("document.querySelector('.tuning').hidden = true")
    page.evaluate("time => village.seek(time).then(village.draw)", MIDNIGHT + 30)
    asleep = "village.actors().filter(({ activity }) => activity === 'sleep').length"
    sleepers = page.evaluate(asleep)
    page.locator(".zzz").first.dispatch_event("click")
    page.evaluate("village.step(0.1).then(village.draw)")
    (mutter,) = page.evaluate("village.cues().filter((cue) => cue.id < 0 && cue.remark)")
    assert page.evaluate(asleep) == sleepers - 1
    expect(page.locator(".bubble", has_text=mutter["remark"])).to_be_attached()

    page.locator(".bubble", has_text=mutter["remark"]).dispatch_event("click")
    expect(page.locator(".card h2")).to_have_text(mutter["actor"].capitalize())
    touch(page.get_by_role("button", name="Close"))

    page.keyboard.press("c")
    reveal = page.request.get(f"{demo_url}tape/index.json").json()["season"]["bench"][2]
    page.evaluate("time => village.seek(time).then(village.draw)", reveal["ends"] - 8)
    assert page.evaluate("village.shot().kind") == "reveal"
    expect(page.get_by_text(f"On the bench: a scene from day {reveal['day']}")).to_be_visible()
    assert_only_its_own_files(requests, demo_url)
