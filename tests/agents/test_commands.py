"""`village mcp`, driven by the official client; the executor's guard; the dispatcher."""

import json

import anyio
from mcp import Client, StdioServerParameters

from tests.support.agents import COMMAND, a_plan, a_step
from tests.support.server import VILLAGE


def test_a_role_gets_its_own_tools_and_never_sees_its_key(callers, server):
    key, heard = callers.keys["investigator"], []
    callers.report()

    async def investigate():
        env = server.env | {"VILLAGE_KEY": key}
        async with Client(StdioServerParameters(command=VILLAGE, args=["mcp"], env=env)) as client:

            async def call(name, **arguments):
                heard.append(await client.call_tool(name, arguments))
                return None if heard[-1].is_error else json.loads(heard[-1].content[0].text)

            heard.extend((await client.list_tools()).tools)
            names = [tool.name for tool in heard]
            assert names == ["gate", "claim", "read", "recall", "plan", "give_up"]
            case = (await call("gate"))["case"]
            about = {"case": case, "version": (await call("claim", case=case))["version"]}
            assert "one claim" in (await call("plan", plan=a_plan(claims=[]), **about))["refused"]
            assert await call("run", claim=1, tokens=0, ending="outage") is None
            assert await call("../cases/1/plan") is None
            assert (await call("plan", plan=a_plan(), **about))["state"] == "decision"
            server.stop()
            assert await call("gate") is None and "No village answers" in str(heard[-1])

    anyio.run(investigate)
    assert key not in str(heard)


def test_it_will_not_start_with_the_owners_key(server):
    done = server.command("mcp", input="")
    assert done.returncode == 1 and "role's own key" in done.stderr


def test_the_guard_blocks_all_but_the_approved_calls_and_whenever_it_cannot_ask(callers, server):
    callers.report()
    by_tool = a_step(command='mcp__docker__restart {"name": "jellyfin", "wait": 5}')
    callers.post_plan(steps=[a_step(), by_tool])
    callers.choose("approve")
    callers.ask("executor", "claim", case=1)
    key_file = server.folder / "key"
    key_file.write_text(callers.keys["executor"])

    def is_blocked(tool, **arguments):
        payload = json.dumps({"tool_name": tool, "tool_input": arguments}) if tool else "{"
        env = server.env | {"VILLAGE_CASE": "1"}
        done = server.command("agents", "guard", "--key-file", key_file, input=payload, env=env)
        assert done.returncode == 0
        return bool(done.stdout) and json.loads(done.stdout)["action"] == "block"

    assert not is_blocked("mcp__village__read", case=1)
    assert not is_blocked("terminal", command=COMMAND, timeout=30, background=False)
    assert not is_blocked("mcp__docker__restart", wait=5, name="jellyfin")
    assert is_blocked("terminal", command=COMMAND, workdir="/srv")
    assert is_blocked("execute_code", command=COMMAND)
    assert is_blocked(None)
    server.stop()
    assert is_blocked("terminal", command=COMMAND)


def test_the_dispatcher_fails_for_a_revoked_key_but_not_for_a_village_that_is_down(callers, server):
    profile = server.folder / "hermes/profiles/village-verifier"
    profile.mkdir(parents=True)
    (profile / "village.key").write_text(callers.keys["verifier"])

    def dispatch():
        done = server.command(
            "agents", "dispatch", "--hermes", profile.parents[1], "--program", "sh"
        )
        return done.returncode, done.stdout, "village-verifier" in done.stderr

    assert dispatch() == (0, "", False)
    server.command("key", "revoke", "verifier", "--data", server.data)
    assert dispatch() == (1, "", True)
    server.stop()
    assert dispatch() == (0, "", False)
