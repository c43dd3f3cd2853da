"""The director at work in a village."""

import math
from itertools import groupby

import pytest

from tests.support.audience import Audience
from tests.support.motion import Replay
from tests.support.processes import eventually
from tests.support.server import bearer
from tests.support.world import NOON
from village_server.clock import ScriptedClock
from village_server.signals.kinds import MilestoneReached, RunEnded, RunStarted
from village_server.story.content.library import the_library
from village_server.world.demo import recorded_demo
from village_server.world.recording import Recording
from village_server.world.telling.storyteller import Storyteller
from village_server.world.village import Village

MORNING = NOON - 7200


def shots_in(messages):
    return [shot for message in messages for shot in getattr(message, "shots", [])]


def cues_in(messages):
    return [cue for message in messages for cue in getattr(message, "cues", [])]


def filmed(moment, seconds):
    return recorded_demo(1, ScriptedClock(MORNING), moment, is_filmed=True).play_until(seconds)


def test_the_director_works_from_the_first_stalker_until_the_last_has_gone():
    audience = Audience()
    village, play = audience.village, audience.recording.play_until
    assert shots_in(play(20)) == []
    village.count_stalkers(1)
    village.count_stalkers(1)
    assert shots_in(play(20.1))[0].kind == "opening"
    village.count_stalkers(-1)
    latest = shots_in(play(50))[-1]
    assert village.snapshot().shots[-1] == latest
    village.count_stalkers(-1)
    assert village.snapshot().shots == shots_in(play(80)) == []
    wakes = []
    for end in range(81, 100):
        play(end)
        wakes.append(village.seconds_to_wake())
    assert max(wakes) > 1


def test_a_viewer_has_a_director_for_as_long_as_its_booking_is_held_open(server):
    assert server.http.get("/api/camera").status_code == 401
    with server.stream() as messages:
        assert next(messages)["shots"] == []
        with server.http.stream("GET", "/api/camera", headers=bearer(server.key)):
            opening = next(message["shots"] for message in messages if message.get("shots"))
            assert opening[0]["kind"] == "opening"

        def has_stopped():
            with server.stream() as afresh:
                return next(afresh)["shots"] == []

        eventually(has_stopped)


def test_a_failure_does_not_wait_for_the_directors_next_beat():
    audience = Audience(RunStarted(name="mail-digest"))
    audience.village.count_stalkers(1)
    audience.wait(12.1)
    audience.village.record([RunEnded(name="mail-digest", ok=False)])
    shots = shots_in(audience.recording.play_until(12.14))
    assert [(shot.kind, shot.subject) for shot in shots] == [("trouble", "nora")]


def test_a_film_that_starts_after_a_failure_goes_to_it_first():
    audience = Audience(RunStarted(name="mail-digest"), RunEnded(name="mail-digest", ok=False))
    audience.wait(30)
    audience.village.count_stalkers(1)
    first = next(s for s in shots_in(audience.recording.play_until(45)) if s.kind != "opening")
    assert (first.kind, first.subject) == ("unmended", "nora")


def test_a_release_is_the_cry_then_the_mist_from_above_then_a_cut_to_the_bell():
    messages = filmed("release", 50)
    (mist,) = (cue for cue in cues_in(messages) if getattr(cue, "name", "") == "mist")
    firsts = {shot.id: shot for shot in reversed(shots_in(messages)) if shot.kind == "release"}
    bell, rise, cry, *_ = firsts.values()
    assert [shot.subject for shot in (cry, rise, bell)] == ["less", None, "less"]
    assert cry.settles < mist.start - 3
    assert rise.keys[0][0] == pytest.approx(mist.start, abs=1)
    assert (rise.move, bell.move) == ("crane", "cut")
    assert rise.keys[-1][2] > 8


def test_a_crowd_gathers_round_the_bell_for_a_camera_and_then_goes_home():
    def round_the_crier(stalkers):
        audience = Audience()
        audience.village.count_stalkers(stalkers)
        audience.send(MilestoneReached(what="release"))
        while audience.activity("less") != "cheer":
            audience.wait(0.5)
        bodies = audience.on("body")
        cheering = [body for body in bodies.values() if body.activity == "cheer"]
        near = [body.actor for body in cheering if math.dist(body.at, bodies["less"].at) < 3.5]
        audience.wait(8)
        assert {"cheer", "listen"}.isdisjoint(map(audience.activity, near))
        return len(near) - 1

    assert round_the_crier(1) >= 4 > round_the_crier(0)


def test_friends_on_their_way_to_a_bench_leave_their_story_until_after_a_release():
    recording = recorded_demo(1, ScriptedClock(MORNING), "bench")
    replay = Replay(recording.village.snapshot())
    replay.take(recording.play_until(8))
    recording.village.record([MilestoneReached(what="release")])
    messages = recording.play_until(120)
    bell = [shot for shot in shots_in(messages) if shot.kind == "release"][-1]
    line = next(cue for cue in cues_in(messages) if getattr(cue, "tone", "") == "talk")
    replay.take(message for message in messages if message.now.stage < line.start)
    seated = [body for body in replay.playing("body", line.start).values() if body.kind == "stay"]
    speaker = next(body for body in seated if body.actor == line.actor)
    pair = [body for body in seated if math.dist(body.at, speaker.at) < 1.2]
    assert bell.settles < line.start < max(body.start for body in pair) + 2.5


def test_an_order_is_followed_down_and_ends_on_the_catch_without_a_break():
    shots = [shot for shot in shots_in(filmed("order", 25)) if shot.kind == "order"]
    assert len({shot.id for shot in shots}) == 1
    assert [subject for subject, _ in groupby(s.subject for s in shots)] == ["parachute", "foreman"]
    assert max(key[2] for key in shots[0].keys) > 14
    assert shots[-1].keys[-1][2] < 2.5


def test_a_bench_story_waits_for_the_camera_and_has_a_two_shot_and_then_singles():
    messages = filmed("bench", 110)
    shots = [shot for shot in shots_in(messages) if shot.kind == "bench"]
    lines = [cue for cue in cues_in(messages) if getattr(cue, "tone", "") == "talk"][:4]
    assert shots[0].settles <= lines[0].start < shots[0].settles + 3
    for line in lines[1:]:
        on_screen = [shot for shot in shots if shot.keys[0][0] < line.start + 1.5][-1]
        assert on_screen.subject == line.actor
        width, two_shot = (shot.keys[-1][6] * shot.keys[-1][7] for shot in (on_screen, shots[0]))
        assert width < two_shot * 0.7


def beats_in_order(teller, clock):
    """Each arc's played beats, having checked that they are its first, in the written order."""
    with teller.story(clock.now()) as story:
        played = sorted(story.state.beats.values(), key=lambda beat: beat.number)
    for name, arc in the_library().arcs.items():
        ids = [beat.id for beat in played if beat.arc == name and not beat.is_ending]
        assert ids == [f"{name}/{beat.id}" for beat in arc.beats[: len(ids)]]
    return played


def test_on_a_live_village_the_camera_brings_bench_steps_forward_and_nothing_else():
    def early_beats(stalkers):
        clock = ScriptedClock(NOON + 8 * 3600)
        teller = Storyteller(1, clock.now())
        for _ in range(6):
            teller.so_far(clock.now())
            clock.start += 86_400
        village = Village(clock, 1, teller=teller)
        village.count_stalkers(stalkers)
        Recording(village, clock, iter(())).play_until(240)
        days = {f"{n}/{b.id}": b.day for n, arc in the_library().arcs.items() for b in arc.beats}
        return [beat for beat in beats_in_order(teller, clock) if beat.day < days[beat.id]]

    assert early_beats(0) == []
    early = early_beats(1)
    assert early
    assert all(beat.step for beat in early)


def test_the_demo_hastens_through_a_season_in_order_and_starts_another():
    clock = ScriptedClock(NOON + 5 * 3600)  # Everyone is up.
    teller, steps = Storyteller(1, clock.now()), []
    for _ in range(25):
        with teller.story(clock.now()) as story:
            told = story.commit(story.hasten_to_bench(clock.now(), busy=()))
        steps.append((told.season, told.step))
        beats_in_order(teller, clock)
    assert steps == [(1, "recap"), (1, "tension"), (1, "reveal")] * 8 + [(2, "recap")]
