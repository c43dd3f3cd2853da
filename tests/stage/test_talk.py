"""Conversations as the stage performs them."""

import math
from itertools import combinations, pairwise

from tests.support.story import Tale
from tests.support.world import NOON
from village_server.clock import ScriptedClock
from village_server.signals.kinds import RunStarted
from village_server.story.terms import CHICKS
from village_server.world.recording import Recording
from village_server.world.village import Village

JOBS = {"nora": "mail", "snuggles": "watchdog", "zelda": "media", "hazel": "index", "linda": "dns"}


class Viewing:
    def __init__(self, days=0):
        self.tale = Tale(clock=ScriptedClock(NOON - 4 * 3600))
        self.tale.tell(days)
        self.clock, self.held = self.tale.clock, self.tale.state.calendar.talks
        self.village = Village(self.clock, 1, teller=self.tale.teller)
        self.recording = Recording(self.village, self.clock, iter(()))

    def lines(self, seconds):
        """Each line as it begins, with the bodies as they then are."""
        for _ in range(seconds * 2):
            messages = self.recording.play_until(self.clock.stage + 0.5)
            for cue in (cue for message in messages for cue in getattr(message, "cues", [])):
                if cue.kind == "say" and cue.tone in ("talk", "reveal"):
                    bodies = [each for each in self.village.snapshot().cues if each.track == "body"]
                    yield cue, {body.actor: body for body in reversed(bodies)}

    def committed(self):
        talk = (each for each in self.tale.state.lately.values() if each.number > self.held)
        return sorted(talk, key=lambda each: each.number)


def test_speakers_meet_and_say_what_was_committed_one_line_at_a_time():
    viewing = Viewing(days=9)
    seen = list(viewing.lines(1_000))
    said = [(each, line) for each in viewing.committed() for line in each.lines][: len(seen)]
    assert [(cue.actor, cue.remark) for cue, _ in seen] == [(x.speaker, x.text) for _, x in said]
    assert all(one.end <= other.start for (one, _), (other, _) in pairwise(seen))
    assert {each.place == "bench" for each, _ in said} == {True, False}
    for (_, bodies), (conversation, _) in zip(seen, said, strict=True):
        huddle = [bodies[who] for who in {x.speaker for x in conversation.lines} - {CHICKS}]
        assert {body.kind for body in huddle} == {"stay"}
        assert all(math.dist(a.at, b.at) < 4 for a, b in combinations(huddle, 2))
        assert all(body.seat for body in huddle) == (
            conversation.place == "bench" and len(huddle) == 2
        )
    reveals = [each for each in viewing.committed() if each.step == "reveal"]
    assert [cue.tone for cue, _ in seen].count("reveal") == len(reveals) > 0


def test_work_breaks_up_a_conversation_and_nobody_at_work_is_drawn_into_one():
    viewing = Viewing()
    next(viewing.lines(120))
    (first,) = viewing.committed()
    viewing.village.record([RunStarted(name=job) for job in JOBS.values()])
    later = [cue for cue, _ in viewing.lines(400)]
    assert JOBS.keys() & {line.speaker for line in first.lines}
    assert not {cue.remark for cue in later} & {line.text for line in first.lines}
    assert later and not {cue.actor for cue in later} & JOBS.keys()


def test_a_conversation_that_the_last_viewer_does_not_stay_for_has_not_happened():
    viewing = Viewing()
    assert list(viewing.lines(5)) == []
    viewing.village.close_show()
    assert viewing.committed() == []


def test_a_whisper_is_passed_on_first_of_all_while_its_whisperer_watches():
    viewing = Viewing()
    list(viewing.lines(2))
    viewing.tale.story.whisper("kai", "Frank has a pet moth", viewing.clock.now())
    viewing.village.stir_story()
    assert any("Frank has a pet moth" in cue.remark for cue, _ in viewing.lines(60))
