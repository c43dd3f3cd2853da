"""How the language model is doing, for Settings."""

from village_server.model import Model
from village_server.story.model.refusals import Step


class Check(Model):
    at: float
    failed: Step | None
    reason: str | None


class Usage(Model):
    day: float = 0
    calls: int = 0  # On that day,
    passed: int = 0  # and how many of their replies were used.
    dream: Check | None = None
    last_failure: Check | None = None


class MuseHealth(Model):
    model: str
    daily_calls: int
    usage: Usage
    is_checking: bool
    rests_for: float
