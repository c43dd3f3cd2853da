"""What goes wrong with jobs, in simulated time and with nobody watching."""

import random
from datetime import datetime

import pytest

from tests.hermes.homes import FakeHome
from tests.support.desk import ZONE
from village_server.signals.kinds import (
    JobPlanned,
    JobReading,
    JobRemoved,
    RunEnded,
    RunProgress,
    RunStarted,
    SourceHealth,
)
from village_server.sources.base import UnreadableError
from village_server.sources.hermes.news import news
from village_server.stage.parts.duties import duty_among

MINUTE, HOUR, DAY = 60, 3_600, 86_400


def ping(bench, name="backup", ok=True):
    bench.send(RunEnded(name=name, source="ping", ok=ok))


def run(bench, name="brief", seconds=30, tokens=None, ok=True):
    bench.send(RunStarted(name=name))
    bench.wait(seconds)
    bench.send(RunProgress(name=name, tokens=tokens), RunEnded(name=name, ok=ok))
    bench.wait(0)


def every(bench, gap, count, act):
    for _ in range(count):
        began = bench.clock.stage
        act()
        bench.wait(began + gap - bench.clock.stage)


class Hermes:
    """Real files, read by the real reader whenever the test says that they have changed."""

    def __init__(self, bench, folder):
        self.bench, self.home, self.told = bench, FakeHome(folder), None

    def read(self, *jobs, ticks=True):
        home = self.home
        home.now = self.bench.desk.now()
        if jobs:
            home.jobs(*(home.job(**fields) for fields in jobs))
        if ticks:
            home.tick()
        try:
            before, self.told = self.told, home.read()
            self.bench.send(*news("hermes", before, self.told, home.now))
        except UnreadableError as error:
            self.told = None
            self.bench.send(SourceHealth(source="hermes", name="hermes", fault=error.fault))
        self.bench.wait(0)


@pytest.fixture
def hermes(bench, tmp_path):
    return Hermes(bench, tmp_path / "hermes")


FIVE_JOBS = [{"name": f"job-{n}", "id": f"{n:012x}", "next_run": 600 * n} for n in range(1, 6)]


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
    assert bench.titles() == ["No word of timer-0 and 7 more"]


def test_a_week_of_runs_whose_delivery_failed_is_one_case(bench, hermes):
    fields = {"last_run": -5, "next_run": DAY - 5, "last_status": "ok"}
    every(bench, DAY, 7, lambda: hermes.read(fields | {"last_delivery_error": "no such chat"}))
    assert bench.titles() == ["morning-brief was not delivered"]
    assert (bench.cases()[0].facts["runs_in_a_row"], bench.timeline()) == (7, ["Opened"])
    hermes.read(fields)
    assert bench.open_titles() == []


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


def test_a_failure_closed_as_done_returns_only_with_the_next_one(bench):
    run(bench, ok=False)
    bench.act(1, "done")
    bench.restart(away=5)
    bench.send(RunStarted(name="brief"))
    bench.wait(30)
    assert bench.open_titles() == []
    bench.send(RunEnded(name="brief", ok=False))
    bench.wait(0)
    assert (bench.open_titles(), bench.cases()[0].regressions) == (["brief failed"], 1)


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


def five_briefs(bench, ok):
    """Each runs once in five hours, and a script in between needs no model."""
    for number in range(5):
        run(bench, f"brief-{number}", tokens=9_000 if ok else None, ok=ok)
        run(bench, "watchdog")
        bench.wait(HOUR)


def test_a_providers_outage_is_one_case_until_the_last_job_is_back(bench):
    five_briefs(bench, ok=True)
    five_briefs(bench, ok=False)
    bench.act(1, "acknowledge")
    bench.restart(away=60)
    five_briefs(bench, ok=False)
    for number in range(4):
        run(bench, f"brief-{number}", tokens=9_000)
    (case,) = bench.cases()
    assert (case.title, case.acknowledged) == ("brief-0 and 4 more failed", True)
    assert case.facts["not_yet_back"] == ["brief-4"]
    run(bench, "brief-4", tokens=9_000)
    assert bench.open_titles() == []


@pytest.mark.parametrize("name", ["brief-0", "brief-4"])
def test_a_shared_case_hides_no_failure_that_comes_after_the_outage(bench, name):
    five_briefs(bench, ok=True)
    five_briefs(bench, ok=False)
    bench.act(1, "acknowledge")
    run(bench, "brief-0", tokens=9_000)
    run(bench, name, ok=False)
    assert sum(case.needs_you for case in bench.cases()) == 1


def test_jobs_that_fail_while_the_model_works_are_a_case_each(bench):
    five_briefs(bench, ok=True)
    for name, ok in [
        ("brief-0", False),
        ("brief-1", True),
        ("brief-1", False),
        ("watchdog", False),
    ]:
        run(bench, name, ok=ok)
        bench.wait(HOUR)
    assert bench.titles() == ["brief-0 failed", "brief-1 failed", "watchdog failed"]


def test_scripts_share_a_case_only_if_they_fail_together_and_alike(bench):
    for name, host, code in [("a", "pi", 2), ("b", "pi", 2), ("c", "pi", 3), ("d", "nas", 2)]:
        bench.send(RunEnded(name=name, host=host, ok=False, exit_code=code))
        bench.wait(20)
    assert bench.titles() == ["a and 1 more failed", "c failed", "d failed"]


def test_a_chat_platform_that_takes_no_results_is_one_case(bench, hermes):
    fields = {"last_status": "delivery_failed"}
    hermes.read(*({**job, **fields, "last_run": -job["next_run"]} for job in FIVE_JOBS))
    assert bench.titles() == ["job-5 and 4 more were not delivered"]


def test_the_failures_of_a_silenced_job_join_no_other_case(bench):
    ping(bench, "flaky", ok=False)
    bench.wait(0)
    bench.act(1, "not_relevant")
    for name, ok in [("flaky", True), ("backup", False), ("flaky", False)]:
        ping(bench, name, ok)
        bench.wait(1)
    assert bench.open_titles() == ["backup failed"]


def test_retries_of_a_failed_job_are_no_second_case(bench):
    every(bench, 6 * HOUR, 5, lambda: ping(bench))
    every(bench, 120, 30, lambda: ping(bench, ok=False))
    assert bench.titles() == ["backup failed"]


def test_a_loop_that_was_closed_as_done_and_goes_on_is_told_again(bench):
    every(bench, 170, 12, lambda: run(bench, tokens=9_000))
    bench.act(1, "done")
    every(bench, 170, 550, lambda: run(bench, tokens=9_000))
    assert bench.cases()[0].needs_you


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
