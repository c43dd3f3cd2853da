"""Score: how much each event is worth filming just now."""

import math
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from director.moves import travel_seconds
from director.scene import FEET, Event, Point, Scene
from director.vocabulary import Kind

# No bonus lifts one band into the next: trouble, then set pieces, then everything else.
IMPORTANCE: dict[Kind, float] = {
    "opening": 0,
    "trouble": 400,
    "order": 220,
    "summons": 230,  # Above the release that it leads to.
    "release": 220,
    "reveal": 160,
    "unmended": 140,  # Above a bench story that is under way, and below every big moment.
    "bench": 85,
    "countdown": 60,
    "news": 42,
    "talk": 34,
    "stunt": 30,
    "remark": 30,
    "pastime": 17,
    "work": 15,
    "idle": 14,
    "walk": 11,
    "sleep": 7,
}
BIG: frozenset[Kind] = frozenset({"trouble", "order", "summons", "release", "reveal"})
CONVERSATIONS: frozenset[Kind] = frozenset({"talk", "bench", "reveal"})
# These are followed to their end. Anything else has been seen once it has had a shot.
SEQUENCES: frozenset[Kind] = CONVERSATIONS | {"order", "release", "countdown"}

WORTH_STAYING = 5.0  # An event with this long left on arrival loses nothing.
LEAST_LEFT = 1.0
EARLIEST = 1.5  # The camera arrives no longer than this before a start.
HALVED_BY_TRAVEL = 3.0  # Seconds.
SEEN, UNDER_WAY = 0.08, 1.5
# Someone's turn comes round again over this long, and a kind of event's over this long.
SUBJECT_RESTS, KIND_RESTS = 240.0, 40.0
JUST_SEEN, LONG_UNSEEN, SAME_AGAIN = 0.3, 2.4, 0.45
TALK_RESTS, MORE_TALK = 110.0, 0.1  # There is nearly always some, and it would fill the film.
MAY_WAVE = 1.7
TOLD_LATER = 0.95  # A failure is seen before the call that it leads to, however near that is.
# Unmended trouble is fresh again after this long. Until then it counts for about as much as work.
UNMENDED_RESTS, KNOWN_TROUBLE = 120.0, 0.1


@dataclass
class History:
    """What has been on screen."""

    subjects: dict[str, float] = field(default_factory=dict)  # When each last was.
    kinds: dict[Kind, float] = field(default_factory=dict)
    shots: Counter[str] = field(default_factory=Counter)  # How many each event has had.

    def note(self, event: Event, now: float) -> None:
        self.subjects[event.subject] = self.kinds[event.kind] = now
        self.shots[event.id] += 1

    def pass_over(self, event: Event, now: float) -> None:
        """An actor keeps most of its claim to a turn. Talk rests as if it had been filmed."""
        if event.kind == "talk":
            self.kinds["talk"] = now
            return
        last = self.subjects.get(event.subject, -math.inf)
        self.subjects[event.subject] = now - min(now - last, SUBJECT_RESTS) / 2

    def keep_to(self, scene: Scene) -> None:
        """Robots and events come and go for ever."""
        going = {event.id for event in scene.events}
        self.shots = Counter({id: count for id, count in self.shots.items() if id in going})
        self.subjects = {id: at for id, at in self.subjects.items() if id in scene.bodies}


class Scored(NamedTuple):
    score: float
    event: Event
    metres: float  # From the lens.


def merely_goes_on(event: Event) -> bool:
    """Such events are there to give everyone a turn."""
    return event.end == math.inf and event.kind not in SEQUENCES | BIG


def rank(
    scene: Scene, eye: Point, history: History, now: float, may_wave: bool = False
) -> list[Scored]:
    """Those that can be filmed, best first."""
    ranked = []
    unseen = (e for e in scene.events if e.kind == "trouble" and e.id not in history.shots)
    first_trouble = min((event.start for event in unseen), default=math.inf)
    for event in scene.events:
        body = scene.bodies.get(event.subject)
        if body is None:
            continue
        x, _, z = body.row(max(now, event.start))[FEET]
        metres = math.hypot(x - eye[0], z - eye[2])
        window = max(event.start, body.enters), min(event.end, body.leaves)
        score = _timeliness(event, window, metres, history, now) * _freshness(event, history, now)
        if may_wave and event.kind == "idle":
            score *= MAY_WAVE
        if event.kind == "trouble" and event.start > first_trouble:
            score *= TOLD_LATER
        if score > 0:
            ranked.append(Scored(IMPORTANCE[event.kind] * score, event, metres))
    ranked.sort(key=lambda scored: -scored.score)
    return ranked


def _timeliness(
    event: Event, window: tuple[float, float], metres: float, history: History, now: float
) -> float:
    start, end = window
    travel = travel_seconds(metres)
    if start > now + travel + EARLIEST:
        return 0.0
    has_had_its_shot = event.id in history.shots and event.kind not in SEQUENCES
    if (event.kind in BIG and not has_had_its_shot) or event.kind == "unmended":
        # These are worth any journey, so distance only breaks ties.
        return 1 - travel / 100 if end - now > LEAST_LEFT else 0.0
    left = end - now - travel
    if left < LEAST_LEFT:
        return 0.0
    return min(1.0, left / WORTH_STAYING) ** 2 / (1 + travel / HALVED_BY_TRAVEL)


def _freshness(event: Event, history: History, now: float) -> float:
    is_seen = event.id in history.shots
    if event.kind in SEQUENCES and is_seen:
        return 1.0 if event.kind in BIG else UNDER_WAY
    if event.kind in BIG:
        return SEEN if is_seen else 1.0
    if event.kind == "talk":
        last = max(history.kinds.get(kind, -math.inf) for kind in CONVERSATIONS)
        return max(MORE_TALK, min(1.0, (now - last) / TALK_RESTS))
    unseen = now - history.subjects.get(event.subject, -math.inf)
    rested = min(1.0, unseen / SUBJECT_RESTS)
    varied = min(1.0, (now - history.kinds.get(event.kind, -math.inf)) / KIND_RESTS)
    variety = SAME_AGAIN + (1 - SAME_AGAIN) * varied
    turn = variety * (JUST_SEEN + (LONG_UNSEEN - JUST_SEEN) * rested)
    if event.kind == "unmended":
        # Reminders are spaced out, or many failures would fill the film.
        is_fresh = unseen == math.inf or (unseen >= UNMENDED_RESTS and varied == 1)
        return 1.0 if is_fresh else KNOWN_TROUBLE * turn
    if merely_goes_on(event):
        return turn
    return variety * (SEEN if is_seen else 1.0)
