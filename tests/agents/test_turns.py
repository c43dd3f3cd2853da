"""A case's way from agent to owner and back, and each way in which that can go wrong."""

import pytest

from tests.support.agents import COMMAND, a_plan, a_step
from village_server.desk import intake
from village_server.desk.agents.agency import ForbiddenError, ReturnedError
from village_server.errors import ConflictError, NotFoundError, VillageError
from village_server.store.keys import Keys

TWO_STEPS = [a_step(), a_step(command="docker restart sonarr", target="sonarr")]


def gate(bench, role="investigator"):
    answer = bench.act(role, "gate")
    return answer.case or answer.why_not


def run(bench, ending="finished", tokens=0, role="investigator", case=1):
    """A run in which the model does nothing."""
    claim = bench.act(role, "claim", case=case).claim
    bench.act(role, "run", claim=claim, tokens=tokens, ending=ending)
    return claim


def test_the_gate_offers_the_oldest_case_to_the_role_whose_turn_it_is(bench):
    assert gate(bench) == "no_work"
    bench.report()
    bench.wait(1)
    bench.report("logs:other:errors")
    assert (gate(bench), gate(bench, "executor")) == (1, "no_work")
    bench.act("investigator", "claim")
    assert gate(bench) == "busy"
    bench.act("investigator", "plan", plan=a_plan())
    assert (gate(bench), gate(bench, "executor")) == (2, "no_work")
    bench.choose("approve")
    assert gate(bench, "executor") == 1
    assert bench.item("cases", "1").role is None  # No robot until an agent is at work.


def test_a_faulty_plan_is_returned_and_never_reaches_the_owner(bench):
    bench.report()
    with pytest.raises(ReturnedError, match=r"one claim.*Step 1 needs a target"):
        bench.post_plan(claims=[], steps=[a_step(target="")])
    assert (bench.review().plan, bench.village.state().needs_you) == (None, 0)
    assert bench.timeline()[-1] == "Returned a plan"
    bench.act("investigator", "plan", plan=a_plan())
    assert (bench.review().risk, bench.village.state().needs_you) == ("low", 1)


@pytest.mark.parametrize(
    ("result", "state"), [("fixed", "review"), ("unsure", "review"), ("not_fixed", "failed")]
)
def test_a_verdict_on_a_finding_that_is_still_there_goes_to_the_owner(bench, result, state):
    bench.report()
    bench.reach_verdict(result)
    assert (bench.case().state, bench.review().verdict.result) == (state, result)


def test_a_case_closes_when_the_verifier_and_the_monitor_agree(bench):
    case = bench.report()
    bench.begin_executing()
    intake.clear(bench.desk, case.fingerprint)
    bench.act("executor", "step", step=1, outcome="done")
    assert not bench.act("verifier", "claim").monitor_still_finds_it
    bench.act("verifier", "verdict", result="fixed", evidence="It is gone.")
    assert (bench.case().state, bench.case().outcome) == ("closed", "done")
    bench.report()
    assert (bench.case().state, bench.review().plan) == ("triage", None)


@pytest.mark.parametrize(
    ("outcomes", "state"),
    [
        (["done"], "executing"),
        (["done", "done"], "verifying"),
        (["done", "undone"], "executing"),
        (["done", "failed"], "failed"),
        (["skipped", "done"], "review"),
    ],
)
def test_the_journal_ends_the_executors_turn(bench, outcomes, state):
    bench.report()
    bench.begin_executing(steps=TWO_STEPS)
    with pytest.raises(VillageError, match="last step is 2"):
        bench.act("executor", "step", step=3, outcome="done")
    for step, outcome in enumerate(outcomes, start=1):
        bench.act("executor", "step", step=step, outcome=outcome)
    assert bench.case().state == state
    assert [note.outcome for note in bench.review().journal] == outcomes


def test_change_sends_the_owners_words_and_answers_to_the_investigator(bench):
    bench.report()
    bench.post_plan()
    with pytest.raises(VillageError, match="what should change"):
        bench.choose("change", note=" ")
    with pytest.raises(VillageError, match="one answer to each"):
        bench.choose("change", note="Wait", answers=[])
    bench.choose("change", note="Wait until night", answers=["Yes"])
    told = bench.act("investigator", "claim")
    assert (told.feedback, told.answers) == ("Wait until night", ("Yes",))


def test_a_material_change_voids_the_approval_and_the_journal_is_kept(bench):
    bench.report(errors=2)
    bench.begin_executing(steps=TWO_STEPS)
    bench.act("executor", "step", step=1, outcome="done")
    bench.report(errors=3)
    assert bench.act("executor", "check", command=COMMAND).allowed
    bench.report(errors=12)
    assert (bench.case().state, bench.review().is_stale) == ("decision", True)
    bench.report(errors=2)
    with pytest.raises(ForbiddenError):
        bench.act("executor", "check", command=COMMAND)
    bench.choose("approve")
    assert len(bench.act("executor", "claim").journal) == 1


def test_a_refused_command_opens_one_security_case_for_the_owner(bench):
    bench.report()
    bench.begin_executing()
    for _ in range(3):
        with pytest.raises(ForbiddenError, match="not in the approved plan"):
            bench.act("executor", "check", command=f"{COMMAND} ")
    _, alarm = bench.cases()
    assert (alarm.lane, alarm.state, alarm.facts["command"]) == (
        "security",
        "review",
        f"{COMMAND} ",
    )
    for number in range(2, 30):
        with pytest.raises(ForbiddenError, match="does not hold"):
            bench.act("executor", "check", case=number, command=COMMAND)
    assert len(bench.cases()) == 3


def test_two_failed_investigations_mark_a_case_stuck_until_the_owner_asks_again(bench):
    bench.report()
    run(bench)
    assert (gate(bench), bench.case().stuck) == (1, False)
    bench.act("investigator", "claim")
    bench.act("investigator", "give_up", reason="No logs")
    assert (gate(bench), bench.case().stuck, bench.case().needs_you) == ("no_work", True, True)
    bench.choose("offer")
    run(bench)
    assert gate(bench) == 1


def test_no_case_is_lost_to_an_agent_that_falls_silent(bench):
    for name in "abc":
        bench.report(f"logs:{name}:errors")
    bench.begin_executing(case=1)
    bench.post_plan(case=2)
    bench.choose("approve", case=2)
    bench.act("investigator", "claim", case=3)
    bench.wait(601)
    assert [case.state for case in bench.cases()] == ["executing", "review", "investigating"]
    bench.wait(1_200)
    assert [case.state for case in bench.cases()] == ["failed", "review", "triage"]


def test_with_no_executor_an_approved_plan_is_the_owners_at_once(bench):
    Keys(bench.database).revoke("executor")
    bench.report()
    bench.post_plan()
    bench.choose("approve")
    assert bench.case().state == "review"


def test_the_cap_shuts_the_gate_for_a_day(bench):
    bench.report()
    claim = run(bench, tokens=999)
    bench.act("investigator", "run", claim=claim, tokens=999, ending="finished")
    bench.report("logs:b:errors")
    run(bench, tokens=1, case=2)
    assert (gate(bench), bench.review().is_capped) == ("capped", True)
    with pytest.raises(ConflictError, match="tokens are spent"):
        bench.act("investigator", "claim")
    assert bench.report("logs:c:errors").state == "review"
    bench.wait(86_401)
    assert bench.report("logs:d:errors").state == "triage"


def test_only_its_own_agent_may_report_on_a_run(bench):
    bench.report()
    claim = bench.act("investigator", "claim").claim
    with pytest.raises(NotFoundError):
        bench.act("verifier", "run", claim=claim, tokens=0, ending="outage")


def test_an_outage_pauses_a_case_and_a_long_one_is_told_once(bench):
    bench.report()
    for outages in range(1, 5):
        run(bench, "outage")
        assert (bench.case().state, bench.case().stuck) == ("paused", False)
        assert bench.village.state().needs_you == (outages >= 3)
        bench.wait(901)
    run(bench)
    assert [case.state for case in bench.cases()] == ["triage", "closed"]


def test_a_role_rests_after_an_outage_and_an_approval_outlasts_it(bench):
    bench.report()
    bench.report("logs:b:errors")
    for case in (1, 2):
        bench.post_plan(case)
        bench.choose("approve", case)
    run(bench, "outage", role="executor")
    assert gate(bench, "executor") == "outage"
    bench.wait(901)
    bench.act("executor", "claim")
    assert bench.act("executor", "check", command=COMMAND).allowed


def refusal(bench, role, case):
    with pytest.raises(VillageError) as caught:
        bench.act(role, "claim", case=case)
    return type(caught.value), str(caught.value)


def test_a_personal_case_exists_only_with_consent_and_only_for_the_role_whose_turn_it_is(bench):
    bench.report(personal=True)
    no_such_case = refusal(bench, "investigator", 99)
    assert (gate(bench), refusal(bench, "investigator", 1)) == ("no_work", no_such_case)
    with pytest.raises(VillageError, match="consent"):
        bench.choose("offer")
    bench.choose("offer", consent=True)
    assert gate(bench) == 1
    assert refusal(bench, "executor", 1) == refusal(bench, "verifier", 1) == no_such_case
    bench.begin_executing()
    assert refusal(bench, "investigator", 1) == no_such_case
    with pytest.raises(ForbiddenError):
        bench.act("executor", "check", case=99, command="mail the letter")
    assert bench.case(2).personal
    bench.choose("abort")
    assert refusal(bench, "executor", 1) == no_such_case and bench.review().needs_consent


def test_a_case_that_turns_out_personal_is_taken_from_the_agent(bench):
    bench.report()
    bench.act("investigator", "claim")
    bench.report(personal=True)
    with pytest.raises(NotFoundError):
        bench.act("investigator", "read")
    assert bench.case().needs_you


def test_personal_cases_have_a_budget_of_their_own(bench):
    bench.report(personal=True)
    bench.choose("offer", consent=True)
    bench.report("logs:b:errors")
    run(bench, tokens=1_000, case=2)
    assert gate(bench) == 1
    run(bench, tokens=100)
    assert gate(bench) == "capped"
