"""Which real work the story hears of."""

import pytest

from tests.support.world import Bench, container
from village_server.signals.kinds import (
    MilestoneReached,
    RunEnded,
    RunStarted,
    SourceHealth,
    StorageReport,
)
from village_server.world.telling.storyteller import Storyteller


def run(name, seconds, ok=True):
    return [RunStarted(name=name), RunEnded(name=name, ok=ok, duration=seconds)]


def check(**end):
    return [StorageReport(name="a", running=True), StorageReport(name="a", running=False, **end)]


def health(*faults):
    return [SourceHealth(source="docker", name="nas", fault=fault) for fault in faults]


def states(*names):
    return [*health(None), *(container("jellyfin", name) for name in names)]


@pytest.mark.parametrize(
    ("hour", "signals", "heard"),
    [
        (12, run("mail", 700), ["heavy_mail"]),
        (12, run("mail", 200) * 3, ["heavy_mail"]),
        (12, run("mail", 200) * 2, []),
        (12, run("mail", 700, ok=False), []),
        (12, run("security", 700), []),
        (26, run("security", 700), ["hard_night"]),
        (12, check(errors=0), ["long_walk"]),
        (12, check(errors=3), []),
        (12, check(paused=True), []),
        (12, states("up", "crashed", "starting", "up"), ["mended"]),
        (12, states("up", "crashed"), []),
        (12, states("starting", "up"), []),
        (12, health(None, "timeout", None), ["fog"]),
        (12, health("connecting", None), []),
        (12, [MilestoneReached(what="release")], ["release"]),
        (12, [MilestoneReached(what="merge")], []),
    ],
)
def test_a_phrase_is_heard_only_once_it_is_true(monkeypatch, hour, signals, heard):
    bench, phrases = Bench(), []
    bench.wait((hour - 12) * 3600)
    bench.village.teller = Storyteller(1, bench.clock.now())
    monkeypatch.setattr(bench.village.teller, "hear", lambda phrase, now: phrases.append(phrase))
    for signal in signals:
        bench.send(signal)
        bench.wait(1)
    assert phrases == heard
