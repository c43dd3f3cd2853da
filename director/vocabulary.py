"""The closed sets of names. They are apart so that reading a shot needs no numpy."""

from typing import Literal

Kind = Literal[
    "opening",
    "trouble",
    "order",
    "summons",  # The crier, on hearing of a release.
    "release",
    "reveal",
    "unmended",  # A failed or overdue job, for as long as it stays so.
    "bench",
    "countdown",
    "news",
    "talk",
    "stunt",
    "remark",
    "work",
    "pastime",
    "idle",
    "walk",
    "sleep",
]
Move = Literal["cut", "turn", "dash", "crane"]
