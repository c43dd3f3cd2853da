"""Real Hermes at the desk, with a model that plays each role from a script."""

import json
import re
import subprocess
import time
from collections import defaultdict
from contextlib import closing, contextmanager

import psutil

from tests.hermes.model import ScriptedModel, scripted_model, tool_call
from tests.hermes.real import PROGRAM, Hermes, keep_offline
from tests.support.processes import eventually
from tests.support.server import VILLAGE
from village_server.sources.hermes.home import read_home
from village_server.store.database import open_database


class DeskModel(ScriptedModel):
    """A part is a generator, which yields tool calls and is sent what each one gave."""

    def __init__(self):
        super().__init__()
        self.parts, self.tools, self.requests = {}, defaultdict(set), []
        self.answers = 0

    def reply(self, request):
        self.requests.append(json.dumps(request))
        asked = re.search(r"You hold case \d+, as the (\w+)", self.requests[-1])
        if not (asked and request.get("tools")):
            return super().reply(request)
        role, last = asked[1], request["messages"][-1]
        self.tools[role] |= {tool["function"]["name"] for tool in request["tools"]}
        if role not in self.parts:
            self.gate("outage", 0).wait(120)
            return None
        self.answers += 1
        try:
            return tool_call(
                *self.parts[role].send(_result(last) if last["role"] == "tool" else None)
            )
        except StopIteration:
            return {"role": "assistant", "content": "Finished."}


def _result(message):
    """Hermes wraps a tool's reply in JSON of its own, and that in words of warning."""
    text = message["content"]
    wrapped, _ = json.JSONDecoder().raw_decode(text, text.index("{"))
    return json.loads(wrapped["result"]) if "result" in wrapped else wrapped


def desk(name, **arguments):
    return f"mcp__village__{name}", arguments


class Crew:
    def __init__(self, server, model, hermes):
        self.server, self.model, self.hermes = server, model, hermes

    def profile(self, role):
        return self.hermes.home / "profiles" / f"village-{role}"

    def set_up(self):
        command = [VILLAGE, "agents", "setup", "--program", PROGRAM, "--data", self.server.data]
        env = self.hermes.env | {"VILLAGE_URL": self.server.url}
        done = subprocess.run(command, env=env, capture_output=True, text=True, timeout=120)
        assert done.returncode == 0, done.stderr
        for profile in (self.hermes.home / "profiles").iterdir():
            keep_offline(profile)
        return done.stdout

    def tick(self):
        """Run the dispatcher's job now, as the gateway would within the minute."""
        assert self.hermes.start("cron", "run", "village-case-gate").wait(60) == 0
        job = self.jobs()[-1]
        assert job["last_status"] == "ok", job["last_error"]
        shown = read_home(self.hermes.home, time.time()).jobs["village-case-gate"]
        assert (shown.state, shown.ended_at) == ("idle", None), "It would call up a robot."

    def dispatch(self):
        """The job's script alone, which spares the time that Hermes takes to start."""
        script = self.hermes.home / "scripts/village-case-gate.sh"
        subprocess.run(["bash", script], env=self.hermes.env, check=True, timeout=60)

    def jobs(self):
        return json.loads((self.hermes.home / "cron/jobs.json").read_text())["jobs"]

    def tokens_reported(self):
        with closing(open_database(self.server.data)) as database:
            return database.execute("SELECT sum(tokens) FROM claims").fetchone()[0]

    def runs(self):
        """They outlive the dispatcher, and are known by this test's own folder."""
        processes = psutil.process_iter(["cmdline"])
        ours = {"work", str(self.hermes.home)}
        return [process for process in processes if ours <= set(process.info["cmdline"] or ())]

    def rest(self):
        eventually(self.runs, [], patience=120)


@contextmanager
def hermes_crew(server):
    with scripted_model(DeskModel) as model, Hermes(server.folder / "owner", model) as hermes:
        crew = Crew(server, model, hermes)
        try:
            yield crew
        finally:
            for run in crew.runs():
                for process in [*run.children(recursive=True), run]:
                    process.kill()
