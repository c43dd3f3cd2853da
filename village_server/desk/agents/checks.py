"""What code asks of a plan before the owner sees it. Each fault is worded for its author."""

import re
from collections.abc import Callable, Collection, Iterator

from village_server.desk.agents.actions import action_classes, graver_class, risk_of
from village_server.desk.agents.plan import Claim, Plan, PlanStep

_SAYS_NOTHING = re.compile(
    r"\W*+(n/?a|none|nothing|null|unknown|tbd|todo|assumed|assumption|guess)?\W*", re.IGNORECASE
)
_NAMES_NO_ONE = re.compile(
    r"[*?]|<.*>|\$\{|^(all|any|every|each|some|various|affected|relevant)(\s|$)"
    r"|^(everything|anything|it)$|^(the )?(container|service|server|system|host|job|file)s?$",
    re.IGNORECASE,
)


def is_blank(text: str) -> bool:
    return _SAYS_NOTHING.fullmatch(text) is not None


def faults_of(plan: Plan, facts: Collection[str], may_cite: Callable[[int], bool]) -> list[str]:
    """`facts` holds the names of the case's facts, and `may_cite` knows the cases to recall."""
    faults = []
    if is_blank(plan.summary):
        faults.append("Give a summary.")
    if not plan.claims:
        faults.append("Give at least one claim, with its source.")
    for number, claim in enumerate(plan.claims, start=1):
        if fault := _claim_fault(claim, facts, may_cite):
            faults.append(f"Claim {number} {fault}.")
    for number, question in enumerate(plan.questions, start=1):
        # "None" may well be the answer, so only an empty one is a fault.
        if not (question.text.strip() and question.suggested.strip()):
            faults.append(f"Question {number} needs its text and a suggested answer.")
    for number, step in enumerate(plan.steps, start=1):
        faults += [f"Step {number} {fault}." for fault in _step_faults(step)]
    if is_blank(plan.success):
        faults.append("Say in `success` what will show that it has worked.")
    return faults


def _claim_fault(
    claim: Claim, facts: Collection[str], may_cite: Callable[[int], bool]
) -> str | None:
    if is_blank(claim.text):
        return "says nothing"
    if is_blank(claim.source):
        return "needs a source. What you have not seen belongs in `assumptions`"
    kind, _, name = (part.strip() for part in claim.source.partition(":"))
    if kind.lower() == "fact" and name not in facts:
        return "cites a fact that the case does not have"
    if kind.lower() == "case" and not (re.fullmatch("[0-9]{1,9}", name) and may_cite(int(name))):
        return "cites a case that cannot be recalled"
    return None


def _step_faults(step: PlanStep) -> Iterator[str]:
    if is_blank(step.what):
        yield "must say what it does"
    if is_blank(step.target) or _NAMES_NO_ONE.search(step.target.strip()):
        yield "needs a target, named without wildcards or placeholders"
    # The owner approves the bytes, and so must be able to see every one.
    if not all(command.isprintable() and command == command.strip() for command in step.commands):
        yield "has a command that is not one line of visible characters"
    graver = graver_class(step.command, step.action)
    if graver:
        yield f"has a command that {action_classes()[graver].means}, so its action is `{graver}`"
    risk = risk_of(graver or step.action)
    if risk != "low" and is_blank(step.undo):
        yield f"is of {risk} risk, and needs a way to undo it"
