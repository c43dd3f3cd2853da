"""What a job reads as, from its records."""

import subprocess
from pathlib import Path

import pytest

from tests.hermes.homes import ID, NOW


def test_a_run_is_queued_then_running_then_done(home):
    home.jobs(home.job())
    assert (home.status().state, home.status().next_run) == ("idle", NOW + 600)
    home.run("claimed")
    assert (home.status().state, home.status().started_at) == ("queued", None)
    home.run("running")
    assert (home.status().state, home.status().tokens) == ("running", None)
    home.session(calls=2, tokens=101)
    assert (home.status().tool_calls, home.status().tokens) == (2, 101)
    home.session(ended=-3, calls=3, tokens=200)
    home.run("completed", ended=-2)
    done = home.status()
    assert (done.state, done.failed, done.duration, done.tokens) == ("idle", False, 8, 200)


def test_a_job_that_hermes_cannot_schedule_does_not_pass_for_idle(home):
    home.jobs(home.job(state="error", next_run=None))
    assert home.status().state == "unknown"


def test_the_counts_of_an_earlier_run_are_not_this_one_s(home):
    home.jobs(home.job())
    home.session(began=-500, ended=-490, tokens=100)
    home.run("running")
    assert home.status().tokens is None
    home.run("completed", ended=-9)  # A gate script woke no agent.
    assert home.status().tokens is None


@pytest.mark.parametrize(
    ("fields", "reads"),
    [
        ({"last_status": "ok"}, ("idle", False, False)),
        ({"last_status": "error"}, ("idle", True, False)),
        ({"last_status": "error", "last_delivery_error": "x"}, ("idle", True, False)),
        ({"last_status": "ok", "last_delivery_error": "x"}, ("idle", False, True)),
        ({"last_status": "delivery_failed"}, ("idle", False, True)),
        ({"last_status": "delivery_queued"}, ("idle", False, False)),
        ({"last_status": "blocked_config"}, ("idle", True, False)),
        ({"last_status": "newly_invented"}, ("unknown", False, False)),
        ({"last_status": "error", "enabled": False}, ("paused", True, False)),
    ],
)
def test_a_run_that_has_left_the_ledger_is_read_from_the_job(home, fields, reads):
    home.run("completed", began=-9_000, ended=-8_990)
    home.jobs(home.job(last_run=-100, **fields))
    status = home.status()
    assert (status.state, status.failed, status.undelivered) == reads
    assert (status.ended_at, status.duration) == (NOW - 100, None)


def test_a_failed_delivery_belongs_to_its_own_run(home):
    home.jobs(home.job(last_run=-50.1, last_status="ok", last_delivery_error="x"))
    home.run("completed", began=-60, ended=-50)
    assert home.status().undelivered
    home.run("completed", began=-20, ended=-10)
    assert not home.status().undelivered


def test_later_versions_are_read_by_what_they_have(home):
    home.jobs(home.job())
    home.sql("cron/executions.db", "ALTER TABLE executions ADD COLUMN delivery_outcome")
    home.sql(
        "state.db", "CREATE TABLE session_admissions (principal_id, request_id, target_session_id)"
    )
    session = home.session("local-1234", tokens=70)
    admission = {"principal_id": "cron-owner", "request_id": f"cron:{ID}:{ID}-10"}
    home.put("state.db", "session_admissions", target_session_id=session, **admission)
    home.run("completed", ended=-1, delivery_outcome="failed")
    home.write("cron/ticker_heartbeat", f"{NOW} 4242")
    home.write("cron/ticker_last_success", f"{NOW} 4242")
    assert (home.status().tokens, home.status().undelivered) == (70, True)
    assert home.read().scheduler == "running"


def test_subagents_are_counted_and_a_compressed_session_is_none(home):
    home.jobs(home.job())
    home.run("running")
    first = home.session(ended=-6, tokens=1)
    second = home.session("second", began=-6, parent=first, tokens=10)
    home.session("done", began=-5, ended=-4, source="subagent", parent=second, tokens=100)
    home.session("busy", began=-5, source="subagent", parent=second, tokens=1000)
    assert (home.status().subagents, home.status().tokens) == (1, 1111)
    home.run("completed", ended=-1)
    assert home.status().subagents == 2


def test_the_newest_session_is_found_when_the_clocks_go_back(home):
    home.jobs(home.job())
    home.session(f"cron_{ID}_20271031_025900", began=-70, ended=-60, tokens=1)
    home.session(f"cron_{ID}_20271031_020000", tokens=2)
    home.run("running")
    assert home.status().tokens == 2


def test_a_scheduled_run_is_unknown_once_the_heartbeat_is_stale(home):
    home.jobs(home.job())
    home.run("running")
    home.tick()
    assert home.read().next_change == NOW + 180
    assert (home.status(after=179).state, home.status(after=180).state) == ("running", "unknown")


@pytest.mark.parametrize(("source", "ticked"), [("direct", 0), ("builtin", -9_000)])
def test_a_run_outside_the_gateway_lasts_while_it_shows_life(home, source, ticked):
    home.jobs(home.job())
    home.tick(ticked)
    home.run("running", began=0, source=source)
    assert (home.status(after=3_600).state, home.status(after=3_700).state) == (
        "running",
        "unknown",
    )
    helper = home.session("helper", began=2, source="subagent", parent=home.session(began=1))
    home.say(helper, "tool", 100)
    assert (home.status(after=999).state, home.status(after=1_000).state) == ("running", "unknown")
    home.memory.timeouts = {"morning-brief": 5_000}
    assert home.status(after=5_000).state == "running"


def test_a_lost_run_has_no_end_and_is_overtaken_by_the_next(home):
    home.jobs(home.job())
    home.run("running", began=-9_000)
    home.run("unknown", began=-100, ended=-50)
    assert (home.status().state, home.status().ended_at) == ("unknown", None)
    home.run("completed", ended=-5)
    assert home.status().state == "idle"


def test_only_a_process_that_was_seen_alive_can_be_found_dead(home):
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as process:
        started = int(Path(f"/proc/{process.pid}/stat").read_text().split()[21])
        home.jobs(home.job(), home.job("in-a-container", id="b" * 12))
        home.run("running", pid=process.pid, process_started_at=started)
        home.run("running", job="b" * 12, pid=process.pid, process_started_at=started + 1)
        assert home.status().state == "running"
    assert (home.status().state, home.status("in-a-container").state) == ("unknown", "running")


def test_with_no_ledger_an_open_session_is_a_run_while_its_tokens_grow(home):
    home.jobs(home.job(last_run=-100, last_status="ok"))
    home.session(began=-200)
    assert home.status().state == "idle"
    home.session(tokens=10)
    assert home.status().state == "running"
    home.session(tokens=20)
    states = [home.status(after=after).state for after in (800, 1_600, 1_700)]
    assert states == ["running", "running", "unknown"]


def test_a_one_shot_keeps_its_name_for_an_hour_after_it_has_gone(home):
    home.jobs(home.job(schedule={"kind": "once"}, next_run=-30))
    home.run("running")
    assert (home.status().state, home.status().next_run) == ("running", None)
    home.jobs()
    assert home.status().state == "running"
    home.run("failed", ended=0)
    assert home.status(after=3_599).failed
    assert home.read(after=3_599).next_change == NOW + 3_600
    assert home.read(after=3_600).jobs == {}


@pytest.mark.parametrize(("role", "state"), [("assistant", "idle"), ("user", "unknown")])
def test_with_no_ledger_a_one_shot_ended_well_only_if_it_answered(home, role, state):
    home.jobs(home.job(schedule={"kind": "once"}))
    assert home.status().state == "idle"
    home.say(home.session(ended=-1), role, -1)
    home.jobs()
    assert (home.status().state, home.status().ended_at) == (state, NOW - 1)


def test_a_deleted_job_goes_as_soon_as_it_is_not_running(home):
    home.jobs(home.job(), home.job("never-ran", id="b" * 12, schedule={"kind": "once"}))
    home.run("running")
    assert len(home.read().jobs) == 2
    home.jobs()
    assert list(home.read().jobs) == ["morning-brief"]
    home.run("completed", ended=-1)
    assert home.read().jobs == {}


def test_a_run_of_a_job_that_was_never_seen_is_still_shown(home):
    home.run("running")
    assert home.status("job-012345").state == "running"
