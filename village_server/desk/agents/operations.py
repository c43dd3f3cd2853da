"""What agents may ask of the desk, and which roles may. HTTP and MCP are both made from this list.

Each docstring is the description of the tool, as a model reads it.
"""

from typing import Annotated, ClassVar, Literal, get_args

from pydantic import Field

from village_server.desk.agents.plan import MOST_ITEMS, Line, Plan, Text
from village_server.model import Model
from village_server.vocabulary import CaseRole

ROLES: tuple[CaseRole, ...] = get_args(CaseRole)
StepOutcome = Literal["done", "failed", "skipped", "undone"]
Result = Literal["fixed", "not_fixed", "unsure"]
Ending = Literal["finished", "outage"]

Number = Annotated[int, Field(ge=0, le=10**9)]
Version = Annotated[Number, Field(description="The case's version, from your last reply.")]
Said = Annotated[Text, Field(pattern=r"\S")]


class Operation(Model):
    name: ClassVar[str]
    roles: ClassVar[tuple[CaseRole, ...]] = ROLES
    is_tool: ClassVar[bool] = True


class AskGate(Operation):
    """Ask whether a case is waiting for your role."""

    name = "gate"


class ClaimCase(Operation):
    """Take a waiting case, by the number that the gate gave, and read it."""

    name = "claim"
    case: Number


class ReadCase(Operation):
    """Read a case that you hold: its facts, version, plan, answers and journal."""

    name = "read"
    case: Number


class Recall(Operation):
    """Search closed cases by their words, to see what was found and done before."""

    name = "recall"
    query: Line


class PostPlan(Operation):
    """Post a plan for the owner to approve. If it is returned, mend its faults and post again."""

    name = "plan"
    roles = ("investigator",)
    case: Number
    version: Version
    plan: Plan


class CheckCommand(Operation):
    """Ask whether a command is, byte for byte, in the approved plan. A no is reported."""

    name = "check"
    roles = ("executor",)
    case: Number
    command: str


class JournalStep(Operation):
    """Say what became of a step. The last step ends your turn, and so does a failed one,
    so undo first what should be undone. Say `skipped` of a step that you have no tool for."""

    name = "step"
    roles = ("executor",)
    case: Number
    version: Version
    step: int = Field(ge=1, le=MOST_ITEMS, description="The first is 1.")
    outcome: StepOutcome
    note: Text = Field("", description="What you saw.")


class GiveVerdict(Operation):
    """Say whether the plan has worked, and what shows it. This ends your turn."""

    name = "verdict"
    roles = ("verifier",)
    case: Number
    version: Version
    result: Result
    evidence: Said


class GiveUp(Operation):
    """Hand back a case that you can get no further with."""

    name = "give_up"
    case: Number
    version: Version
    reason: Said


class EndRun(Operation):
    """From whatever ran the model, and never from the model: its tokens, and how the run ended."""

    name = "run"
    is_tool = False
    claim: Number
    tokens: Number
    ending: Ending


OPERATIONS = tuple(Operation.__subclasses__())
