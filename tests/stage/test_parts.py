"""Each set piece, as an audience sees it."""

import math
from typing import get_args

import pytest

from tests.support.audience import Audience
from tests.support.busy import busy_script, crew
from tests.support.motion import Replay
from tests.support.world import NOON
from tools.strips import STRIPS
from village_server.clock import ScriptedClock
from village_server.signals.kinds import (
    CaseMoved,
    JobPlanned,
    Load,
    MilestoneReached,
    RunEnded,
    RunProgress,
    RunStarted,
    StorageReport,
)
from village_server.stage.cues import EffectName, Look
from village_server.stage.layout import island_layout
from village_server.stage.parts.residents import RESIDENTS
from village_server.world.demo import moment_names, recorded_demo
from village_server.world.recording import Recording
from village_server.world.village import Village

NIGHT = NOON + 13.5 * 3600
FORGE = Load(name="forge", percent=10.0, valid_for=9_999)


def case(state, role=None, **fields):
    return CaseMoved(number=7, lane="security", state=state, role=role, **fields)


def parity(percent, **fields):
    return StorageReport(name="array", running=True, percent=float(percent), **fields)


def test_an_order_is_caught_as_it_lands_and_then_stamped():
    audience = Audience(FORGE)
    audience.send(MilestoneReached(what="order", title="A shed"))
    assert audience.on("speech")["foreman"].fact == "New order: A shed"
    assert audience.follow("foreman", 20)[1:] == [
        *(("wave", "parachute"), ("catch", "parachute"), ("stamp",), ("stamp", "received")),
        *(("thumbs_up", "received"), ("thumbs_up",), ("idle",)),
    ]


def test_a_merge_is_pushed_from_the_yard_to_the_town_hall():
    audience = Audience(FORGE)
    audience.send(MilestoneReached(what="merge"))
    assert audience.follow("porter", 15)[-1] == ("push", "cart")
    assert audience.on("body")["porter"].place == "town_hall"
    assert audience.follow("porter", 30)[-1] == (None,)


def test_a_release_is_cried_and_cheered_by_those_off_duty():
    audience = Audience(RunStarted(name="mail"))
    audience.send(MilestoneReached(what="release", title="v2"))
    facts = set()
    while "mist" not in audience.effects():
        audience.wait(0.4)
        facts |= {said.fact for said in audience.on("speech").values()}
    audience.wait(2)
    doing = {actor: body.activity for actor, body in audience.on("body").items()}
    assert facts >= {"Released: v2", "Hear ye! v2 is released."}
    assert (doing["less"], doing["nora"]) == ("ring", "sort")
    assert list(doing.values()).count("cheer") > 3


def test_a_case_robot_works_in_its_lane_posts_its_plan_and_waits():
    audience = Audience()
    audience.send(case("investigating", "investigator", personal=True))
    assert audience.on("speech")["investigator:7"].fact.startswith("A personal case is")
    audience.wait(60)
    body = audience.on("body")["investigator:7"]
    assert (body.activity, body.place) == ("scan", "gatehouse")
    audience.send(case("decision", "investigator"))
    assert audience.on("speech")["less"].fact == "Case 7 needs you."
    assert any(doing[0] == "ring" for doing in audience.follow("less", 70))
    badge = audience.badges()["investigator:7"]
    assert (badge.name, badge.mark) == ("#7 investigator", "waiting")
    assert "plan" in audience.effects()
    audience.send(case("closed"))
    assert audience.follow("investigator:7", 25)[-2:] == [(None, "blast"), (None,)]


def test_an_overdue_jobs_animal_oversleeps_under_an_alarm_clock_until_it_runs():
    audience = Audience(JobPlanned(name="mail", next_run=NOON - 290))
    assert "nora" not in audience.badges()
    assert audience.follow("nora", 80)[-1] == ("sleep", "alarm")
    assert (audience.badges()["nora"].name, audience.badges()["nora"].mark) == ("mail", "overdue")
    audience.send(RunStarted(name="mail"))
    assert audience.follow("nora", 30)[-1] == ("sort",)


def test_a_case_that_no_agent_has_taken_has_no_robot():
    assert len(Audience(case("decision"), case("triage", "investigator")).on("body")) == len(
        RESIDENTS
    )


def test_a_robot_whose_job_starts_again_calls_off_its_countdown():
    audience = Audience(RunStarted(name="odd"))
    audience.send(RunEnded(name="odd", ok=True, duration=500))
    audience.wait(26)
    assert "countdown" in audience.effects()
    audience.send(RunStarted(name="odd"))
    assert audience.follow("worker:odd", 20)[-1] == ("type",)


def test_each_live_sub_agent_is_a_chick_beside_its_parent():
    audience = Audience(RunStarted(name="mail"))

    def chicks():
        return [body for body in audience.on("body").values() if body.look == "chick"]

    for count in (3, 1, 0):
        audience.send(RunProgress(name="mail", subagents=count))
        audience.wait(6)
        assert len(chicks()) == count
        assert all(math.dist(c.at, audience.on("body")["nora"].at) < 6 for c in chicks())


def test_hermes_flaps_on_the_loft_during_a_chat_and_flies_down_afterwards():
    audience = Audience(RunStarted(name="chat"))
    audience.wait(10)
    owl = audience.on("body")["hermes"]
    assert (owl.activity, owl.at) == ("flap", island_layout().perches[0].at)
    audience.send(RunEnded(name="chat", ok=True))
    audience.wait(6)
    assert audience.on("body")["hermes"].at[1] < 2


def test_two_jobs_for_one_animal_show_the_newest_and_count_the_other():
    audience = Audience(RunStarted(name="mail a"))
    audience.wait(1)
    audience.send(RunStarted(name="mail b"))
    audience.wait(1)
    audience.send(RunEnded(name="mail b", ok=False))
    badge = audience.badges()["nora"]
    assert (badge.name, badge.mark, badge.more) == ("mail a", "working", 1)
    assert audience.follow("nora", 5) == [("sort",)]


def test_a_job_gets_its_animal_out_of_bed_and_it_goes_back_afterwards():
    audience = Audience(start=NIGHT)
    audience.send(RunStarted(name="mail"))
    assert audience.follow("nora", 10) == [("sleep",), ("walk",), ("sort",)]
    audience.send(RunEnded(name="mail", ok=True))
    assert audience.follow("nora", 130)[-1] == ("sleep",)


def test_a_job_that_ends_on_the_way_is_never_worked_at():
    audience = Audience()
    audience.send(RunStarted(name="security"))
    audience.wait(2)
    audience.send(RunEnded(name="security", ok=True))
    assert audience.follow("frank", 90) == [("walk",), ("idle",)]


def test_a_woken_sleeper_plays_for_a_while_and_goes_back_to_bed():
    audience = Audience(start=NIGHT)
    audience.village.wake("kai")
    audience.wait(2)
    assert (audience.activity("kai"), "kai" in audience.on("speech")) == ("walk", True)
    assert audience.follow("kai", 260)[-1] == ("sleep",)


@pytest.mark.parametrize(("start", "keeps_up"), [(NOON, True), (NIGHT, False)])
def test_chesterfield_keeps_beside_the_cart_by_day_and_dozes_by_night(start, keeps_up):
    audience = Audience(parity(2), start=start)
    began, *_, end = island_layout().railway
    audience.send(parity(99))
    assert audience.on("speech")["less"].fact == "90% of array is checked."
    audience.wait(60)
    body = audience.on("body")["chesterfield"]
    assert math.dist(body.at[::2], end if keeps_up else began) < 3.5
    assert body.activity == ("tick" if keeps_up else "sleep")


def test_a_gnome_wears_its_roles_hat_waits_with_a_question_and_holds_on_under_load():
    audience = Audience(FORGE)
    audience.send(crew(1, "prompted", 0, role="test"))
    audience.wait(15)
    assert (audience.on("body")["gnome:1"].look, audience.activity("gnome:1")) == (
        "gnome_plum",
        "tick",
    )
    audience.send(MilestoneReached(what="tests"))
    assert audience.follow("gnome:1", 8) == [("tick",), ("jump_wave",), ("tick",)]
    audience.send(crew(1, "asked", 0, role="code"))
    audience.wait(2)
    assert (audience.badges()["gnome:1"].mark, audience.activity("gnome:1")) == ("waiting", "idle")
    assert audience.on("body")["gnome:1"].look == "gnome_rust"
    audience.send(Load(name="forge", percent=71.0))
    audience.wait(2)
    assert (audience.activity("gnome:1"), audience.on("prop")["load"].shakes) == ("hold_hat", True)
    audience.wait(100)
    assert ("load" in audience.on("prop"), audience.activity("foreman")) == (False, "idle")


def test_no_gnome_stays_at_work_once_its_agent_falls_silent():
    audience = Audience(crew(1, "prompted", 0))
    assert audience.follow("gnome:1", 182) == [("hammer",), ("idle",)]


def test_a_viewer_who_joins_at_any_moment_is_told_what_the_others_see():
    clock = ScriptedClock(NOON)
    recording = Recording(Village(clock, seed=2), clock, busy_script(2, NOON))
    stayed = Replay(recording.village.snapshot())
    for moment in range(7, 400, 7):
        stayed.take(recording.play_until(moment))
        joined = Replay(recording.village.snapshot())
        for track in ("body", "speech", "face", "prop", "effect"):
            seen = [{c.id: c for c in r.all_playing(track, moment)} for r in (stayed, joined)]
            assert seen[0] == seen[1]


def test_a_viewer_who_returns_after_hours_sees_no_backlog():
    audience = Audience()
    audience.village.close_show()
    audience.village.record([MilestoneReached(what=w) for w in ("order", "merge", "release")])
    audience.village.record([RunStarted(name="odd"), RunEnded(name="odd", ok=False)])
    audience.clock.stage += 3 * 3600
    returned = Recording(audience.village, audience.clock, iter(()))
    messages = [audience.village.snapshot(), *returned.play_until(audience.clock.stage + 60)]
    cues = [cue for message in messages for cue in getattr(message, "cues", [])]
    assert not [cue for cue in cues if cue.kind == "badge" or getattr(cue, "fact", "")]
    assert {cue.name for cue in cues if cue.kind == "effect"} <= {"float", "boule", "snack"}


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_every_moment_comes_round_in_the_demo(seed):
    chunks = recorded_demo(seed, ScriptedClock(NOON - 7200)).chunks(18)
    cues = [cue for chunk in chunks for message in chunk for cue in getattr(message, "cues", [])]
    assert {cue.name for cue in cues if cue.kind == "effect"} == set(get_args(EffectName))
    assert {cue.look for cue in cues if cue.track == "body"} == set(get_args(Look))
    done = {cue.activity for cue in cues if cue.track == "body"}
    assert done >= {"snowboard", "cry", "yoga", "eat", "hold_hat", "flap", "ring", "thumbs_up"}


def test_every_moment_has_a_film_strip():
    assert sorted(moment_names()) == sorted(STRIPS), "mend STRIPS in tools/strips.py"
