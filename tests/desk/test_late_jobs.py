"""Jobs that do not run, in simulated time and with nobody watching."""

import random
from datetime import datetime

import pytest

from tests.desk.jobs import DAY, FIVE_JOBS, HOUR, MINUTE, every, ping
from tests.support.desk import ZONE
from village_server.signals.kinds import (
    JobPlanned,
    JobReading,
    RunEnded,
    RunStarted,
)
from village_server.stage.parts.duties import duty_among


def test_a_job_that_never_ran_when_its_source_said_is_one_case(bench, hermes):
    hermes.read({"next_run": HOUR})
    bench.wait(HOUR + 299)
    assert bench.titles() == []
    bench.wait(3 * DAY)
    assert bench.titles() == ["morning-brief is overdue"]
    hermes.read({"last_run": -5, "last_status": "ok"})
    assert bench.open_titles() == []


def test_a_job_that_never_ran_on_its_cron_line_is_one_case(bench):
    bench.restart(schedules={"backup": "30 3 * * *"})
    due = datetime(2027, 1, 16, 3, 30, tzinfo=ZONE).timestamp()
    assert (bench.job().state, bench.job().next_run) == ("idle", due)
    bench.wait(due + HOUR - 1 - bench.desk.now())
    assert bench.titles() == []
    bench.wait(7 * DAY)
    bench.restart(away=HOUR)
    bench.wait(DAY)
    assert (bench.job().state, bench.titles()) == ("overdue", ["backup is overdue"])
    assert bench.timeline() == ["Opened"]
    ping(bench)
    bench.wait(0)
    assert (bench.job().state, bench.open_titles()) == ("idle", [])


def test_a_run_that_ends_in_the_hour_that_comes_twice_is_not_asked_for_again(bench):
    bench.clock.start = datetime(2027, 10, 31, 2, 10, fold=1, tzinfo=ZONE).timestamp()
    bench.restart(schedules={"backup": "30 2 * * *"})
    ping(bench)
    bench.wait(DAY)
    assert bench.titles() == []


def test_a_night_that_the_village_missed_does_not_make_an_office_job_hourly(bench):
    bench.wait(3 * DAY - 4 * HOUR)  # Monday at nine.
    every(bench, HOUR, 8, lambda: ping(bench))
    bench.restart(away=16 * HOUR)
    every(bench, HOUR, 8, lambda: ping(bench))
    bench.wait(16 * HOUR)
    assert bench.titles() == []


def test_a_cron_line_that_is_taken_out_takes_its_unheard_job_and_case_along(bench):
    bench.restart(schedules={"backup": "@hourly"})
    bench.wait(DAY)
    bench.restart(schedules={})
    assert (bench.job(), bench.titles(), bench.open_titles()) == (None, ["backup is overdue"], [])


@pytest.mark.parametrize(("gap", "count", "noticed"), [(600, 200, 900), (DAY, 9, 30 * HOUR)])
def test_a_rhythm_is_learned_from_pings(bench, gap, count, noticed):
    every(bench, gap, count, lambda: ping(bench))
    bench.restart()
    ping(bench)
    bench.wait(noticed - 5)
    assert (bench.titles(), bench.job().next_run) == ([], None)
    bench.wait(10)
    assert (bench.titles(), bench.job().state) == (["backup is overdue"], "overdue")


@pytest.mark.parametrize(
    ("action", "job", "case"), [("wont_do", "idle", "closed"), ("done", "overdue", "review")]
)
def test_a_job_may_be_retired_but_one_that_was_not_mended_is_told_again(bench, action, job, case):
    every(bench, HOUR, 30, lambda: ping(bench))
    bench.wait(HOUR)
    bench.act(1, action)
    bench.wait(23 * HOUR)
    assert bench.open_titles() == []
    bench.restart()
    bench.wait(3 * HOUR)
    assert (bench.job().state, bench.cases()[0].state) == (job, case)


def test_one_outage_does_not_teach_a_job_to_be_late(bench):
    every(bench, HOUR, 72, lambda: ping(bench))
    bench.wait(DAY)
    every(bench, HOUR, 5, lambda: ping(bench))
    bench.wait(HOUR)
    assert (bench.cases()[0].regressions, bench.cases()[0].needs_you) == (1, True)


def test_a_job_run_by_hand_has_no_rhythm(bench):
    rng = random.Random(1)
    for _ in range(40):
        ping(bench)
        bench.wait(rng.expovariate(1 / DAY))
    bench.wait(30 * DAY)
    assert bench.titles() == []


def test_a_machine_whose_jobs_all_fall_silent_is_one_case(bench):
    bench.restart(schedules={f"job-{hour}": f"0 {hour} * * *" for hour in range(12)})
    bench.wait(2 * DAY)
    assert bench.titles() == ["job-0 and 11 more are overdue"]


def test_two_late_jobs_of_a_machine_that_is_alive_are_two_cases(bench):
    bench.restart(schedules={"one": "0 1 * * *", "two": "0 5 * * *"})
    every(bench, HOUR, 24, lambda: ping(bench, "alive"))
    assert bench.titles() == ["one is overdue", "two is overdue"]


def test_a_silenced_case_swallows_no_other_job(bench):
    bench.restart(schedules={"one": "0 1 * * *", "two": "0 9 * * *"})
    bench.wait(16 * HOUR)
    bench.act(1, "not_relevant")
    bench.wait(8 * HOUR)
    assert bench.open_titles() == ["two is overdue"]


def test_a_reporter_of_timers_that_dies_is_one_case(bench):
    bench.send(*(JobReading(name=f"timer-{n}", host="pi", state="idle") for n in range(8)))
    bench.wait(DAY)
    assert bench.titles() == ["pi has gone quiet"]


def test_a_jobs_file_made_unreadable_by_a_deploy_is_one_case(bench, hermes):
    hermes.read(*FIVE_JOBS)
    hermes.home.write("cron/jobs.json", '{"jobs": [{"id": "0000')
    hermes.read()
    bench.wait(2 * DAY)
    hermes.read(*({**job, "next_run": -HOUR} for job in FIVE_JOBS))
    bench.wait(MINUTE)  # Hermes catches up at its next tick.
    hermes.read(*FIVE_JOBS)
    bench.wait(10 * MINUTE)
    assert (bench.titles(), bench.open_titles()) == (["hermes cannot be read"], [])


def test_a_stopped_scheduler_is_one_case_and_outlasts_a_restart(bench, hermes):
    hermes.read(*FIVE_JOBS)
    bench.wait(181)
    hermes.read(ticks=False)
    bench.wait(DAY)
    bench.restart(away=60)
    hermes.told = None
    hermes.read(ticks=False)
    bench.wait(DAY)
    assert bench.titles() == ["The scheduler of hermes has stopped"]
    assert bench.timeline() == ["Opened"]


@pytest.mark.parametrize("is_killed", [False, True])
def test_what_was_sent_while_the_village_was_down_is_not_missed(bench, is_killed):
    every(bench, HOUR, 30, lambda: ping(bench, "learned"))
    bench.restart(schedules={"lined": "0 * * * *"})
    ping(bench, "learned")
    bench.send(RunStarted(name="long"), JobPlanned(name="plan", next_run=bench.desk.now() + 60))
    bench.restart(away=5.5 * HOUR, is_killed=is_killed)
    bench.wait(0.5 * HOUR)
    bench.restart(away=1)
    every(bench, HOUR, 5, lambda: (ping(bench, "learned"), ping(bench, "lined")))
    assert bench.titles() == []
    bench.wait(3 * HOUR)
    assert bench.titles() == ["learned and 1 more are overdue"]


@pytest.mark.parametrize("jump", [-2 * HOUR, 2 * HOUR, 400 * DAY])
def test_setting_the_clock_raises_nothing(bench, jump):
    def both():
        bench.send(RunStarted(name="sync"))
        ping(bench)
        bench.wait(60)
        bench.send(RunEnded(name="sync", ok=True))

    every(bench, HOUR, 72, both)
    bench.send(RunStarted(name="sync"))
    ping(bench)
    bench.wait(30)
    bench.clock.start += jump
    bench.wait(30)
    bench.send(RunEnded(name="sync", ok=True))
    bench.wait(HOUR - 60)
    every(bench, HOUR, 10, both)
    assert bench.titles() == []


def test_the_dispatcher_stays_off_the_stage_until_it_fails_or_stops(bench, hermes):
    def tick(status):
        job = {"name": "village-case-gate", "script": "village-case-gate.sh", "next_run": 60}
        hermes.read(job | {"last_run": -1, "last_status": status})
        return duty_among(bench.village.state().jobs, bench.desk.now())

    assert (tick("ok"), bench.titles()) == (None, [])
    bench.wait(MINUTE)
    assert tick("error").sign.mark == "failed"
    assert bench.open_titles() == ["village-case-gate failed"]
    bench.wait(MINUTE)
    assert (tick("ok"), bench.open_titles()) == (None, [])
    bench.wait(HOUR)
    assert bench.open_titles() == ["village-case-gate is overdue"]
