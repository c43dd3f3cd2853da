"""Cues: everything that the stage tells the page. Times are stage seconds, lengths metres."""

from typing import Annotated, Literal

from pydantic import Field

from village_server.model import Model
from village_server.stage.layout import Point
from village_server.vocabulary import Phase, Resident

Look = Literal[
    Resident,
    "chick",
    "investigator",
    "executor",
    "verifier",
    "worker",
    "gnome_rust",
    "gnome_teal",
    "gnome_mustard",
    "gnome_plum",
    "gnome_green",
    "foreman",
]
Activity = Literal[
    "idle",
    "walk",
    "run",
    "sit",
    "sleep",
    "talk",
    "listen",
    "wave",
    "jump_wave",
    "nod",
    "cheer",
    "cry",
    "yoga",
    "eat",
    "fish",
    "boule",
    "snowboard",
    "ring",
    "flap",
    "sort",
    "scan",
    "tinker",
    "stamp",
    "type",
    "carry",
    "hammer",
    "tick",
    "peer",
    "thumbs_up",
    "head_shake",
    "hold_hat",
    "catch",
    "push",
]
Expression = Literal["neutral", "happy", "sad"]
Mark = Literal["working", "waiting", "finished", "failed", "overdue", "news"]
Tone = Literal["work", "good", "trouble", "unknown", "chat", "talk", "reveal"]
Concern = Literal["jobs", "crew", "cases", "storage", "milestones"]  # A table of the facts.
EffectName = Literal[
    "boule",  # Thrown from `at`, it lands and rolls to `to` by the first beat, and lies there.
    "float",  # On the water at `to`, on a line from the actor's rod. It dips at each beat.
    "snack",  # Flies from a stall at `at` into paws at `to`.
    "parachute",  # A blueprint tube sinks from `at` into arms at `to` by the first beat.
    "received",  # The stamp's mark, at `at`.
    "cart",  # The release cart, just ahead of the actor wherever it goes.
    "mist",  # A release's mist sweeps the whole island.
    "plan",  # A sheet pinned to the notice board at `at`.
    "antenna",  # The actor's antenna lights.
    "countdown",  # The whole seconds left, over the actor's head.
    "alarm",  # An alarm clock rings over the actor's head.
    "blast",  # Flash and flame at `at`, scattering felt, bolts and springs.
]


class BaseCue(Model):
    id: int
    actor: str
    issued: float
    start: float
    end: float | None  # None lasts until it is cut.


class BodyCue(BaseCue):
    """An actor is on stage for as long as one of these covers the time."""

    track: Literal["body"] = "body"
    look: Look
    radius: float
    place: str  # Where it is, or is going.
    heading: float  # At the start, in degrees: 0 faces +Z and 90 faces +X.
    hop_from: Point | None  # A seat that the body leaves during the first step.
    step: float  # Seconds. Bodies change only on a multiple of it.


class Walk(BodyCue):
    """Follow the uniform quadratic B-spline of `points`, one span a step."""

    kind: Literal["walk"] = "walk"
    points: list[Point]
    enters: bool  # It appears during the first step,
    leaves: bool  # or vanishes during the last.
    activity: Activity  # Its gait, or what it does on a ride.
    is_ride: bool  # Off the walkable ground, while its place there is kept for it.


class Stay(BodyCue):
    """Take one step's time to turn to `facing` and hop to any `seat`, then do something there."""

    kind: Literal["stay"] = "stay"
    at: Point
    seat: Point | None
    facing: float
    faces_viewer: bool  # Each page then turns it to its own lens,
    faced_viewer: bool  # unless it has turned already.
    activity: Activity


class Say(BaseCue):
    track: Literal["speech"] = "speech"
    kind: Literal["say"] = "say"
    look: Look
    home: str  # The site that it speaks from until its body is on stage.
    fact: str  # Empty for a remark alone.
    remark: str
    tone: Tone


class Face(BaseCue):
    track: Literal["face"] = "face"
    kind: Literal["face"] = "face"
    expression: Expression


class Badge(BaseCue):
    """The sign overhead that ties an actor to real work. Without one, nobody is at work."""

    track: Literal["prop"] = "prop"
    kind: Literal["badge"] = "badge"
    table: Concern
    item: str
    name: str
    mark: Mark
    more: int  # Further runs and failures of this actor's.


class Tally(BaseCue):
    """A sign at a site, which counts the work that has no actor for want of room."""

    track: Literal["prop"] = "prop"
    kind: Literal["tally"] = "tally"
    site: str
    more: int


class Strain(BaseCue):
    """The Workshop's load. With none playing, no machine's load is known."""

    track: Literal["prop"] = "prop"
    kind: Literal["strain"] = "strain"
    percent: float
    shakes: bool


class Effect(BaseCue):
    """A prop or a special effect. An actor may have several at once."""

    track: Literal["effect"] = "effect"
    kind: Literal["effect"] = "effect"
    name: EffectName
    at: Point
    to: Point
    beats: list[float]  # Seconds after the start.


class SkyKey(Model):
    sun: tuple[float, float]  # Degrees clockwise from north, and above the horizon.
    moon: tuple[float, float]
    phase: Phase
    mist: float
    drizzle: float


class Sky(BaseCue):
    """Blend from key to key, one each `step` seconds, and then hold the last."""

    track: Literal["sky"] = "sky"
    kind: Literal["sky"] = "sky"
    step: float
    keys: list[SkyKey]


Cue = Annotated[
    Walk | Stay | Say | Face | Badge | Tally | Strain | Effect | Sky, Field(discriminator="kind")
]


class Cut(Model):
    """End a cue early. One that is cut at or before its start never plays."""

    cue: int
    at: float


class Profile(Model):
    """What a card says of a kind of character, and the lines that it answers a tap with."""

    look: Look
    name: str
    about: str
    tapped_working: list[str]
    tapped_idle: list[str]
    tapped_asleep: list[str]
    opinions: list[str]  # Of the latest release.
