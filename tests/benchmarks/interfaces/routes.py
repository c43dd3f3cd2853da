"""Every route, asked as it is meant to be. A refusal fails the benchmark."""

import json
import re
import time
from contextlib import closing
from http.client import HTTPConnection

from tests.storage.outputs import md_pass, mdstat
from tests.support import spans
from tests.support.agents import COMMAND, a_plan
from tests.support.routes import api_routes
from tests.support.server import bearer

ROUNDS = 5
UNTIMED = {"POST /api/story/season": "it is refused until every arc has ended"}


class Timer:
    def __init__(self, callers):
        self.server, self.keys, self.times = callers.server, callers.keys, []

    def __call__(self, route, body=None, scope="owner", query="", **parts):
        """Each has a new connection. A stream is timed until the end of its first event."""
        method, path = route.split()
        content = body if isinstance(body, str | None) else json.dumps(body)
        headers = bearer(self.keys[scope]) | {"Content-Type": "application/json"}
        with closing(HTTPConnection("127.0.0.1", self.server.port, timeout=60)) as connection:
            began = time.perf_counter()
            connection.request(method, path.format(**parts) + query, content, headers)
            with connection.getresponse() as reply:
                kind = reply.headers.get_content_type()
                text = reply.readline() if kind == "text/event-stream" else reply.read()
                self.times.append((route + re.sub(r"=.*", "", query), time.perf_counter() - began))
        assert reply.status < 300, (route, text)
        return json.loads(text) if kind == "application/json" else None


def sending(ask, round):
    ask("POST /api/signals", {"kind": "run_started", "name": "chore1"})
    for method in ("GET", "POST"):
        ask(f"{method} /ping/{{key}}/{{rest}}", key=ask.server.key, rest="chore1")
    ask("POST /api/in/claude-code", {"session_id": f"s{round}", "hook_event_name": "PreToolUse"})
    ask("POST /api/in/storage/{name}", mdstat(md_pass(percent=f"{round}.5")), name="array")
    ask("POST /v1/traces", spans.request(spans.span(round + 1, "invoke_agent")))
    ask(
        "POST /api/in/alertmanager", {"alerts": [{"status": "firing", "labels": {"n": f"{round}"}}]}
    )
    ask("POST /api/in/uptime-kuma", {"monitor": {"id": round}, "heartbeat": {"status": 0}})


def looking(ask, round):
    for path in ("state", "stream", "camera", "timeline", "gazette", "story", "session"):
        ask(f"GET /api/{path}")
    ask("GET /healthz")
    ask("GET /api/stream", query=f"?at={time.time() - (round + 1) * 400_000}")
    ask("GET /api/runs", query="?" + "&".join(f"job=chore{n}" for n in range(50)))


def settling(ask, round):
    """One case from its finding to its close, and another that an agent gives up."""

    def agent(role, name, **body):
        return ask(f"POST /api/agents/{name}", body, role)

    found = [{"fingerprint": f"bench:{round}:{what}", "facts": {"errors": 2}} for what in "ab"]
    case, other = ask("POST /api/in/findings", found)["cases"]
    ask("GET /api/agents/gate", scope="investigator")
    agent("investigator", "gate")
    claimed = agent("investigator", "claim", case=other)
    agent("investigator", "give_up", case=other, version=claimed["version"], reason="No logs")
    agent("investigator", "run", claim=claimed["claim"], tokens=10, ending="finished")
    version = agent("investigator", "claim", case=case)["version"]
    agent("investigator", "read", case=case)
    agent("investigator", "recall", query="transcoder errors")
    agent("investigator", "plan", case=case, version=version, plan=a_plan())
    version = ask("GET /api/cases/{number}/plan", number=case)["version"]
    ask("POST /api/cases/{number}/plan", {"version": version, "choice": "approve"}, number=case)
    version = agent("executor", "claim", case=case)["version"]
    agent("executor", "check", case=case, command=COMMAND)
    agent("executor", "step", case=case, version=version, step=1, outcome="done")
    version = agent("verifier", "claim", case=case)["version"]
    agent("verifier", "verdict", case=case, version=version, result="fixed", evidence="Quiet")
    ask("GET /api/cases")
    version = ask("GET /api/cases/{number}", number=other)["case"]["version"]
    ask("POST /api/cases/{number}/actions", {"action": "done", "version": version}, number=other)


def admitting(ask, round):
    address = ask.server.url
    key = ask("POST /api/keys", {"name": f"key{round}", "scope": "view"})["key"]
    ask("POST /api/session", {"key": key})
    ask("POST /api/devices/{id}/revoke", id=ask("GET /api/keys")["devices"][0]["id"])
    ask("DELETE /api/session")
    ask("POST /api/keys/revoke", {"name": f"key{round}"})
    ask("POST /api/walls", {"name": f"wall{round}", "address": address})
    ask("POST /api/pairing", {"scope": "view", "address": address})
    ask("POST /api/pairing/revoke")


def tuning(ask, round):
    for path in ("pushes", "privacy", "story/settings"):
        ask(f"GET /api/{path}")
    ask("POST /api/pushes/test")
    ask("POST /api/settings/trial", {"kind": "docker", "name": "host0"})
    changes = {"aliases": {"app1": f"Films {round}"}}
    ask("POST /api/settings", {"version": ask("GET /api/settings")["version"], "changes": changes})
    draft = {"soul": {"goal": "nap"}}
    for what in ("check", "audition"):
        ask(f"POST /api/souls/{{who}}/{what}", draft, who="kai")
    version = ask("GET /api/souls/{who}", who="kai")["version"]
    version = ask("POST /api/souls/{who}", draft | {"version": version}, who="kai")["version"]
    ask("POST /api/souls/{who}/restore", {"version": version}, who="kai")
    ask("POST /api/story/check")


def route_times(callers):
    ask = Timer(callers)
    for flow in (sending, settling, admitting, tuning, looking):  # By then a name has an alias.
        for round in range(ROUNDS):
            flow(ask, round)
    # These two are allowed only so often.
    ask("POST /api/wake/{resident}", resident="nora")
    for pet in ("moth", "newt", "snail"):
        ask("POST /api/story/whispers", {"to": "kai", "text": f"Frank has a pet {pet}"})
    untimed = api_routes() - {what.partition("?")[0] for what, _ in ask.times}
    assert untimed == UNTIMED.keys(), untimed
    return ask.times
