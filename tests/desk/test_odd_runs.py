"""Runs that are too long, too dear, too many, or lost."""

import pytest

from tests.desk.jobs import DAY, HOUR, MINUTE, every, ping, run
from village_server.signals.kinds import (
    JobRemoved,
    RunProgress,
    RunStarted,
)


def test_a_robot_sent_out_every_two_minutes_is_one_case(bench):
    every(bench, 120, 180, lambda: run(bench, "investigate", tokens=9_000))
    assert bench.open_titles() == ["investigate is being sent out again and again"]
    bench.send(JobRemoved(name="investigate"))
    bench.wait(0)
    assert len(bench.titles()) == 1 and bench.open_titles() == []


def test_a_script_may_keep_a_quick_beat_but_not_fall_into_one(bench):
    every(bench, 120, 30, lambda: ping(bench, "heartbeat"))
    bench.send(JobRemoved(name="heartbeat"))
    every(bench, 6 * HOUR, 5, lambda: ping(bench))
    every(bench, 120, 30, lambda: ping(bench))
    assert bench.titles() == ["backup is being sent out again and again"]
    bench.wait(HOUR)
    assert bench.open_titles() == []


def test_an_agent_sent_at_one_case_every_two_minutes_is_one_more_case(bench):
    def dispatch():
        for state, role in [("investigating", "investigator"), ("triage", None)]:
            bench.desk.transition(1, bench.cases()[0].version, state, who="agent", role=role)
            bench.wait(30)

    bench.report(title="Errors")
    every(bench, 120, 60, dispatch)
    assert bench.titles() == ["Errors", "An agent is being sent at one case again and again"]


def test_a_150_000_token_run_of_a_20_000_token_job_is_one_case(bench):
    for tokens in (19_000, 23_000, 20_000, 31_000, *[150_000] * 25):
        run(bench, tokens=tokens)
        bench.wait(HOUR)
    assert bench.open_titles() == ["brief used far more tokens than usual"]
    assert bench.cases()[0].facts["tokens"] == 150_000 and bench.timeline() == ["Opened"]
    run(bench, tokens=21_000)
    assert len(bench.titles()) == 1 and bench.open_titles() == []


def test_a_burn_is_told_while_it_is_still_going(bench):
    every(bench, HOUR, 3, lambda: run(bench, tokens=20_000))
    bench.send(RunStarted(name="brief"), RunProgress(name="brief", tokens=150_000))
    bench.wait(0)
    assert len(bench.titles()) == 1


def test_a_run_that_hangs_is_slow_and_then_lost_in_one_case(bench):
    every(bench, HOUR, 4, lambda: run(bench, seconds=60))
    bench.send(RunStarted(name="brief"))
    bench.wait(10 * MINUTE)
    assert bench.titles() == []
    bench.wait(2 * MINUTE)
    assert bench.titles() == ["brief is taking far longer than usual"]
    bench.wait(2 * HOUR)
    assert bench.titles() == ["Lost track of brief"]
    run(bench, seconds=70)
    assert bench.open_titles() == []


def test_a_loop_that_was_closed_as_done_and_goes_on_is_told_again(bench):
    every(bench, 170, 12, lambda: run(bench, tokens=9_000))
    bench.act(1, "done")
    every(bench, 170, 550, lambda: run(bench, tokens=9_000))
    assert bench.cases()[0].needs_you


@pytest.mark.parametrize("runs_again", [True, False])
def test_a_run_cut_off_by_a_power_cut_hides_no_later_one_that_is_missed(bench, runs_again):
    every(bench, DAY, 9, lambda: run(bench))
    bench.send(RunStarted(name="brief"))
    bench.restart(away=600, is_killed=True)
    bench.wait(DAY - 600)
    if runs_again:
        run(bench)
    bench.wait(12 * HOUR)
    assert bench.titles() == ([] if runs_again else ["Lost track of brief"])


@pytest.mark.parametrize("is_scheduled", [True, False])
def test_a_lost_job_closed_as_done_is_told_again_only_if_a_run_is_owed(bench, is_scheduled):
    bench.restart(schedules={"brief": "@hourly"} if is_scheduled else {})
    bench.wait(1)
    bench.send(RunStarted(name="brief"))
    bench.wait(2 * HOUR)
    bench.act(1, "done")
    bench.wait(2 * DAY)
    assert bench.open_titles() == ["Lost track of brief"] * is_scheduled


def test_a_job_that_dies_in_every_run_is_one_case_until_a_run_ends(bench):
    every(bench, 600, 60, lambda: bench.send(RunStarted(name="brief")))
    assert bench.titles() == ["brief keeps starting and never ends"]
    assert bench.timeline() == ["Opened"]
    run(bench)
    assert bench.open_titles() == []
