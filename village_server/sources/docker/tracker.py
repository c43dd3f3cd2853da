"""Follows one host's containers through lists and events. It does no I/O."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from village_server.signals.kinds import Container, RollCall, ServiceRemoved, Signal
from village_server.sources.docker.readings import (
    STOP_CODES,
    Event,
    Row,
    Tags,
    identify,
    instance_of,
)
from village_server.vocabulary import ENDED, RUNNING, ServiceState

# INT, QUIT, KILL and TERM ask a process to end. A stop by any other is known by its `stop` event.
ENDING_SIGNALS = frozenset({"2", "3", "9", "15"})
# A death later than this after the request is no answer to it.
STOP_WINDOW = 120.0

LookUp = Callable[[str], Row | None]


@dataclass(slots=True)
class Tracked:
    seen: Container
    stand_in: bool = False
    asked_to_stop: float | None = None

    def change(self, **fields: Any) -> None:
        self.seen = Container.model_validate(dict(self.seen) | fields)

    def enter(self, state: ServiceState, now: float, exit_code: int | None = None) -> None:
        self.change(state=state, since=now, since_slack=0, exit_code=exit_code)

    def was_asked_to_stop(self, now: float) -> bool:
        return self.asked_to_stop is not None and now - self.asked_to_stop < STOP_WINDOW

    def rank(self) -> tuple[bool, bool, float]:
        """Of two containers under one name, the higher speaks for the service."""
        return self.seen.state not in ENDED, not self.stand_in, self.seen.since or 0


class Tracker:
    def __init__(self, host: str, known: Iterable[Container] = ()) -> None:
        self._host = host
        self._tracked = {seen.instance: Tracked(seen) for seen in known}
        self._told: dict[str, Container] | None = None

    def take_list(self, rows: Iterable[Row], now: float) -> None:
        before, self._tracked = self._tracked, {}
        for row in rows:
            known = before.get(instance_of(row.id))
            tracked = self._track(row.id, row.name, row.image, row.tags or Tags(), known)
            if tracked is not None:
                self._read_row(tracked, row, now)

    def _read_row(self, tracked: Tracked, row: Row, now: float) -> None:
        seen, state = tracked.seen, row.state
        since, slack = row.since(now)
        same_moment = (
            since is not None
            and seen.since is not None
            and abs(since - seen.since) <= slack + seen.since_slack
        )
        if state in ENDED and tracked.was_asked_to_stop(now):
            state = "stopped"  # The list has overtaken the event.
        elif state in ENDED and seen.state == "restarting" and row.exit_code:
            state = "crashed"  # The death was witnessed, and no restart came of it.
        # What was witnessed is more exact than the list, so it stands while the two agree.
        if same_moment and {state, seen.state} <= RUNNING:
            # Podman's list leaves health out.
            if row.verdict is not None or "paused" in (state, seen.state):
                tracked.change(state=state)
        elif not (same_moment and _same_end(seen, state, row.exit_code)):
            tracked.change(state=state, since=since, since_slack=slack, exit_code=row.exit_code)

    def take_event(self, event: Event, now: float, look_up: LookUp) -> None:
        """`look_up` lists one container. No event tells of a health check or a restart policy."""
        attributes, verb = event.attributes, event.verb
        tracked = self._tracked.get(instance_of(event.id))
        if verb in ("destroy", "remove"):
            self._tracked.pop(instance_of(event.id), None)
            return
        if verb == "rename" or (tracked is None and verb in ("create", "start")):
            tracked = self._track(event.id, attributes.name, attributes.image, attributes, tracked)
        if tracked is None:
            return
        if verb in ("start", "unpause"):
            row = look_up(event.id)
            state = (row.verdict if row else None) or "up"
            if verb == "start":
                tracked.asked_to_stop = None
                tracked.enter(state, now)
            else:
                tracked.change(state=state)
        elif verb == "kill" and attributes.signal in ENDING_SIGNALS:
            tracked.asked_to_stop = now
        elif verb == "die":
            tracked.enter(
                self._manner_of_death(tracked, event, now, look_up), now, attributes.exit_code
            )
        elif verb == "stop":  # It may come before or after `die`, and Podman sends no `kill`.
            tracked.asked_to_stop = now
            if tracked.seen.state != "stopped":
                tracked.enter("stopped", now, tracked.seen.exit_code)
        elif verb == "restart" and tracked.seen.state in ENDED:
            # Podman's restart policy, which its list does not show. Docker says it after `start`.
            tracked.change(state="restarting")
        elif verb == "pause":
            tracked.change(state="paused")
        elif verb == "health_status" and tracked.seen.state in RUNNING - {"paused"}:
            tracked.change(state=event.verdict or tracked.seen.state)

    def _manner_of_death(
        self, tracked: Tracked, event: Event, now: float, look_up: LookUp
    ) -> ServiceState:
        if tracked.was_asked_to_stop(now):
            return "stopped"
        row = look_up(event.id)
        if row is not None and row.state not in ENDED:
            return "restarting"
        # Podman often leaves out `stop`, so there the exit code is all that tells of one.
        is_a_stop = event.attributes.podman_exit_code in STOP_CODES
        return "stopped" if is_a_stop or event.attributes.exit_code == 0 else "crashed"

    def _track(
        self, id: str, name: str, image: str, tags: Tags, known: Tracked | None
    ) -> Tracked | None:
        identity = identify(name.lstrip("/"), image, tags)
        if identity is None:
            return None
        instance, fields = instance_of(id), identity.fields
        if known is None:
            known = Tracked(
                Container(host=self._host, instance=instance, state="stopped", **fields)
            )
        elif identity.image_known:
            known.change(**fields)
        else:  # The list forgets an image's name once a newer one has been pulled.
            known.change(**fields | {"family": known.seen.family, "role": known.seen.role})
        known.stand_in = identity.stand_in
        self._tracked[instance] = known
        return known

    def news(self) -> list[Signal]:
        """What has changed since the last call. The first call tells everything."""
        best: dict[str, Tracked] = {}
        for tracked in self._tracked.values():
            rival = best.get(tracked.seen.name)
            if rival is None or tracked.rank() > rival.rank():
                best[tracked.seen.name] = tracked
        told, self._told = self._told, {name: tracked.seen for name, tracked in best.items()}
        if told is None:
            return [RollCall(host=self._host, names=tuple(best)), *self._told.values()]
        gone = [ServiceRemoved(host=self._host, name=name) for name in told if name not in best]
        changed = [
            seen
            for name, seen in self._told.items()
            if seen is not told.get(name) and seen != told.get(name)
        ]
        return [*gone, *changed]

    def retell(self) -> None:
        """Make the next news complete, as when the last could not be recorded."""
        self._told = None


def _same_end(seen: Container, state: ServiceState, exit_code: int | None) -> bool:
    both_ended = {state, seen.state} <= ENDED or state == seen.state == "restarting"
    return both_ended and exit_code == seen.exit_code
