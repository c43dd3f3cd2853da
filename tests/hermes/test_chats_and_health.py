"""Live chats, the scheduler, and tasks that wait for a person."""

import json

import pytest

from tests.hermes.homes import NOW, FakeHome


def chat(home, after=0):
    return home.status("chat", after)


def talk(home, source="telegram", **fields):
    return home.session("talk", began=-90_000, source=source, **fields)


def test_a_chat_runs_only_during_a_turn_and_counts_only_that_turn(home):
    session = talk(home, calls=50, tokens=5_000)
    assert chat(home) is None
    home.say(session, "user", -80_000)
    home.say(session, "assistant", -79_990, "stop")
    assert (chat(home).state, chat(home).duration) == ("idle", 10)
    home.say(session, "user", -20)
    home.say(session, "assistant", -15, "tool_calls")
    talk(home, calls=51, tokens=5_100)
    live = chat(home)
    assert (live.state, live.started_at, live.tool_calls, live.tokens) == (
        "running",
        NOW - 20,
        1,
        100,
    )
    home.say(session, "assistant", -5, "stop")
    home.say(session, "session_meta", -4)
    assert (chat(home).state, chat(home).ended_at, chat(home).tokens) == ("idle", NOW - 5, 100)


def test_a_turn_first_seen_halfway_has_no_counts(home):
    session = talk(home, tokens=5_000)
    for role, at in [("user", -500), ("assistant", -490), ("user", -20), ("tool", -10)]:
        home.say(session, role, at)
    assert (chat(home).state, chat(home).tokens) == ("running", None)


def test_a_turn_that_falls_silent_is_unknown_and_then_let_go(home):
    home.say(talk(home), "user", 0)
    states = [chat(home, after).state for after in (299, 300, 1_199, 1_200)]
    assert states == ["running", "unknown", "unknown", "idle"]
    assert chat(home, 1_200).ended_at is None


def test_a_message_from_the_future_is_no_live_turn(home):
    home.say(talk(home), "user", 7_200)
    assert chat(home).state == "idle"


@pytest.mark.parametrize(("source", "state"), [("telegram", "idle"), ("cli", "running")])
def test_a_gateway_at_rest_ends_only_its_own_failed_turns(home, source, state):
    home.say(talk(home, source), "user", -10)
    home.gateway(-11, active_agents=1)
    assert chat(home).state == "running"
    home.gateway(-5, active_agents=0)
    assert chat(home).state == state


def test_the_sessions_of_jobs_are_no_chats(home):
    home.say(home.session(), "user", -5)
    home.say(home.session("helper", source="subagent"), "user", -5)
    assert chat(home) is None


def test_chats_in_two_profiles_are_one_job(home):
    for profile in (home, FakeHome(home.path / "profiles/scout")):
        profile.say(talk(profile, tokens=10), "user", -5)
    assert (list(home.read().jobs), chat(home).tokens) == (["chat"], 20)


def test_the_scheduler_runs_fails_and_stops(home):
    home.jobs(home.job())
    assert home.read().scheduler is None
    home.tick()
    assert home.read().scheduler == "running"
    home.tick(200, well=False)
    assert home.read(after=200).scheduler == "failing"
    assert home.read(after=380).scheduler == "stopped"


def test_a_gateway_is_not_failing_before_its_first_tick(home):
    home.write("state/gateway.heartbeat", json.dumps({"start_time": NOW - 1}))
    home.tick(well=False)
    assert home.read().scheduler == "running"


def test_a_stopped_gateway_matters_only_in_a_profile_with_jobs(home):
    home.jobs(home.job())
    home.tick()
    scout = FakeHome(home.path / "profiles/scout")
    scout.tick(-9_000)
    assert home.read().scheduler == "running"
    scout.jobs(scout.job())
    assert home.read().scheduler == "stopped"


def test_tasks_wait_from_when_they_were_blocked_on_any_board(home):
    def add(board, id, status, kind=None):
        board.put("kanban.db", "tasks", id=id, status=status, block_kind=kind, created_at=NOW - 900)

    add(home, "ready", "ready")
    add(home, "on another task", "blocked", "dependency")
    assert (home.read().waiting, home.read().waiting_since) == (0, None)
    add(home, "asks", "blocked", "needs_input")
    for kind, at in [("blocked", -60), ("commented", -5)]:
        home.put("kanban.db", "task_events", task_id="asks", kind=kind, created_at=NOW + at)
    assert (home.read().waiting, home.read().waiting_since) == (1, NOW - 60)
    add(FakeHome(home.path / "kanban/boards/garden"), "done?", "review")
    assert (home.read().waiting, home.read().waiting_since) == (2, NOW - 900)
