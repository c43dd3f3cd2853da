import pytest

from tests.support.world import NOON, Bench
from village_server import limits
from village_server.errors import LimitError
from village_server.signals.kinds import (
    Assignments,
    CaseMoved,
    JobPlanned,
    JobRemoved,
    RunEnded,
    RunProgress,
    RunStarted,
)


@pytest.fixture
def bench():
    return Bench()


def started(**fields):
    return RunStarted(name="backup", **fields)


def ended(ok=True, **fields):
    return RunEnded(name="backup", ok=ok, **fields)


def test_a_run_has_its_true_duration(bench):
    bench.send(started())
    assert bench.job().state == "running"
    bench.wait(0.25)
    bench.send(ended())
    assert (bench.job().state, bench.job().duration) == ("idle", 0.25)


def test_an_end_with_no_start_has_no_duration(bench):
    bench.send(ended(ok=False, exit_code=3))
    job = bench.job()
    assert (job.state, job.duration, job.exit_code) == ("failed", None, 3)


def test_a_failure_stands_until_a_success(bench):
    bench.send(ended(ok=False))
    bench.wait(10**6)
    assert bench.job().state == "failed"
    bench.send(ended())
    assert bench.job().state == "idle"


def test_a_run_that_never_ends_becomes_unknown_and_a_late_end_still_counts(bench):
    bench.send(started())
    bench.wait(3599)
    assert bench.job().state == "running"
    bench.wait(1)
    assert bench.job().state == "unknown"
    bench.wait(3600)
    bench.send(ended())
    assert (bench.job().state, bench.job().duration) == ("idle", 7200)


def test_a_long_job_is_given_three_times_its_last_run(bench):
    bench.send(ended(duration=7200), started())
    bench.wait(3 * 7200 - 1)
    assert bench.job().state == "running"
    bench.wait(1)
    assert bench.job().state == "unknown"


def test_the_owners_timeout_is_used(bench):
    bench.send(Assignments(timeouts=[("Backup", 60)]), started())
    bench.wait(60)
    assert bench.job().state == "unknown"


def test_progress_keeps_a_run_alive_and_gives_its_counts(bench):
    bench.send(started(valid_for=100))
    bench.wait(90)
    bench.send(RunProgress(name="backup", valid_for=100, tokens=1200, tool_calls=0))
    bench.wait(90)
    job = bench.job()
    assert (job.state, job.tokens, job.tool_calls, job.subagents) == ("running", 1200, 0, None)


def test_overlapping_runs_are_paired_by_id(bench):
    bench.send(started(run=1))
    bench.wait(10)
    bench.send(started(run=2))
    bench.wait(5)
    bench.send(ended(run=1))
    assert (bench.job().state, bench.job().duration) == ("running", 15)
    bench.send(ended(run=2))
    assert (bench.job().state, bench.job().duration) == ("idle", 5)


@pytest.mark.parametrize(
    ("end", "state"),
    [
        (ended(run=9), "running"),
        (ended(), "idle"),
        (ended(ok=False, run=9, source="ping"), "failed"),
        (ended(ok=False, run=9), "running"),
    ],
)
def test_only_a_failed_ping_ends_a_run_with_another_id(bench, end, state):
    bench.send(started(run=1), end)
    assert bench.job().state == state


@pytest.mark.parametrize(("lost", "state"), [(1, "idle"), (2, "unknown")])
def test_a_lost_run_counts_unless_a_later_one_has_ended(bench, lost, state):
    for run in (1, 2):
        bench.send(started(run=run, valid_for=100))
        bench.wait(5)
    bench.send(ended(run=3 - lost))
    bench.wait(100)
    assert bench.job().state == state


def test_progress_that_comes_after_the_end_revives_nothing(bench):
    bench.send(started(run=1), ended(run=1), RunProgress(name="backup", run=1))
    assert bench.job().state == "idle"


def test_a_run_that_is_valid_for_no_time_is_not_believed(bench):
    bench.send(started(valid_for=0))
    assert bench.job().state == "unknown"


def test_a_queued_retry_does_not_hide_the_failure(bench):
    bench.send(ended(ok=False), JobPlanned(name="backup", plan="queued"))
    assert bench.job().state == "failed"


def test_a_planned_run_that_does_not_come_is_overdue(bench):
    bench.send(JobPlanned(name="backup", next_run=NOON + 60))
    bench.wait(359)
    assert bench.job().state == "idle"
    bench.wait(1)
    assert bench.job().state == "overdue"
    bench.send(started())
    assert (bench.job().state, bench.job().next_run) == ("running", None)


def test_a_runs_end_does_not_use_up_the_next_run(bench):
    bench.send(started(), JobPlanned(name="backup", next_run=NOON + 60), ended())
    assert bench.job().next_run == NOON + 60


def test_a_paused_job_is_never_overdue(bench):
    bench.send(JobPlanned(name="backup", plan="paused", next_run=NOON - 10**6))
    assert bench.job().state == "paused"


def test_a_clock_set_back_undoes_an_expiry(bench):
    bench.send(started())
    bench.wait(4000)
    assert bench.job().state == "unknown"
    bench.wait(-3900)
    assert bench.job().state == "running"


@pytest.mark.parametrize(
    ("name", "resident", "site"),
    [
        ("mail-digest", "nora", "post_office"),
        ("Büro Backup", "chesterfield", "storehouse"),
        ("mail-backup", "chesterfield", "storehouse"),
        ("nightlySecurityScan", "frank", "gatehouse"),
        ("plex-scan", "zelda", "cinema"),
        ("prowlarr-nudge", "zelda", "cinema"),
        ("build-docs", None, "workshop"),
        ("frobnicate", None, "town_hall"),
    ],
)
def test_a_job_finds_its_animal(bench, name, resident, site):
    bench.send(RunStarted(name=name))
    assert (bench.job(name).resident, bench.job(name).site) == (resident, site)


def test_the_owner_can_reassign_a_job(bench):
    bench.send(started(), Assignments(residents=[("backup", "kai")]))
    assert (bench.job().resident, bench.job().site) == ("kai", "mill")


def test_a_batch_that_passes_the_limit_changes_nothing(bench):
    bench.send(*(JobPlanned(name=f"job {n}") for n in range(limits.JOBS)))
    with pytest.raises(LimitError, match="2,000 jobs"):
        bench.send(RunStarted(name="job 1"), started())
    assert bench.job("job 1").state == "idle"
    bench.send(JobRemoved(name="job 2"))
    bench.send(started())
    assert bench.job().state == "running"


def test_needs_you_counts_cases_in_decision_review_or_failed(bench):
    states = ["triage", "decision", "executing", "review", "failed", "paused"]
    bench.send(*(CaseMoved(number=n, lane="infra", state=s) for n, s in enumerate(states)))
    assert bench.village.state().needs_you == 3
    bench.send(CaseMoved(number=1, lane="infra", state="closed"))
    state = bench.village.state()
    assert (state.needs_you, [case.number for case in state.cases]) == (2, [0, 2, 3, 4, 5])
