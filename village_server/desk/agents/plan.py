"""A plan, as an investigator writes it. The descriptions are what a model reads."""

import hashlib
import json
from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from village_server.desk.agents.actions import RISKS, Action, Risk, graver_class, risk_of
from village_server.model import Model

Line = Annotated[str, Field(max_length=200)]
Text = Annotated[str, Field(max_length=2_000)]
MOST_ITEMS = 20


# Whatever `checks.py` asks for has a default, so that all of a plan's faults are named at once.
class Claim(Model):
    text: Text = Field(description="One thing that you found to be true.")
    source: Line = Field(
        "",
        description="Where you saw it: `fact:NAME` for a fact of the case, `case:NUMBER` for a "
        "recalled case, or the tool and what it was asked.",
    )


class PlanStep(Model):
    what: Text = Field(description="What is done, in plain words.")
    action: Action
    target: Line = Field("", description="The one container, job, file or device, by name.")
    command: Text = Field("", description="The exact command, on one line. Nothing else may run.")
    undo: Text = Field("", description="How to take it back. Needed unless the risk is low.")
    undo_command: Text = Field("", description="The exact command that takes it back, if any.")

    @property
    def risk(self) -> Risk:
        # An undo command is approved with the rest, so one that is plainly graver counts.
        return risk_of(graver_class(self.undo_command, self.action) or self.action)

    @property
    def commands(self) -> list[str]:
        return [command for command in (self.command, self.undo_command) if command]


class Question(Model):
    text: Text = Field(description="Something that only the owner can say.")
    suggested: Line = Field("", description="The answer that the steps are written for.")


class Plan(Model):
    summary: Text = Field(description="The cause and the remedy, in a sentence or two.")
    claims: tuple[Claim, ...] = Field((), max_length=MOST_ITEMS)
    assumptions: tuple[Text, ...] = Field(
        (), max_length=MOST_ITEMS, description="What you rely on and have not seen."
    )
    questions: tuple[Question, ...] = Field((), max_length=MOST_ITEMS)
    steps: tuple[PlanStep, ...] = Field(min_length=1, max_length=MOST_ITEMS)
    success: Text = Field("", description="What the verifier will see if it has worked.")

    @property
    def risk(self) -> Risk:
        return max((step.risk for step in self.steps), key=RISKS.index)

    def holds(self, command: str) -> bool:
        return any(command in step.commands for step in self.steps)


def approval_hash(plan: Plan, answers: Sequence[str], facts: str) -> str:
    """What an approval is bound to. `facts` is the digest of the case's material facts."""
    bound = [plan.model_dump(), list(answers), facts]
    return hashlib.sha256(json.dumps(bound, sort_keys=True).encode()).hexdigest()
