"""Choose: whether the shot that is on screen should end, and for which event."""

from typing import NamedTuple

from director.scene import Event, Scene
from director.scoring import BIG, IMPORTANCE, History, Scored
from director.sequences import Setup

LEAST_HOLD, GOOD_HOLD = 3.1, 5.4
# One big moment gives way to another only once it has been taken in, and trouble once it is read.
LEAST_FOR_TROUBLE, LEAST_FOR_OTHERS, TIME_TO_READ = 1.4, 2.0, 3.5
BETTER_BY = 1.6
WAITS_FOR = 9.0  # A big moment that is known to be no further off than this.


class Live(NamedTuple):
    """The shot that is on screen."""

    event: Event
    setup: Setup
    held: float  # Negative during its move.
    left: float
    score: float  # Zero once its event is over.


def is_urgent(event: Event, history: History, now: float) -> bool:
    return event.kind in BIG and event.id not in history.shots and event.start <= now + 1


def should_change(
    live: Live, best: Scored, setup: Setup, scene: Scene, history: History, now: float
) -> bool:
    """`setup` is how the best event would be filmed."""
    event = best.event
    if event.kind not in BIG and live.setup.subject and _is_big_moment_near(scene, now):
        return False  # A new shot would be over before it had been seen.
    if event.id == live.event.id:
        if setup.step != live.setup.step:
            return setup.is_on_cue or live.held >= LEAST_HOLD
        return live.left <= 0
    if is_urgent(event, history, now):
        return live.held >= _owed(live, event, history)
    if event.kind in BIG and event.id not in history.shots:
        # A lens that was early for a release would see only the crier's back as she ran up.
        is_worth_meeting = event.kind != "release"
        return is_worth_meeting and live.held >= (
            GOOD_HOLD if live.event.kind in BIG else LEAST_HOLD
        )
    if live.left <= 0:
        return live.held >= LEAST_HOLD
    is_over = live.score == 0 and live.setup.step != ""
    return live.held >= GOOD_HOLD and (is_over or _is_much_better(event, best.score, live))


def _is_big_moment_near(scene: Scene, now: float) -> bool:
    return any(event.kind in BIG and now < event.start < now + WAITS_FOR for event in scene.events)


def _owed(live: Live, newcomer: Event, history: History) -> float:
    """How long a shot is held before a big moment may end it."""
    if live.event.kind not in BIG:
        return float("-inf")
    if live.event.kind == "trouble" and newcomer.subject != live.event.subject:
        return TIME_TO_READ
    if history.shots[live.event.id] > 1 and newcomer.kind == "trouble":
        return float("-inf")
    return LEAST_FOR_TROUBLE if newcomer.kind == "trouble" else LEAST_FOR_OTHERS


def _is_much_better(event: Event, score: float, live: Live) -> bool:
    """Whatever merely goes on can wait for the shot to end."""
    bar = IMPORTANCE[live.event.kind] if live.event.kind in BIG else live.score
    if event.kind == "unmended":
        return score > max(bar, IMPORTANCE["bench"])  # Only while it is fresh.
    return IMPORTANCE[event.kind] >= IMPORTANCE["remark"] and score > BETTER_BY * bar
