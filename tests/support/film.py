"""Judges stalker mode in the page. The terms are those of docs/camera.md."""

import shutil
from itertools import pairwise
from pathlib import Path

from tests.support.motion import Replay
from tests.support.world import NOON
from village_server.clock import ScriptedClock
from village_server.stream.tape import write_tape
from village_server.world.demo import recorded_demo
from village_server.world.export import CALENDAR_RATE

TERMS = {"step": 0.1, "least": 0.15, "framedFor": 1.0, "patience": 10.0, "high": 2.5, "behind": 100}
BIG_MOMENTS = ("trouble", "order", "summons", "release", "reveal")
SCREENS = {"landscape": {"width": 1280, "height": 720}, "portrait": {"width": 390, "height": 844}}
MILESTONES = {"order": ["parachute", "foreman"], "release": ["less"]}
WATCH = Path(__file__).with_suffix(".js").read_text().rstrip().removesuffix(";")
LONGEST_PAUSE_IN_TALK = 12.0


def record(folder, seed, minutes, moment=None, start=NOON, rate=CALENDAR_RATE):
    """Writes a tape with shots into a site, and gives its messages."""
    recording = recorded_demo(seed, ScriptedClock(start, rate), moment, is_filmed=True)
    chunks = list(recording.chunks(minutes))
    shutil.rmtree(folder / "tape", ignore_errors=True)
    write_tape(chunks, folder / "tape")
    return [chunks[0][0], *(message for chunk in chunks for message in chunk[1:])]


def important_events(messages):
    """Read from the facts and the stage's cues. Nothing that the director says is used."""
    replay, events, talk = Replay(messages[0]), [], []
    for message in (message for message in messages if message.type == "update"):
        replay.take([message])
        now = message.now.stage
        for change in message.changes:
            if change.table == "milestones" and change.value and change.value.what in MILESTONES:
                what = change.value.what
                events.append({"what": what, "at": now, "subjects": MILESTONES[what]})
        for cue in (cue for cue in message.cues if cue.kind == "say"):
            if cue.tone == "trouble":
                events.append({"what": "trouble", "at": now, "subjects": [cue.actor]})
            elif cue.tone in ("talk", "reveal"):
                bodies = replay.playing("body", now)
                talk.append((cue, bodies))
                if cue.tone == "reveal":
                    events += _of_reveal(talk)
    return events


def _of_reveal(talk):
    """It falls due when both friends are in their places. The secret's own line is timed too."""
    secret, bodies = talk[-1]
    first = secret
    for cue, then in reversed(talk):
        has_moved = then[secret.actor].id != bodies[secret.actor].id and bodies[secret.actor].seat
        if has_moved or first.start - cue.end > LONGEST_PAUSE_IN_TALK:
            break
        first, opening = cue, then
    here = opening[secret.actor].at
    others = (body for body in opening.values() if body.kind == "stay" and body.at != here)
    friend = min(
        others, key=lambda body: sum((a - b) ** 2 for a, b in zip(body.at, here, strict=True))
    )
    due = max(opening[secret.actor].start, friend.start)
    return [
        {"what": "reveal", "at": due, "subjects": [secret.actor, friend.actor]},
        {"what": "secret", "at": secret.start, "subjects": [secret.actor]},
    ]


def noticed(shots):
    """The shots in which someone notices the lens, and nothing takes it away before the wave."""
    return [a for a, b in pairwise(shots) if a.notice and b.keys[0][0] > a.notice.at + 2]


def watch(page, messages, seconds):
    """Steps through an open page's tape."""
    events = [e for e in important_events(messages) if e["at"] < seconds - TERMS["patience"]]
    return page.evaluate(WATCH, {"seconds": seconds, "events": events, **TERMS})


def delays(events):
    """An event that was never framed has an endless one."""
    return [event.get("framed", float("inf")) - event["at"] for event in events]


def cut_short(shots):
    """The holds under three seconds that no big moment ended."""
    return [a for a, b in pairwise(shots) if a["held"] < 2.95 and b["kind"] not in BIG_MOMENTS]
