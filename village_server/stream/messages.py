"""The messages of the stream, which are also the entries of a tape."""

from typing import Annotated, Literal

from pydantic import Field

from village_server.clock import Now
from village_server.facts.views import Change, State
from village_server.model import Model
from village_server.stage.cues import Cue, Cut, Profile
from village_server.stream.shots import Shot


class BaseMessage(Model):
    version: Literal[1] = 1
    epoch: str  # Names one run of one stage. Sequence and stage time mean nothing across epochs.
    sequence: int
    now: Now


class Snapshot(BaseMessage):
    """All the facts and every unfinished cue. The next message has the next sequence number."""

    type: Literal["snapshot"] = "snapshot"
    demo: bool
    seed: int  # For ambient life, which every page draws alike from this and the wall clock.
    state: State
    cues: list[Cue]
    cast: list[Profile]
    shots: list[Shot] = Field(default_factory=list)  # None while nobody is in stalker mode.


class Update(BaseMessage):
    """What changed. Cues apply before cuts."""

    type: Literal["update"] = "update"
    changes: list[Change]
    needs_you: int
    cues: list[Cue]
    cuts: list[Cut]
    shots: list[Shot] = Field(default_factory=list)


class Heartbeat(BaseMessage):
    type: Literal["heartbeat"] = "heartbeat"


Message = Annotated[Snapshot | Update | Heartbeat, Field(discriminator="type")]
