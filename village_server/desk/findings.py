"""A finding, and the rule for when its facts have changed enough to matter."""

import hashlib
import json
import math
import re
from typing import Annotated, Any

from pydantic import (
    Field,
    StrictBool,
    StrictFloat,
    StrictInt,
    ValidationError,
    ValidatorFunctionWrapHandler,
    field_validator,
)

from village_server.model import Model
from village_server.vocabulary import Lane
from village_server.words import words_of

Name = Annotated[str, Field(min_length=1, max_length=100)]
Text = Annotated[str, Field(max_length=2_000)]
Scalar = StrictBool | Annotated[StrictInt, Field(gt=-(2**63), lt=2**63)] | StrictFloat | Text | None
Fact = Scalar | Annotated[list[Scalar], Field(max_length=200)]
FlatFacts = Annotated[dict[Name, Fact], Field(max_length=64)]

# A fact whose name ends in one of these words changes on its own, and means nothing by it.
VOLATILE_ENDINGS = frozenset(
    {"at", "time", "timestamp", "ts", "date", "since", "seen", "age", "uptime", "pid"}
)


class Finding(Model):
    fingerprint: Annotated[str, Field(max_length=400)]
    title: Annotated[str, Field(max_length=200)] = ""  # A push shows it, so it holds no facts.
    lane: Lane = "infra"
    personal: StrictBool = False
    facts: FlatFacts = Field(default_factory=dict)
    volatile: Annotated[tuple[Name, ...], Field(max_length=64)] = ()  # Facts never compared.

    @field_validator("fingerprint")
    @classmethod
    def _has_three_parts(cls, fingerprint: str) -> str:
        if not re.fullmatch(r"[^:]+:.+:[^:]+", fingerprint):
            raise ValueError("give detector:resource:condition")
        return fingerprint

    @field_validator("facts", mode="wrap")
    @classmethod
    def _is_flat(cls, facts: Any, validate: ValidatorFunctionWrapHandler) -> Any:
        """Left to itself, pydantic complains once for each type that a fact may have."""
        try:
            return validate(facts)
        except ValidationError:
            raise ValueError(
                "give up to 64, each with a name of up to 100 characters and a number, a text of "
                "up to 2,000, a boolean, null, or a list of up to 200 of those"
            ) from None

    @property
    def detector(self) -> str:
        return self.fingerprint.partition(":")[0]

    def heading(self) -> str:
        """Its title. The fingerprint's resource is often a host, so a missing title omits it."""
        condition = self.fingerprint.rpartition(":")[2]
        return " ".join(self.title.split()) or f"{self.detector}: {condition}"[:200]

    def material(self) -> dict[str, Fact]:
        return {
            name: value
            for name, value in self.facts.items()
            if name not in self.volatile and VOLATILE_ENDINGS.isdisjoint(words_of(name)[-1:])
        }

    def digest(self) -> str:
        coarse = {name: coarsely(value) for name, value in self.material().items()}
        return hashlib.sha256(json.dumps(coarse, sort_keys=True).encode()).hexdigest()


def coarsely(fact: Fact) -> str:
    """Equal for facts that are as good as equal: numbers by power of ten, and lists as sets."""
    if isinstance(fact, list):
        return json.dumps(sorted(set(map(coarsely, fact))))
    if isinstance(fact, bool | str) or fact is None:
        return json.dumps(fact)
    if fact == 0:
        return "0"
    sign = "-" if fact < 0 else "+"
    return f"{sign}1e{max(-1, math.floor(math.log10(abs(fact))))}"
