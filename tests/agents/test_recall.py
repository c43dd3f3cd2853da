"""Full-text recall over closed cases."""

import pytest

from tests.support.agents import COMMAND
from village_server.desk.agents.agency import ForbiddenError
from village_server.desk.agents.operations import ROLES


def found(bench, query, role="investigator"):
    return [case["case"] for case in bench.act(role, "recall", query=query).cases]


def who_finds(bench, query):
    return [role for role in ROLES if found(bench, query, role)]


def test_each_role_recalls_its_own_part_of_a_case_once_it_is_closed(bench):
    bench.report(title="Cinema trouble")
    bench.reach_verdict("fixed")
    assert who_finds(bench, "cinema") == []
    bench.close()
    assert who_finds(bench, "cinemas") == list(ROLES)
    assert who_finds(bench, "transcoder") == ["investigator"]
    assert who_finds(bench, "nine") == ["investigator", "executor"]
    assert who_finds(bench, "logbook") == ["investigator", "verifier"]
    shown = bench.act("executor", "recall", query="cinema").model_dump_json()
    assert COMMAND in shown and "transcoder" not in shown and "logbook" not in shown


def test_a_case_that_no_agent_worked_on_is_only_the_investigators(bench):
    bench.report(title="Cinema trouble")
    bench.close()
    assert who_finds(bench, "cinema") == ["investigator"]


def test_what_worked_is_recalled_when_the_case_returns(bench):
    bench.report()
    bench.reach_verdict("fixed")
    for _ in range(2):
        bench.close()
        bench.wait(1)
        bench.report()
        assert found(bench, "transcoder") == [1]


def test_personal_cases_and_refusals_are_recalled_by_nobody(bench):
    bench.report(title="Letter", personal=True)
    bench.report("mail:b:unread", title="Letter")
    with pytest.raises(ForbiddenError):
        bench.act("executor", "check", case=2, command="letter")
    for number in (1, 2, 3):
        bench.close(number)
    assert found(bench, "letter") == [2]
    bench.report("mail:b:unread", title="Letter", personal=True)
    assert found(bench, "letter") == []


@pytest.mark.parametrize(
    "query", ['") OR findings : ("transcoder', "findings:transcoder", "trans*", "NEAR(", "\0", ""]
)
def test_a_query_is_only_ever_words(bench, query):
    bench.report()
    bench.reach_verdict("fixed")
    bench.close()
    assert found(bench, query, "executor") == []
