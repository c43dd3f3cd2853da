"""What is happening on a stage, in the director's terms."""

import math
from collections.abc import Iterator, Sequence

from director.scene import Event
from director.vocabulary import Kind
from village_server.stage.cues import Activity, Badge, Cue, Effect, Say, Stay, Walk
from village_server.stage.news import CRIER
from village_server.stage.parts.residents import RESIDENTS
from village_server.stage.parts.yard import FOREMAN
from village_server.stage.performer import Actor
from village_server.stage.talk import Talk

PARCEL = "parachute"
AFTER_BLAST, AFTER_CATCH = 2.6, 4.5
TIME_TO_READ = 6.0  # Trouble is worth showing this long, even if its bubble has been replaced.
ALL_BUT_THERE = 1.0  # Seconds. From then on, the crier is filmed at her post.
STUNTS: frozenset[Activity] = frozenset(
    {"snowboard", "flap", "cry", "boule", "push", "catch", "hold_hat", "jump_wave", "thumbs_up"}
)


def spoken(say: Say) -> Event | None:
    id, end = f"say {say.id}", say.end or math.inf
    if say.tone in ("trouble", "unknown"):
        return Event(id, "trouble", say.actor, say.start, max(end, say.start + TIME_TO_READ))
    if say.tone in ("talk", "reveal"):
        return None  # It is part of a conversation.
    return Event(id, "news" if say.fact else "remark", say.actor, say.start, end)


def staged(effect: Effect) -> Event | None:
    id, end = f"effect {effect.id}", effect.end or math.inf
    if effect.name == "parachute":
        lands = effect.start + effect.beats[0]
        return Event(id, "order", PARCEL, effect.start, lands + AFTER_CATCH, (FOREMAN,), lands)
    if effect.name == "countdown":
        return Event(id, "countdown", effect.actor, effect.start, end + AFTER_BLAST)
    return None


def going_on(body: Walk | Stay, badge: Badge | None) -> Event:
    """What an actor is doing. Only a resident who wears no badge is ever idle."""
    kind: Kind = "pastime"
    if badge and badge.mark in ("failed", "overdue"):
        kind = "unmended"
    elif body.activity in STUNTS or (badge and badge.mark == "waiting"):
        kind = "stunt"
    elif body.activity == "sleep":
        kind = "sleep"
    elif isinstance(body, Walk):
        kind = "walk"
    elif badge is not None:
        kind = "work"
    elif body.activity == "idle" and body.end is None and body.actor in RESIDENTS:
        kind = "idle"
    return Event(f"{kind} {body.actor}", kind, body.actor, body.start)


def of_release(crier: Actor, cues: Sequence[Cue], cheers_end: float, now: float) -> Iterator[Event]:
    if not (isinstance(crier.key, tuple) and crier.key[0] == "release") or crier.waiting:
        return
    id = crier.key[1]
    mists = (cue.start for cue in cues if isinstance(cue, Effect) and cue.name == "mist")
    if now < cheers_end:
        yield Event(f"release {id}", "release", CRIER, now, cheers_end, turn=max(mists, default=0))
        return
    if now < crier.arrives - ALL_BUT_THERE:
        yield Event(f"summons {id}", "summons", CRIER, now, crier.arrives + TIME_TO_READ)
    yield Event(f"release {id}", "release", CRIER, crier.arrives, turn=crier.ends)


def of_talk(talk: Talk) -> Iterator[Event]:
    there = talk.on_foot
    if not there or math.isinf(start := talk.gathered_at()):
        return
    # The chicks speak from indoors, and the camera then stays on whoever listens.
    subject = talk.speaker if talk.speaker in there else there[0]
    kind: Kind = "reveal" if talk.step == "reveal" else "bench" if talk.step else "talk"
    id = f"talk {talk.number}"
    yield Event(
        id, kind, subject, start, math.inf, tuple(there), math.inf, talk.line, talk.is_climax
    )
