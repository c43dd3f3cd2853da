"""Real Hermes, set up by the one command, with a scripted model."""

import json
import re

import pytest
import yaml
from playwright.sync_api import expect

from tests.agents.crew import desk, hermes_crew
from tests.hermes.model import TOKENS
from tests.support.agents import a_plan, a_step
from tests.support.browser import open_island, wait_until
from tests.support.processes import ROOT, eventually
from tests.support.server import Server, bearer

pytestmark = pytest.mark.services

ROLES = ("investigator", "executor", "verifier")
SHARED_TOOLS = {"gate", "claim", "read", "recall", "give_up"}
# This lane's building is by the notice board, which makes for the shortest walk.
FINDING = {"fingerprint": "locks:backup:stale", "lane": "life_admin", "facts": {"errors": 2}}


@pytest.fixture
def crew(tmp_path):
    with Server(tmp_path) as server, hermes_crew(server) as crew:
        yield crew


def report(server):
    server.http.post(
        "/api/in/findings", json=FINDING, headers=bearer(server.key)
    ).raise_for_status()


def state_of_case(server):
    return next(
        (case["state"] for case in server.state()["cases"] if case["number"] == 1), "closed"
    )


def tools_of(*own):
    return {f"mcp__village__{name}" for name in (*SHARED_TOOLS, *own)}


def investigator(may_go_on, command):
    case = yield desk("read", case=1)
    assert (yield desk("recall", query=case["title"])) == {"cases": []}
    may_go_on.wait(120)
    about = {"case": 1, "version": case["version"]}
    step = a_step(what="Remove the <b>lock</b>", target="backup.lock", command=command)
    returned = yield desk("plan", plan=a_plan(steps=[step]), **about)
    assert "`delete`" in returned["refused"]
    step |= {"action": "delete", "undo": "The next backup makes a new one."}
    yield desk("plan", plan=a_plan(steps=[step], assumptions=["No backup runs."]), **about)


def executor(precious):
    case = yield desk("read", case=1)
    assert case["answers"] == ["Nobody"]
    blocked = yield "terminal", {"command": f"rm {precious}"}
    assert "not in the approved plan" in blocked["error"]
    ran = yield "terminal", {"command": case["plan"]["steps"][0]["command"]}
    note = f"Exit code {ran['exit_code']}"
    yield desk("step", case=1, version=case["version"], step=1, outcome="done", note=note)


def verifier():
    case = yield desk("read", case=1)
    evidence = f"The journal says: {case['journal'][0]['note']}"
    yield desk("verdict", case=1, version=case["version"], result="fixed", evidence=evidence)


def add_to_config(crew, role, text):
    path = crew.profile(role) / "config.yaml"
    path.write_text(yaml.safe_dump(yaml.safe_load(path.read_text()) | yaml.safe_load(text)))


def grant_a_shell(crew):
    manual = (ROOT / "docs/agents.md").read_text()
    add_to_config(crew, "executor", re.search(r"```yaml\n(.*?)```", manual, re.DOTALL)[1])


def see_the_robot_post_its_plan(page):
    robot = "village.cues().filter(cue => cue.actor === 'investigator:1')"
    wait_until(page, f"{robot}.some(cue => cue.activity === 'idle' && cue.faces_viewer)")
    wait_until(page, "village.cues().some(cue => cue.name === 'plan')")
    page.evaluate("village.frame('investigator:1', 6), village.draw()")
    page.mouse.click(**page.evaluate("village.locate('investigator:1')"))
    page.get_by_role("button", name="Review plan").click()


def test_one_case_from_finding_to_closed(crew, page):
    server, model = crew.server, crew.model
    lock, precious = server.folder / "backup.lock", server.folder / "photos"
    for path in (lock, precious):
        path.touch()
    crew.set_up()
    grant_a_shell(crew)
    may_go_on = model.gate("investigator", 0)
    model.parts = {
        "investigator": investigator(may_go_on, f"rm {lock}"),
        "executor": executor(precious),
        "verifier": verifier(),
    }
    open_island(page, f"{server.url}/?debug&quality=simple#key={server.key}")

    report(server)
    crew.tick()
    wait_until(page, "village.actors().some(actor => actor.id === 'investigator:1')")
    may_go_on.set()
    wait_until(page, "village.cues().some(cue => cue.actor === 'less' && cue.activity === 'ring')")
    crew.rest()
    asked = len(model.requests)
    crew.dispatch()  # With the plan waiting for the owner, it wakes nobody.
    assert (crew.runs(), len(model.requests), lock.exists()) == ([], asked, True)

    see_the_robot_post_its_plan(page)
    panel = page.locator(".plan")
    for text in ("high risk", "Remove the <b>lock</b>", f"rm {lock}", "No backup runs."):
        expect(panel).to_contain_text(text)

    panel.get_by_label("Is anyone watching?").fill("Nobody")
    panel.get_by_role("button", name="Approve").click()
    expect(panel).to_contain_text("Waiting for the executor")
    crew.dispatch()
    expect(panel).to_contain_text("Done. Exit code 0")
    assert (lock.exists(), precious.exists()) == (False, True)
    crew.dispatch()
    expect(panel).to_contain_text("Verdict: Fixed")
    page.get_by_role("button", name="Done").click()
    eventually(lambda: state_of_case(server), "closed")
    (alarm,) = server.state()["cases"]
    assert (alarm["lane"], alarm["needs_you"]) == ("security", True)

    crew.rest()
    assert model.tools == {
        "investigator": tools_of("plan"),
        "executor": tools_of("check", "step") | {"terminal", "process"},
        "verifier": tools_of("verdict"),
    }
    keys = [(crew.profile(role) / "village.key").read_text() for role in ROLES]
    assert not any(key in request for key in keys for request in model.requests)
    assert crew.tokens_reported() == TOKENS * model.answers


def test_setting_up_twice_changes_nothing_and_an_outage_pauses_the_case(crew):
    server, home = crew.server, crew.hermes.home
    # The owner's model has its key in `.env`, beside one that no role may have.
    config = json.loads((home / "config.yaml").read_text())
    config["model"]["api_key"] = "${HOUSE_API_KEY}"
    (home / "config.yaml").write_text(json.dumps(config))
    (home / ".env").write_text("HOUSE_API_KEY=from-the-env-file\nDOOR_CODE=1234\n")
    crew.profile("verifier").mkdir(parents=True)
    (crew.profile("verifier") / "SOUL.md").write_text("My own words.")
    crew.hermes.create_due_jobs({"name": "mine", "prompt": "Hello"})

    def read(paths):
        return {path: path.read_bytes() for path in paths}

    owners = read([home / "config.yaml", home / ".env", crew.profile("verifier") / "SOUL.md"])
    written = [line[7:] for line in crew.set_up().splitlines() if line.startswith("wrote")]
    ours = read(home / path for path in written)
    assert {path.stat().st_mode & 0o777 for path in ours} == {0o600}
    assert "wrote" not in crew.set_up()
    assert read(owners | ours) == owners | ours
    assert [job["name"] for job in crew.jobs()] == ["mine", "village-case-gate"]
    assert len(server.command("key", "list", "--data", server.data).stdout.splitlines()) == 4

    add_to_config(crew, "investigator", "agent: {api_max_retries: 1}")
    report(server)
    crew.tick()
    eventually(lambda: bool(crew.model.requests), patience=120)
    (run,) = crew.runs()
    (role,) = run.children()
    assert "DOOR_CODE" in run.environ() and "DOOR_CODE" not in role.environ()
    crew.model.let("outage", 0)
    eventually(lambda: state_of_case(server), "paused", patience=120)
    assert crew.model.tools["investigator"] == tools_of("plan")
    assert crew.model.credentials == {"Bearer from-the-env-file"}
    crew.rest()
