"""The ways in which hooks mislead. Raw payloads go through the hook's own filter."""

import json

import pytest

from tests.support.world import Bench
from village_server import limits
from village_server.facts.crew import IDLE, THINKING, USING_A_TOOL, WAITING
from village_server.sources.base import Delivery
from village_server.sources.crew import read_hook

CHILD = {"agent_id": "child", "agent_type": "general-purpose"}


class Session(Bench):
    def fire(self, event, late=0, **fields):
        """`late` is how many seconds the hook took to get here."""
        self.wait(1)
        payload = {"session_id": "one", "hook_event_name": event} | fields
        sent = self.clock.now().wall - late
        self.send(*read_hook(Delivery(json.dumps(payload).encode(), "", {}, sent)))
        return self.states()

    def states(self):
        """The session's own state, then its sub-agents'."""
        return [member.state for member in self.village.state().crew]

    def after(self, seconds):
        self.wait(seconds)
        return self.states()


@pytest.fixture
def agent():
    session = Session()
    assert session.fire("SessionStart", source="startup") == ["idle"]
    assert session.fire("UserPromptSubmit") == ["working"]
    return session


def test_an_interrupt_sends_nothing_so_work_expires(agent):
    assert agent.after(THINKING - 1) == ["working"]
    assert agent.after(1) == ["idle"]


def test_an_open_tool_is_given_longer_and_a_cancelled_one_still_expires(agent):
    agent.fire("PreToolUse", tool_use_id="a")
    assert agent.after(USING_A_TOOL - 1) == ["working"]
    assert agent.after(1) == ["idle"]


def test_a_cancelled_tool_does_not_lengthen_the_next_turn(agent):
    agent.fire("PreToolUse", tool_use_id="a")
    agent.fire("UserPromptSubmit")
    assert agent.after(THINKING) == ["idle"]


@pytest.mark.parametrize(
    ("event", "fields"),
    [
        ("Stop", {}),
        ("StopFailure", {"error": "rate_limit"}),
        ("Interrupt", {}),
        ("PostToolUseFailure", {"is_interrupt": True}),
        ("Notification", {"notification_type": "idle_prompt"}),
    ],
)
def test_every_sign_of_a_turns_end_ends_it(agent, event, fields):
    assert agent.fire(event, **fields) == ["idle"]


def test_a_killed_process_sends_nothing_so_its_session_expires(agent):
    agent.fire("SubagentStart", **CHILD)
    assert agent.after(THINKING) == ["idle"]
    assert agent.after(IDLE) == []


def test_a_killed_sub_agent_is_found_out_at_the_next_stop(agent):
    agent.fire("SubagentStart", **CHILD)
    agent.fire("SubagentStart", agent_id="other")
    going = [{"id": "other", "status": "running"}, {"id": "child", "status": "killed"}]
    assert agent.fire("Stop", background_tasks=going) == ["idle", "working"]
    assert agent.fire("SessionEnd") == []


@pytest.mark.parametrize("fields", [{"agent_id": "stranger", "agent_type": ""}, {}])
def test_a_sub_agents_stop_with_no_start_changes_nothing(agent, fields):
    assert agent.fire("SubagentStop", **fields) == ["working"]


def test_a_background_sub_agent_outlives_its_tool_call_and_the_turn(agent):
    agent.fire("PreToolUse", tool_name="Agent", tool_use_id="a")
    agent.fire("SubagentStart", **CHILD)
    agent.fire("PostToolUse", tool_use_id="a", tool_response={"status": "async_launched"})
    assert agent.fire("Stop") == ["idle", "working"]
    assert agent.fire("SubagentStop", **CHILD) == ["idle"]


def test_a_parent_works_for_as_long_as_the_sub_agent_that_it_waits_for(agent):
    agent.fire("PreToolUse", tool_name="Agent", tool_use_id="a")
    for _ in range(20):
        agent.wait(100)
        assert agent.fire("PostToolUse", **CHILD) == ["working", "working"]


def test_a_resumed_sub_agent_and_a_doubled_event_are_one_gnome(agent):
    for event in ("SubagentStart", "SubagentStop", "SubagentStart", "SubagentStart"):
        states = agent.fire(event, **CHILD)
    assert states == ["working", "working"]


def test_waiting_outranks_working_and_keeps_its_age(agent):
    agent.fire("PermissionRequest")
    asked = agent.clock.now().wall
    agent.fire("PreToolUse", tool_use_id="another")
    agent.fire("PermissionRequest")
    assert agent.fire("PostToolUse", **CHILD) == ["waiting", "working"]
    assert agent.village.state().crew[0].since == asked


@pytest.mark.parametrize(
    ("event", "state"),
    [("PostToolUse", "working"), ("UserPromptSubmit", "working"), ("Stop", "idle")],
)
def test_an_answer_is_never_reported_so_the_next_step_clears_waiting(agent, event, state):
    assert agent.fire("PermissionRequest") == ["waiting"]
    assert agent.fire(event) == [state]


def test_the_result_of_a_tool_from_the_same_batch_is_no_answer(agent):
    for call in ("before", "asked about"):
        agent.fire("PreToolUse", tool_use_id=call)
    agent.fire("PermissionRequest")
    agent.fire("PreToolUse", tool_use_id="after")
    assert [agent.fire("PostToolUse", tool_use_id=c) for c in ("before", "after")] == [
        ["waiting"]
    ] * 2
    assert agent.fire("PostToolUse", tool_use_id="asked about") == ["working"]


def test_after_a_denial_the_result_of_a_later_tool_clears_waiting(agent):
    agent.fire("PreToolUse", tool_use_id="denied")
    agent.fire("PermissionRequest")
    agent.wait(20)
    agent.fire("PreToolUse", tool_use_id="instead")
    assert agent.fire("PostToolUse", tool_use_id="instead") == ["working"]


def test_a_sub_agent_interrupted_at_its_question_goes_once_the_owner_types_on(agent):
    agent.fire("PermissionRequest", **CHILD)
    agent.wait(THINKING)
    assert agent.fire("UserPromptSubmit") == ["working"]


def test_waiting_times_out(agent):
    agent.fire("PermissionRequest")
    assert agent.after(WAITING - 1) == ["waiting"]
    assert agent.after(1) == ["idle"]


def test_a_question_to_the_owner_is_waiting(agent):
    assert agent.fire("PreToolUse", tool_name="AskUserQuestion") == ["waiting"]


def test_a_late_permission_notice_does_not_bring_waiting_back(agent):
    agent.fire("PermissionRequest")
    agent.fire("PostToolUse")
    assert agent.fire("Notification", notification_type="permission_prompt") == ["working"]


def test_compaction_resets_nothing_and_a_vetoed_stop_is_reopened(agent):
    assert agent.fire("SessionStart", source="compact") == ["working"]
    agent.fire("Stop")
    assert agent.fire("PreCompact", trigger="manual") == ["idle"]
    assert agent.fire("PreToolUse") == ["working"]


@pytest.mark.parametrize(("end", "states"), [("Stop", ["idle"]), ("SessionEnd", [])])
def test_an_event_that_was_overtaken_by_the_end_revives_nobody(agent, end, states):
    agent.fire(end)
    assert agent.fire("PreToolUse", late=1.5) == states


def test_a_sub_agents_overtaken_start_revives_nobody(agent):
    agent.fire("SubagentStop", **CHILD)
    assert agent.fire("SubagentStart", late=1.5, **CHILD) == ["working"]
    agent.fire("SessionEnd")
    assert agent.fire("SubagentStart", late=1.5, agent_id="other") == []


def test_a_session_that_began_before_the_village_appears_at_its_first_step():
    assert Session().fire("PostToolUse") == ["working"]


@pytest.mark.parametrize(
    ("fields", "role"),
    [
        ({"agent_type": "code-reviewer", "tool_name": "Edit"}, "verify"),
        ({"agent_type": "test-runner"}, "test"),
        ({"tool_name": "Bash", "tool_input": {"command": "cd x && .venv/bin/pytest -q"}}, "test"),
        ({"tool_name": "Bash", "tool_input": {"command": "npm run build"}}, "build"),
        ({"tool_name": "Bash", "tool_input": {"command": "make deploy"}}, "deploy"),
        ({"tool_name": "Bash", "tool_input": {"command": "ls tests; mkdir test"}}, "code"),
    ],
)
def test_a_role_comes_from_the_agents_type_or_its_tool_and_lasts(agent, fields, role):
    agent.fire("PreToolUse", **fields)
    agent.fire("PreToolUse", tool_name="Read")
    assert agent.village.state().crew[0].role == role


def test_the_longest_silent_are_forgotten_past_the_limit():
    bench = Session()
    for number in range(limits.CREW + 20):
        bench.fire("UserPromptSubmit", session_id=str(number))
    assert len(bench.village.facts.crew) == len(bench.states()) == limits.CREW
