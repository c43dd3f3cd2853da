"""Transitions, the record, and what a finding does to its case."""

import sqlite3

import pytest

from village_server import limits
from village_server.desk import intake, outside
from village_server.errors import ConflictError, LimitError, NotFoundError
from village_server.signals.kinds import CaseMoved, RunEnded


def test_with_no_agents_a_case_goes_straight_to_the_owner_and_the_island(bench):
    bench.report(title="Errors in the log", facts={"line": "secret"})
    state = bench.village.state()
    assert (state.needs_you, state.cases[0].state) == (1, "review")
    assert "secret" not in state.model_dump_json() and "Errors" not in state.model_dump_json()


def test_a_case_that_no_agent_claims_goes_to_the_owner_after_ten_minutes(bench):
    bench.add_key("investigator")
    bench.report("logs:a:errors")
    claimed = bench.report("logs:b:errors")
    bench.desk.transition(2, claimed.version, "investigating", who="agent", role="investigator")
    bench.wait(599)
    assert bench.village.state().needs_you == 0
    bench.wait(2)
    assert [case.state for case in bench.cases()] == ["review", "investigating"]


def test_a_transition_from_a_stale_version_changes_nothing(bench):
    case = bench.report()
    bench.desk.transition(1, case.version, "paused", who="owner")
    with pytest.raises(ConflictError):
        bench.desk.transition(1, case.version, "closed", who="owner")
    with pytest.raises(NotFoundError):
        bench.desk.transition(2**70, 1, "closed", who="owner")
    assert bench.timeline() == ["Opened", "Paused"]


def test_a_larger_transaction_that_fails_takes_its_transitions_with_it(bench):
    case = bench.report()
    with pytest.raises(ZeroDivisionError), bench.desk.transaction():
        bench.desk.mark_stuck(1, case.version, who="desk")
        raise ZeroDivisionError
    bench.wait(1)
    assert bench.cases() == [case] and bench.timeline() == ["Opened"]
    assert bench.item("cases", "1").state == "review"


@pytest.mark.parametrize("sql", ["UPDATE case_record SET who = 'x'", "DELETE FROM case_record"])
def test_the_record_is_append_only(bench, sql):
    bench.report()
    with pytest.raises(sqlite3.IntegrityError, match="append-only"):
        bench.database.execute(sql)


def test_only_a_material_change_reaches_the_hook(bench):
    heard = []
    bench.desk.on_material_change.append(lambda case: heard.append(case.facts["errors"]))
    bench.report(facts={"errors": 2, "disks": ["a", "b"], "checked_at": 1})
    bench.report(facts={"errors": 7, "disks": ["b", "a", "a"], "checked_at": 5000})
    bench.report(facts={"errors": 12, "disks": ["a", "b"], "checked_at": 9})
    assert heard == [12]
    assert bench.desk.cases.record_of(1)[-1].note == "errors: from 7 to 12"


def test_a_finding_that_goes_away_does_not_cut_an_executor_short(bench):
    case = bench.report()
    bench.desk.transition(1, case.version, "executing", who="agent", role="executor")
    intake.clear(bench.desk, case.fingerprint)
    assert (bench.cases()[0].state, bench.cases()[0].present) == ("executing", False)


def test_the_island_is_put_right_after_a_kill_between_commit_and_signal(bench):
    bench.report()
    bench.send(CaseMoved(number=1, lane="infra", state="closed"))
    bench.send(CaseMoved(number=7, lane="home", state="review"))
    bench.desk.reconcile(case for case, _ in bench.village.facts.cases.values())
    bench.wait(1)
    assert [case.number for case in bench.village.state().cases] == [1]


def test_an_alert_that_is_no_longer_repeated_expires(bench):
    group = outside.AlertGroup(alerts=[{"status": "firing", "labels": {"alertname": "Hot"}}])
    for _ in range(3):
        outside.take_alerts(bench.desk, group)
        bench.wait(86_400)
    assert bench.timeline() == ["Opened"]
    bench.wait(3 * 3_600)
    assert bench.timeline() == ["Opened", "Cleared"]


def test_a_full_desk_refuses_outsiders_and_takes_our_own_once_there_is_room(bench, monkeypatch):
    monkeypatch.setattr(limits, "CASES", 1)
    bench.report(title="First")
    with pytest.raises(LimitError):
        bench.report("logs:other:errors")
    bench.send(RunEnded(name="backup", ok=False))
    bench.wait(10)
    bench.act(1, "done")
    bench.wait(60)
    assert bench.titles() == ["First", "backup failed"]
