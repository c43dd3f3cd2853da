"""Agents at a desk: a sound plan, and short ways to play each part."""

from tests.support.desk import DeskBench
from tests.support.server import bearer
from village_server.desk.agents import upkeep
from village_server.desk.agents.agency import perform
from village_server.desk.agents.claims import Agent
from village_server.desk.agents.operations import OPERATIONS, ROLES
from village_server.desk.agents.review import Decision, decide, review_of

BY_NAME = {operation.name: operation for operation in OPERATIONS}
COMMAND = "docker restart jellyfin"


def a_step(**changes):
    step = {"what": "Restart it", "action": "restart", "target": "jellyfin", "command": COMMAND}
    return step | changes


def a_plan(**changes):
    return {
        "summary": "The transcoder is wedged, and a restart frees it.",
        "claims": [{"text": "It logs errors.", "source": "fact:errors"}],
        "questions": [{"text": "Is anyone watching?", "suggested": "No"}],
        "steps": [a_step()],
        "success": "The errors stop.",
    } | changes


class AgentBench(DeskBench):
    def __init__(self, folder, **settings):
        super().__init__(folder, **settings)
        upkeep.attach(self.desk)
        for role in ROLES:
            self.add_key(role)

    def report(self, fingerprint="logs:nas:errors", errors=2, **fields):
        return super().report(fingerprint, **{"facts": {"errors": errors}} | fields)

    def case(self, number=1):
        return self.desk.cases.get(number)

    def act(self, role, name, key_name=None, **fields):
        """Unless told otherwise, it is about case 1 as it now is."""
        operation = BY_NAME[name]
        if "case" in operation.model_fields:
            fields.setdefault("case", 1)
        if "version" in operation.model_fields and "version" not in fields:
            fields["version"] = self.case(fields["case"]).version
        return perform(self.desk, Agent(key_name or role, role), operation(**fields))

    def choose(self, choice, case=1, **fields):
        fields.setdefault("version", self.case(case).version)
        decide(self.desk, case, Decision(choice=choice, **fields))

    def review(self, number=1):
        return review_of(self.desk, number)

    def post_plan(self, case=1, **changes):
        self.act("investigator", "claim", case=case)
        self.act("investigator", "plan", case=case, plan=a_plan(**changes))

    def begin_executing(self, case=1, **changes):
        self.post_plan(case, **changes)
        self.choose("approve", case)
        return self.act("executor", "claim", case=case)

    def reach_verdict(self, result, case=1):
        self.begin_executing(case)
        self.act("executor", "step", case=case, step=1, outcome="done", note="Took nine seconds")
        self.act("verifier", "claim", case=case)
        self.act("verifier", "verdict", case=case, result=result, evidence="A quiet logbook")

    def close(self, number=1):
        self.desk.transition(number, self.case(number).version, "closed", who="owner")


class Callers:
    """The owner and the three roles, at a real server."""

    def __init__(self, server, keys=None):
        self.server = server
        self.keys = keys or {role: server.add_key(role) for role in ROLES} | {"owner": server.key}

    def post(self, who, path, body):
        return self.server.http.post(path, json=body, headers=bearer(self.keys[who]))

    def ask(self, who, operation, **body):
        return self.post(who, f"/api/agents/{operation}", body)

    def review(self, case=1):
        return self.server.http.get(
            f"/api/cases/{case}/plan", headers=bearer(self.server.key)
        ).json()

    def choose(self, choice, case=1, **body):
        body = {"version": self.review(case)["version"], "choice": choice} | body
        return self.post("owner", f"/api/cases/{case}/plan", body)

    def report(self, errors=2, **fields):
        finding = {"fingerprint": "logs:nas:errors", "facts": {"errors": errors}} | fields
        return self.post("owner", "/api/in/findings", finding).raise_for_status().json()["cases"][0]

    def post_plan(self, case=1, **changes):
        version = self.ask("investigator", "claim", case=case).json()["version"]
        posted = self.ask(
            "investigator", "plan", case=case, version=version, plan=a_plan(**changes)
        )
        assert posted.is_success, posted.text
