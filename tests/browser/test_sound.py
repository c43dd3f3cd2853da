"""The sound, rendered offline by Chromium and measured. Run with `-s` to see the peaks."""

import base64
import subprocess
from itertools import combinations, count, pairwise

import numpy as np
import pytest

from tests.support.processes import ROOT, program

HERE = (0, 0, 0)
CLOSE = {"eye": (0, 9, 18), "target": HERE}
OVERVIEW = {"eye": (0, 54, 106), "target": (0, 1, 2.6)}
BY_THE_MILL = {"eye": (15, 9, 17), "target": (15, 0, -1)}
FINE_DAY = {"sunAltitude": 40, "drizzle": 0, "millRuns": True}
# For each bed, when it is heard and when it is not.
BEDS = {
    "birds": ({}, {"sunAltitude": -20}),
    "crickets": ({"sunAltitude": -20}, {}),
    "stream": ({}, None),
    "mill": ({}, {"millRuns": False}),
    "drizzle": ({"drizzle": 1}, {}),
}
EFFECTS = ["parachute", "received", "mist", "countdown", "blast", "boule", "float", "cart"]
ids = count()


class Take:
    """One rendering: a row of samples for each ear, and what began to play."""

    def __init__(self, rendered):
        self.ears = np.array([np.frombuffer(base64.b64decode(e), "<f4") for e in rendered["ears"]])
        self.rate = rendered["rate"]
        self.played = rendered.get("played")
        self.peak = float(np.abs(self.ears).max())
        self.levels = np.sqrt((self.ears**2).mean(axis=1))

    def assert_clean(self):
        assert 0.005 < self.peak < 0.9, "silent or clipping"
        assert np.abs(self.ears.mean(axis=1)).max() < 1e-4, "DC"
        assert np.abs(self.ears[:, [0, -1]]).max() < 1e-4, "a click at an end"
        # Nothing is pitched this high, so whatever is there is a click or a hiss.
        length = 2 ** self.ears.shape[1].bit_length()
        spectrum = np.fft.rfft(self.ears, length)
        spectrum[:, np.fft.rfftfreq(length, 1 / self.rate) < 12_000] = 0
        assert np.abs(np.fft.irfft(spectrum)).max() < self.peak / 50, "a click"


def cue(track, kind, start, seconds, **fields):
    """A cue with only the fields that sound reads, and an actor of its own."""
    id = next(ids)
    times = {"start": start, "end": start + seconds}
    return {"id": id, "actor": f"actor{id}", "track": track, "kind": kind, **times, **fields}


def effect(name, start, seconds=3, at=HERE):
    return cue("effect", "effect", start, seconds, name=name, at=at, to=at, beats=[2])


def gesture(activity, start, at=HERE):
    return cue("body", "stay", start, 3, activity=activity, at=at, step=0.4, heading=0, facing=0)


def say(tone, start):
    return cue("speech", "say", start, 3, tone=tone, home="town_hall")


@pytest.fixture(scope="module")
def studio(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("studio")
    build = ["node_modules/vite/bin/vite.js", "build", "--config", "src/sound/vite.config.ts"]
    command = [program("node"), *build, "--outDir", folder]
    subprocess.run(command, cwd=ROOT / "village_web", check=True)
    page = browser.new_page()
    page.add_script_tag(path=folder / "studio.js")
    yield page
    page.close()


def variants(studio, chosen):
    return Take(studio.evaluate("chosen => studio.renderVariants(chosen)", chosen))


def scene(studio, seconds, cues=(), **settings):
    wanted = {"seconds": seconds, "cues": cues, "beds": [], **CLOSE, **FINE_DAY, **settings}
    return Take(studio.evaluate("scene => studio.renderScene(scene)", wanted))


def likeness(a, b):
    length = min(a.ears.shape[1], b.ears.shape[1])
    return np.corrcoef(a.ears[0, :length], b.ears[0, :length])[0, 1]


def test_every_effect_has_several_variants_that_are_clean_and_differ(studio):
    for name, number in studio.evaluate("studio.variantCounts").items():
        takes = [variants(studio, [(name, index)]) for index in range(number)]
        print(name, [round(take.peak, 2) for take in takes])
        assert number >= 3, name
        for take in takes:
            take.assert_clean()
            assert take.peak > 0.04, name
        assert max(likeness(a, b) for a, b in combinations(takes, 2)) < 0.9, name


@pytest.mark.parametrize("bed", BEDS)
def test_a_bed_is_soft_and_clean_and_heard_only_in_its_time(studio, bed):
    heard, unheard = BEDS[bed]
    take = scene(studio, 12, beds=[bed], **BY_THE_MILL, **heard)
    print(bed, round(take.peak, 3))
    take.assert_clean()
    assert take.peak < 0.15
    if unheard is not None:
        assert scene(studio, 3, beds=[bed], **BY_THE_MILL, **unheard).peak == 0


def test_a_crowd_doing_everything_at_once_does_not_clip(studio):
    cues = []
    for _ in range(40):
        cues += [effect(name, 1) for name in EFFECTS]
        cues += [gesture(activity, 0.6) for activity in ("ring", "wave", "cheer")]
        cues += [say("trouble", 1)]
    take = scene(studio, 6, cues, beds=list(BEDS), sunAltitude=-3, drizzle=1)
    print("a crowd", round(take.peak, 2))
    take.assert_clean()
    every_sound = set(studio.evaluate("studio.variantCounts"))
    assert {play["sound"] for play in take.played} == every_sound - {"reveal"}


def test_the_limiter_holds_every_variant_at_once_without_the_guard(studio):
    counts = studio.evaluate("studio.variantCounts")
    take = variants(studio, [(name, index) for name in counts for index in range(counts[name])])
    print("every variant", round(take.peak, 2))
    take.assert_clean()


def test_other_cues_are_silent(studio):
    cues = [say("good", 0.5), gesture("sit", 0.5), effect("antenna", 0.5)]
    assert scene(studio, 2, cues).peak == 0


def test_a_countdown_ticks_each_second_and_no_variant_twice_running(studio):
    played = scene(studio, 12, [effect("countdown", 1, seconds=10)]).played
    assert [play["time"] for play in played] == pytest.approx(range(1, 11), abs=0.06)
    assert all(a["variant"] != b["variant"] for a, b in pairwise(played))


def test_the_guard_trips_on_a_loop_and_lets_the_sound_back_after_a_quiet_time(studio):
    take = scene(studio, 31, [effect("blast", start) for start in [*range(1, 14), 29]])
    assert [round(play["time"]) for play in take.played] == [1, 2, 3, 4, 29]
    assert np.abs(take.ears[:, 8 * take.rate : 29 * take.rate]).max() < 1e-4


def test_a_cue_that_began_before_sound_was_on_is_not_played(studio):
    assert scene(studio, 1, [effect("blast", -0.1), say("trouble", -0.1)]).peak == 0


@pytest.mark.parametrize(("camera", "metres"), [(CLOSE, 5), (OVERVIEW, 22)])
def test_a_sound_on_the_left_is_louder_on_the_left(studio, camera, metres):
    def balance(x, **more):
        left, right = scene(studio, 2, [gesture("cheer", 0.1, (x, 0, 0))], **camera | more).levels
        return left / right

    x, y, z = camera["eye"]
    assert balance(-metres) > 1.5
    assert balance(metres) < 1 / 1.5
    assert balance(-metres, eye=(x, y, -z)) < 1 / 1.5


def test_the_overview_is_softer_than_a_close_up_and_out_of_the_picture_softer_still(studio):
    def peak(at, camera):
        return scene(studio, 2, [effect("received", 0.5, at=at)], **camera).peak

    close, far, aside = peak(HERE, CLOSE), peak(HERE, OVERVIEW), peak((25, 0, 0), CLOSE)
    assert close > far > aside > 0
    assert far > close * 0.4
