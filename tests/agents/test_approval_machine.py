"""Any order of moves by anyone: a yes needs a current approval, and no role acts as another.

The machine keeps its own account of what was approved and who holds what, from the calls that
succeeded, and never looks at a dossier, a hash or a claim.
"""

import tempfile
from collections import Counter
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from tests.support.agents import AgentBench, a_plan, a_step
from village_server.desk import intake
from village_server.errors import VillageError

MAY = {
    "investigator": {"claim", "read", "plan", "give_up"},
    "executor": {"claim", "read", "check", "step", "give_up"},
    "verifier": {"claim", "read", "verdict", "give_up"},
}
WAITING = {"triage": "investigator", "executing": "executor", "verifying": "verifier"}
COMMANDS = ["docker restart a", "docker restart b", "docker restart c"]
NEAR_MISSES = ["docker restart a ", "Docker restart a", "docker restart", "docker restart a;b", ""]

numbers = st.sampled_from([1, 1, 1, 2])
agents = st.sampled_from([(role, f"{role}{n}") for role in MAY for n in ("", "-2")])
plans = st.lists(st.sampled_from(COMMANDS), min_size=1, max_size=2, unique=True)
ages = st.sampled_from([0, 0, 0, 1])  # How many versions out of date the caller is.
seen = Counter()


class Desk(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.bench = AgentBench(Path(self.folder.name))
        self.errors, self.personal, self.consented = {}, set(), set()
        self.posted, self.approved, self.holder, self.claims = {}, {}, {}, {}
        for number in (1, 2):
            self.find(number, errors=2, personal=False)

    def teardown(self):
        self.bench.database.close()
        self.folder.cleanup()

    def lose(self, number):
        """The approval and the holder's turn are over."""
        seen["approvals lost"] += self.approved.pop(number, None) is not None
        self.holder.pop(number, None)

    def attempt(self, agent, name, number, age=0, **fields):
        (role, key), before = agent, self.bench.case(number)
        if name not in ("claim", "read", "check"):
            fields["version"] = max(0, before.version - age)
        try:
            reply = self.bench.act(role, name, key, case=number, **fields)
        except VillageError:
            assert self.bench.case(number) == before
            return None
        seen[name] += 1
        assert name in MAY[role] and age == 0
        assert number not in self.personal or number in self.consented
        if name == "claim":
            assert WAITING[before.state] == role and number not in self.holder
            self.holder[number], self.claims[number] = agent, (agent, reply.claim)
        assert self.holder[number] == agent
        return reply

    @rule(
        number=numbers,
        errors=st.sampled_from([2, 3, 12]),
        personal=st.sampled_from([False] * 7 + [True]),
    )
    def find(self, number, errors, personal):
        if (errors > 9) != (self.errors.get(number, 0) > 9) and number in self.approved:
            self.lose(number)
        if personal and number not in self.personal:
            self.personal.add(number)
            self.lose(number)
        self.errors[number] = errors
        self.bench.report(f"logs:{number}:errors", errors=errors, personal=personal)

    @rule(number=numbers, agent=agents, commands=plans, age=ages, data=st.data())
    def anyone_tries_anything(self, number, agent, commands, age, data):
        agent = data.draw(st.sampled_from([agent, self.holder.get(number, agent)]))
        name = data.draw(st.sampled_from(["claim", "read", "plan", "step", "verdict", "give_up"]))
        self.play(agent, name, number, commands, 0 if name in ("claim", "read") else age)

    def play(self, agent, name, number, commands, age=0):
        fields = {
            "plan": {"plan": a_plan(steps=[a_step(command=command) for command in commands])},
            "step": {"step": len(commands), "outcome": "done"},
            "verdict": {"result": "fixed", "evidence": "Seen"},
            "give_up": {"reason": "No idea"},
        }
        reply = self.attempt(agent, name, number, age, **fields.get(name, {}))
        if reply and name == "plan":
            self.posted[number] = commands
        if reply and name in fields and not reply.is_still_yours:
            self.lose(number)

    @initialize(commands=plans, moves=st.sampled_from([4, 2, 3, 6, 1, 4]))
    def begin_somewhere(self, commands, moves):
        self.the_right_party_gets_on(1, commands, moves)

    @rule(number=numbers, commands=plans, moves=st.integers(1, 4))
    def the_right_party_gets_on(self, number, commands, moves):
        """Left to chance, few runs would get as far as an approval."""
        for _ in range(moves):
            state, holder = self.bench.case(number).state, self.holder.get(number)
            if holder:
                name = {"investigator": "plan", "executor": "step", "verifier": "verdict"}
                self.play(holder, name[holder[0]], number, commands)
            elif state in WAITING:
                self.play((WAITING[state],) * 2, "claim", number, commands)
            else:
                self.owner_chooses(number, "approve" if state == "decision" else "offer", 0, True)

    @rule(
        number=numbers,
        choice=st.sampled_from(["approve", "change", "abort", "offer"]),
        age=ages,
        consent=st.booleans(),
    )
    def owner_chooses(self, number, choice, age, consent):
        version = self.bench.case(number).version - age
        try:
            self.bench.choose(choice, number, version=version, note="So", consent=consent)
        except VillageError:
            return
        assert age == 0
        self.lose(number)
        if choice == "approve":
            self.approved[number] = self.posted[number]
        if choice == "offer" and consent and number in self.personal:
            self.consented.add(number)

    @rule(number=numbers)
    def the_holder_is_out_of_date(self, number):
        if number in self.holder:
            self.play(self.holder[number], "give_up", number, [], age=1)

    @rule(number=numbers, event=st.sampled_from(["clear", "close", "outage", "finished"]))
    def something_ends(self, number, event):
        if event == "clear":
            intake.clear(self.bench.desk, f"logs:{number}:errors")
        elif event == "close":
            self.bench.close(number)
            self.lose(number)
        elif number in self.holder:
            (role, key), claim = self.claims[number]
            self.bench.act(role, "run", key, claim=claim, tokens=1, ending=event)
            del self.holder[number]
            if event == "finished":
                self.lose(number)

    @rule(seconds=st.sampled_from([60, 901, 1_801]))
    def time_passes(self, seconds):
        self.bench.wait(seconds)

    @invariant()
    def a_yes_needs_a_current_approval(self):
        for number in (1, 2):
            # Deadlines and monitors end turns too. This only ever takes from the account.
            case = self.bench.case(number)
            if case.state in ("review", "failed", "closed"):
                self.lose(number)
                self.consented.discard(number)
            elif case.role is None:
                self.holder.pop(number, None)
            askers = {("executor", "executor"), ("executor", "executor-2"), self.holder.get(number)}
            for agent in sorted(askers - {None}):
                is_entitled = agent[0] == "executor" and self.holder.get(number) == agent
                allowed = self.approved.get(number, []) if is_entitled else []
                asked = COMMANDS + NEAR_MISSES if is_entitled else self.posted.get(number, [])
                granted = [c for c in asked if self.attempt(agent, "check", number, command=c)]
                assert sorted(granted) == sorted(allowed)


def test_no_yes_without_a_current_approval_and_no_role_acts_as_another():
    run_state_machine_as_test(Desk, settings=settings(max_examples=60, stateful_step_count=40))
    # The runs went deep enough to mean something.
    assert min(seen[name] for name in ("check", "approvals lost", "step", "verdict")) > 2, seen
