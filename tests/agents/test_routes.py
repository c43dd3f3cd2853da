"""The agents' routes, at a real server."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from tests.support.agents import COMMAND, a_plan, a_step
from tests.support.server import bearer

ROLES = ["investigator", "executor", "verifier"]
MAY = dict.fromkeys(["gate", "claim", "read", "recall", "give_up", "run"], ROLES) | {
    "plan": ["investigator"],
    "check": ["executor"],
    "step": ["executor"],
    "verdict": ["verifier"],
}


def race(*calls):
    """The statuses of calls that are let go at the same moment."""
    barrier = Barrier(len(calls))

    def run(call):
        barrier.wait()
        return call().status_code

    with ThreadPoolExecutor(len(calls)) as pool:
        return sorted(pool.map(run, calls))


def test_each_route_admits_only_its_roles(callers, server):
    callers.keys |= {scope: server.add_key(scope) for scope in ("view", "alerts")} | {"no": "vk_"}
    callers.report()

    def admitted(call):
        return [who for who in callers.keys if call(who).status_code not in (401, 403)]

    for name, roles in MAY.items():
        assert admitted(lambda who, name=name: callers.ask(who, name)) == roles, name
    for path in ("/api/cases/1/plan", "/api/cases/1/actions"):
        assert admitted(lambda who, path=path: callers.post(who, path, {})) == ["owner"]
    for path in ("/api/cases/1/plan", "/api/cases/1", "/api/cases"):
        read = admitted(lambda w, path=path: server.http.get(path, headers=bearer(callers.keys[w])))
        assert read == ["owner"]
    foreign = bearer(server.key) | {"Origin": "http://elsewhere.example"}
    assert server.http.post("/api/cases/1/plan", json={}, headers=foreign).status_code == 403


def test_of_two_racing_updates_one_wins_and_the_other_gets_409(callers, server):
    callers.keys["rival"] = server.add_key("investigator", "rival")
    for case in range(1, 6):
        callers.report(fingerprint=f"logs:{case}:errors")

        def ask(who, name, case=case, **body):
            return lambda: callers.ask(who, name, case=case, **body)

        def choose(choice, version, case=case):
            return lambda: callers.choose(choice, case, version=version)

        assert race(ask("investigator", "claim"), ask("rival", "claim")) == [200, 409]
        holder = "rival" if ask("rival", "read")().is_success else "investigator"
        plans = [a_plan(steps=[a_step(), a_step(what=what)]) for what in ("This", "That")]
        assert race(*(ask(holder, "plan", version=2, plan=plan) for plan in plans)) == [200, 409]
        assert race(choose("approve", 3), choose("approve", 3)) == [200, 409]
        ask("executor", "claim")()
        step = ask("executor", "step", version=5, step=1, outcome="done")
        assert race(step, choose("abort", 5)) == [200, 409]
        assert callers.review(case)["version"] == 6
        callers.choose("abort", case)


def test_an_approval_survives_a_kill_and_its_text_stays_off_the_island(callers, server):
    callers.report()
    callers.post_plan()
    callers.choose("approve")
    callers.ask("executor", "claim", case=1)
    server.kill()
    server.start()
    assert callers.ask("executor", "check", case=1, command=COMMAND).json() == {"allowed": True}
    assert callers.ask("executor", "check", case=1, command="docker restart x").status_code == 403
    with server.stream() as messages:
        shown = str([server.state(), next(messages)])
    assert "security" in shown and "docker restart" not in shown and "transcoder" not in shown


def test_bad_input_gets_a_clear_error_and_loses_nothing(callers):
    callers.report()
    callers.ask("investigator", "claim", case=1)
    for plan, problem in [
        (a_plan(steps=[]), "plan.steps"),
        (a_plan(steps=[a_step()] * 21), "at most 20"),
        (a_plan(steps=[a_step(action="tidy")]), "plan.steps.0.action"),
        (a_plan(risk="low"), "unknown field"),
        (a_plan(summary="x" * 2_001), "at most 2000"),
        (a_plan(claims=[]), "The plan is returned"),
    ]:
        reply = callers.ask("investigator", "plan", case=1, version=2, plan=plan)
        assert reply.status_code == 422 and problem in reply.json()["error"]
    assert callers.ask("investigator", "read", case=10**30).status_code == 422
    assert callers.review(10**30) == {"error": "There is no such case."}
    assert callers.ask("investigator", "plan", case=1, version=2, plan=a_plan()).is_success
    assert callers.choose("approve", answers=[" "]).status_code == 400
    assert callers.choose("approve").is_success
