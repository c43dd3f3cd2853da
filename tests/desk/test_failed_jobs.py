"""Jobs that fail, alone or for one cause."""

import pytest

from tests.desk.jobs import DAY, FIVE_JOBS, HOUR, every, ping, run
from village_server.signals.kinds import (
    RunEnded,
    RunStarted,
)


def test_a_week_of_runs_whose_delivery_failed_is_one_case(bench, hermes):
    fields = {"last_run": -5, "next_run": DAY - 5, "last_status": "ok"}
    every(bench, DAY, 7, lambda: hermes.read(fields | {"last_delivery_error": "no such chat"}))
    assert bench.titles() == ["morning-brief was not delivered"]
    assert (bench.cases()[0].facts["runs_in_a_row"], bench.timeline()) == (7, ["Opened"])
    hermes.read(fields)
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
