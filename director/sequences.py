"""What kind of shot an event wants just now. The set sequences are written here."""

import math
import random
from typing import Literal, NamedTuple

from director.scene import Event, Scene
from director.vocabulary import Kind, Move

SQUARE = "square"  # The body that stands for the middle of the island.
LOW_SUN = (math.radians(-2), math.radians(16))


class Size(NamedTuple):
    """Lengths are in heights of the subject."""

    tall: float  # What must be in the picture.
    wide: float
    centre: float  # The height that the lens points at. It leaves room for a bubble overhead.
    lens: float  # Degrees from top to bottom.
    depth: float  # How much is sharp.
    climbs: tuple[float, ...] = (0.05, 0.26, 0.7)  # The lens's rise for each metre away.
    # A wider lens can stand nearer, where there is no room, and a longer one further off.
    ranges: tuple[float, ...] = (1.0, 0.72, 0.52)


CLOSEST = Size(0.98, 0.85, 0.92, 24, 0.9, (0.03, 0.2, 0.4), (1.0, 0.72, 1.45))
SINGLE = Size(1.1, 0.95, 0.9, 26, 1.0, (0.03, 0.2, 0.4), (1.0, 0.72, 1.45))
CLOSE = Size(1.6, 1.15, 0.84, 30, 1.6)
MEDIUM = Size(2.3, 1.4, 0.74, 32, 3.0)
CROWD = Size(3.0, 3.8, 0.85, 38, 8.0, (0.1, 0.26))
WIDE = Size(3.8, 2.1, 1.1, 38, 7.0)
VISTA = Size(4.4, 3.6, 1.45, 48, 14.0, (0.0, 0.15))
AERIAL = Size(11.0, 10.0, 1.2, 46, 22.0, (0.45, 0.7))
DESCENT = Size(2.3, 1.4, 0.62, 52, 4.0, (0.6, 0.9))

# Any other kind is filmed from near enough to read a face.
SIZES: dict[Kind, tuple[Size, ...]] = {
    "trouble": (MEDIUM,),
    "summons": (MEDIUM,),
    "unmended": (MEDIUM,),
    "countdown": (WIDE,),
    "stunt": (WIDE, MEDIUM),
    "work": (MEDIUM, WIDE),
    "pastime": (MEDIUM, WIDE, CLOSE),
    "walk": (MEDIUM, WIDE),
    "sleep": (MEDIUM, WIDE),
}
HOLDS = (6.0, 8.0)
LONGEST_LINE = 9.0
# Seconds from the moment at which the mist sets out, or the tube lands.
RISE_AT, BELL_AT, CATCH_AT = -0.3, 5.6, -0.7


class Setup(NamedTuple):
    anchor: str  # The body that the lens is on.
    size: Size
    seconds: float
    step: str = ""  # Of a sequence. When it changes, so does the shot.
    group: tuple[str, ...] = ()  # Who else must be in the picture.
    axis: tuple[str, str] | None = None  # Two speakers, to one side of whom the lens keeps.
    bearing: float | None = None  # Where the lens should be, if not before the subject's face.
    move: Move | Literal["stay"] | None = None  # None leaves it to the distance.
    is_on_cue: bool = False  # It cannot wait for the shot before to have had its time.

    @property
    def subject(self) -> str | None:
        return None if self.anchor == SQUARE else self.anchor

    @property
    def listener(self) -> str | None:
        """Whoever a single leaves out."""
        if self.axis is None or self.group or self.anchor not in self.axis:
            return None
        return self.axis[self.anchor == self.axis[0]]

    @property
    def may_circle(self) -> bool:
        """Whether the lens is free to go wherever the face is."""
        return self.axis is None and self.bearing is None


def setup_for(event: Event, scene: Scene, shots: int, now: float, rng: random.Random) -> Setup:
    """`shots` is how many the event has had."""
    seconds = rng.uniform(*HOLDS)
    match event.kind:
        case "opening":
            return _opening(scene)
        case "release":
            return _release(event, now)
        case "order":
            return _order(event, now)
        case "talk" | "bench" | "reveal" if len(event.partners) > 1:
            return _conversation(event, shots)
        case "countdown" if event.end - now < LONGEST_LINE + 3:
            seconds = event.end - now  # The blast is not to be missed.
    return Setup(event.subject, rng.choice(SIZES.get(event.kind, (MEDIUM, CLOSE))), seconds)


def _opening(scene: Scene) -> Setup:
    bearing, height = scene.sun
    is_low = LOW_SUN[0] < height < LOW_SUN[1]
    return Setup(SQUARE, VISTA, HOLDS[0], "opening", bearing=bearing + math.pi if is_low else 0.0)


def _release(event: Event, now: float) -> Setup:
    since_mist = now - event.turn
    if since_mist < RISE_AT:
        return Setup(event.subject, MEDIUM, LONGEST_LINE, "cry", bearing=0.0)
    if since_mist < BELL_AT:
        return Setup(SQUARE, AERIAL, HOLDS[0], "mist", bearing=0.0, move="crane", is_on_cue=True)
    seconds = event.end - now
    return Setup(event.subject, CROWD, seconds, "bell", bearing=0.15, move="cut", is_on_cue=True)


def _order(event: Event, now: float) -> Setup:
    seconds = event.end - now
    if now < event.turn + CATCH_AT:
        return Setup(event.subject, DESCENT, seconds, "descent")
    return Setup(event.partners[0], MEDIUM, seconds, "catch", move="stay", is_on_cue=True)


def _conversation(event: Event, shots: int) -> Setup:
    """A two-shot, and then a single for each line. Small talk keeps going back to the two-shot."""
    axis, line = (event.partners[0], event.partners[1]), max(event.line, 1)
    is_for_all = line == 1
    if event.kind == "talk" and line % 4 in (1, 2):
        line, is_for_all = line - (line - 1) % 4, True
    step = f"line {line}"
    others = tuple(who for who in event.partners if who != event.subject)
    if is_for_all or (shots == 0 and not event.is_climax):
        return Setup(event.subject, MEDIUM, LONGEST_LINE, step, others, axis)
    size = CLOSEST if event.is_climax else SINGLE
    return Setup(event.subject, size, LONGEST_LINE, step, axis=axis, is_on_cue=event.is_climax)
