"""The director's shots, as the page gets them."""

from pydantic import Field

from director.vocabulary import Kind, Move
from village_server.model import Model


class Candidate(Model):
    kind: Kind
    subject: str
    score: float


class Notice(Model):
    """The subject sees the lens, and waves."""

    at: float
    hops: bool


class Shot(Model):
    """It plays from its first key until a later one starts. One that is mended keeps its id."""

    id: int
    kind: Kind
    subject: str | None  # An actor, or "parachute". None is a view.
    move: Move
    settles: float  # When the move ends and the hold begins.
    keys: list[list[float]] = Field(
        description="Each is time, x, y, z, pan, tilt, focus, wide, tall, lead, depth and flank."
    )
    thought: str  # Empty for one who has no soul.
    notice: Notice | None
    candidates: list[Candidate]  # What it was chosen from, best first.
