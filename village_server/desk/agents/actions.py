"""The classes of action that a step may take, and the risk of each."""

import re
from functools import cache
from pathlib import Path
from typing import Literal, get_args

from village_server.files import read_toml
from village_server.model import Model

Action = Literal["read", "restart", "stop", "configure", "update", "delete", "access", "send"]
Risk = Literal["low", "medium", "high"]
RISKS: tuple[Risk, ...] = get_args(Risk)


class ActionClass(Model):
    risk: Risk
    means: str
    gives_away: tuple[re.Pattern[str], ...] = ()


@cache
def action_classes() -> dict[Action, ActionClass]:
    written = read_toml(Path(__file__).with_suffix(".toml"))
    return {action: ActionClass(**written[action]) for action in get_args(Action)}


def risk_of(action: Action) -> Risk:
    return action_classes()[action].risk


def graver_class(command: str, action: Action) -> Action | None:
    """The class that a command plainly belongs to, if that is riskier than the one it was given."""
    stated = RISKS.index(risk_of(action))
    for name, candidate in reversed(action_classes().items()):
        is_graver = RISKS.index(candidate.risk) > stated
        if is_graver and any(pattern.search(command) for pattern in candidate.gives_away):
            return name
    return None
