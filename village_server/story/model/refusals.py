"""The steps of asking a model, any of which may fail."""

from typing import Literal

Step = Literal["daily_cap", "connect", "find_model", "answer", "read_reply", "check_words"]


class RefusedError(Exception):
    """Its reason is in our own words, and never the model's or its server's."""

    def __init__(self, step: Step, reason: str) -> None:
        super().__init__(reason)
        self.step, self.reason = step, reason
