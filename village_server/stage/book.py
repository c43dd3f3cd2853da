"""The prompt book: every unfinished cue, and what has not been sent yet."""

from itertools import count
from typing import Any, TypeVar

from village_server.stage.cues import (
    Badge,
    Cue,
    Cut,
    Effect,
    Face,
    Say,
    Sky,
    Stay,
    Strain,
    Tally,
    Walk,
)

AnyCue = TypeVar("AnyCue", Walk, Stay, Say, Face, Badge, Tally, Strain, Effect, Sky)
SignCue = TypeVar("SignCue", Badge, Tally, Strain)


class Book:
    def __init__(self) -> None:
        self._ids = count(1)
        self._cues: dict[tuple[str, str], list[Cue]] = {}  # By actor and track, in order of start.
        self._new: list[Cue] = []
        self._cuts: list[Cut] = []

    def issue(self, kind: type[AnyCue], actor: str, now: float, **fields: Any) -> AnyCue:
        """Add a cue. Whatever was on its track ends where it starts, unless it is an effect."""
        cue: AnyCue = kind(id=next(self._ids), actor=actor, issued=now, **fields)
        if cue.track != "effect":
            self.cut(actor, cue.track, cue.start)
        before: list[Cue] = self._cues.get((actor, cue.track), [])
        self._cues[actor, cue.track] = [*(old for old in before if _lasts_past(old, now)), cue]
        self._new.append(cue)
        return cue

    def keep(
        self, kind: type[SignCue], actor: str, now: float, fields: dict[str, Any] | None
    ) -> None:
        """Have a sign say this from now on, or with no fields, take it down."""
        shown = self.playing(actor, "prop", now)
        if fields is None:
            self.cut(actor, "prop", now)
        elif shown is None or any(getattr(shown, name) != value for name, value in fields.items()):
            self.issue(kind, actor, now, start=now, end=None, **fields)

    def cut(self, actor: str, track: str, at: float) -> None:
        kept: list[Cue] = []
        for cue in self._cues.pop((actor, track), []):
            if _lasts_past(cue, at):
                self._cuts.append(Cut(cue=cue.id, at=at))
                if cue.start < at:
                    kept.append(cue.model_copy(update={"end": at}))
            else:
                kept.append(cue)
        if kept:
            self._cues[actor, track] = kept

    def playing(self, actor: str, track: str, at: float) -> Cue | None:
        cues = self._cues.get((actor, track), [])
        return next((cue for cue in cues if cue.start <= at and _lasts_past(cue, at)), None)

    def forget(self, actor: str, now: float) -> None:
        """Drop an actor who has left the stage."""
        for track in ("body", "speech", "face", "prop", "effect"):
            self.cut(actor, track, now)
            self._cues.pop((actor, track), None)

    def unfinished(self, now: float) -> list[Cue]:
        return [cue for cues in self._cues.values() for cue in cues if _lasts_past(cue, now)]

    def take_news(self) -> tuple[list[Cue], list[Cut]]:
        news = self._new, self._cuts
        self._new, self._cuts = [], []
        return news


def _lasts_past(cue: Cue, time: float) -> bool:
    return cue.end is None or cue.end > time
