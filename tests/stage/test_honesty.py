"""Under any signals, nobody works without real work, and no real work goes unshown."""

from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from tests.support.audience import WORK, Audience
from tests.support.busy import CASE_STEPS, RESIDENT_JOBS, ROBOT_JOBS, ROLES, crew
from village_server.signals.kinds import (
    CaseMoved,
    JobRemoved,
    MilestoneReached,
    RunEnded,
    RunProgress,
    RunStarted,
    StorageReport,
)
from village_server.stage.parts.duties import shown_until

LEAD = 1.0  # A body needs its lead and the rest of a tick to start or stop.
names = st.sampled_from(RESIDENT_JOBS + ROBOT_JOBS)
signals = st.one_of(
    st.builds(RunStarted, name=names, valid_for=st.sampled_from([20.1, 900.1])),
    st.builds(RunProgress, name=names, subagents=st.integers(0, 3)),
    st.builds(RunEnded, name=names, ok=st.booleans()),
    st.builds(JobRemoved, name=names),
    st.builds(MilestoneReached, what=st.sampled_from(["order", "tests", "merge", "release"])),
    st.builds(StorageReport, name=st.just("array"), running=st.booleans(), valid_for=st.just(30.1)),
    st.builds(
        lambda number, step: CaseMoved(number=number, lane="home", state=step[0], role=step[1]),
        st.integers(1, 6),
        st.sampled_from([*CASE_STEPS, ("closed", None)]),
    ),
    st.builds(
        lambda session, event, role: crew(session, event, 0, role=role),
        st.integers(1, 8),
        st.sampled_from(["prompted", "asked", "stopped", "closed"]),
        st.sampled_from(ROLES),
    ),
)
bursts = st.lists(signals, max_size=4) | st.just([RunStarted(name=name) for name in ROBOT_JOBS])
scripts = st.lists(st.tuples(bursts, st.sampled_from([1, 5, 25, 100])), min_size=8, max_size=20)


def is_real(badge, state):
    item = next((item for item in getattr(state, badge.table) if item.id == badge.item), None)
    if badge.table == "storage":
        return item.running
    return item.state in ("running", "working", "investigating", "executing", "verifying")


def check_everything_is_shown(audience, state):
    badges, wall = audience.badges(), audience.clock.now().wall
    counted = sum(cue.more for cue in audience.on("prop").values() if cue.kind == "tally")
    # A robot's badge comes at once, and its body with the next tick or two.
    worn = [badge for badge in badges.values() if badge.name and badge.table != "milestones"]
    shown = sum(1 + badge.more for badge in worn if badge.table != "storage")
    work = sum(wall < shown_until(job) for job in state.jobs)
    work += sum(agent.state != "idle" for agent in state.crew) + len(state.cases)
    assert shown + counted >= work


@settings(max_examples=25, phases=[Phase.generate])  # Shrinking a script takes minutes.
@given(scripts)
def test_work_on_stage_is_real_and_real_work_is_on_stage_or_counted(script):
    audience, last_had_work, unseen_since = Audience(), {}, {}
    for burst, ticks in script:
        audience.send(*burst)
        for _ in range(ticks):
            now, state, bodies = audience.clock.stage, audience.village.state(), audience.on("body")
            check_everything_is_shown(audience, state)
            is_counting = any(cue.kind == "tally" for cue in audience.on("prop").values())
            for actor, badge in audience.badges().items():
                if badge.mark == "working":
                    assert is_real(badge, state)
                if badge.mark == "working" or badge.table == "milestones":
                    last_had_work[actor] = now
                if actor in bodies or not badge.name or is_counting:
                    unseen_since.pop(actor, None)
                else:
                    assert now - unseen_since.setdefault(actor, now) < LEAD
            unseen_since = {a: t for a, t in unseen_since.items() if a in audience.badges()}
            for actor, body in bodies.items():
                if body.activity in WORK and not getattr(body, "is_ride", False):
                    assert now - last_had_work[actor] < LEAD, (actor, body.activity)
            audience.wait(0.41)  # Never on an expiry itself, which the stage hears of 1 ms later.


@given(names)
@settings(max_examples=12)
def test_work_is_announced_in_the_very_message_that_brings_it(name):
    audience = Audience(*(RunStarted(name=f"chore {number}") for number in range(9)))
    for started in (name, "one more", "one too many"):
        audience.send(RunStarted(name=started))
        assert f"{started} has started." in [said.fact for said in audience.on("speech").values()]
