"""The one writer of the world. It has no timers and never waits: a driver calls it."""

import math
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from village_server.clock import LEAST_JUMP, Clock, Now
from village_server.facts.board import Board
from village_server.facts.fold import Facts, Touched
from village_server.facts.names import REAL_NAMES, Names
from village_server.facts.views import Change, State
from village_server.signals.kinds import ClockSetBack, Load, Signal, Traffic, VillageStopped
from village_server.sky.place import Place
from village_server.store.journal import Journal
from village_server.store.scribe import Scribe
from village_server.stream.messages import Message, Snapshot
from village_server.world.setting import Setting
from village_server.world.telling.storyteller import Storyteller

if TYPE_CHECKING:
    from village_server.world.show import Show
    from village_server.world.telling.talker import TalkerFor


def _is_passing(signal: Signal) -> bool:
    """What is measured only while someone watches is shown, and never stored."""
    return isinstance(signal, Traffic) or (isinstance(signal, Load) and signal.source == "local")


class Village:
    def __init__(
        self,
        clock: Clock,
        seed: int = 0,
        journal: Journal | None = None,
        facts: Facts | None = None,
        demo: bool = False,
        place: Place | None = None,
        showcase: tuple[str, ...] = (),
        teller: Storyteller | None = None,
        names: Names = REAL_NAMES,
    ) -> None:
        """With a journal the village carries on from it. With `facts` it re-enacts them."""
        self.clock, self.teller = clock, teller
        self.facts = facts or (journal.facts_at() if journal else Facts())
        self.setting, self.journal = Setting(seed, place, demo, showcase), journal
        self._board = Board(self.facts, clock.now().wall, names)
        self.tables = self._board.tables
        # Called with what changed and the wall time, once viewers have been told.
        self.on_changes: list[Callable[[Sequence[Change], float], None]] = []
        self._show: Show | None = None
        self._stalkers = 0
        self._publish: Callable[[Message], None] = lambda message: None
        self._scribe: Scribe | None = None
        now = clock.now()
        # What the wall clock read at stage time zero. It may have been set back while we were away.
        self._zero = max(now.wall, journal.last_at if journal else 0.0) - now.stage
        self._awake_at = now.wall
        if journal is not None:
            self._scribe = Scribe(journal.database, self.facts, self.tables, clock.now().wall)
        if journal is not None and self.facts.running:
            # It was killed, and nothing can be vouched for after the last thing that it wrote.
            self.record([VillageStopped()], at=journal.last_at + 0.001)

    @property
    def names(self) -> Names:
        return self._board.names

    def restyle(self, names: Names, place: Place | None) -> None:
        """Only between shows, since cues hold names and the sky."""
        self._board.names, self.setting = names, self.setting._replace(place=place)

    def record(self, signals: Sequence[Signal], at: float | None = None) -> None:
        """Take in a batch, whole or not at all. Once this returns, it is in the journal."""
        if not signals:
            return
        now = self._now() if at is None else self.clock.now()
        at = now.wall if at is None else at
        lasting = [signal for signal in signals if not _is_passing(signal)]
        self.facts.admit(lasting)
        if self.journal is not None and lasting:
            self.journal.append(lasting, at)
        touched = self.facts.apply(signals, at)
        for signal in signals:
            if isinstance(signal, Traffic):
                touched |= self._board.measure(signal, at)
        self._refresh(touched, now)
        if self.journal is not None:
            self.journal.checkpoint_if_due(self.facts)

    def record_unsaved(self, signals: Sequence[Signal]) -> None:
        """For the one thing that viewers must learn even with the disk full: that we are blind."""
        now = self.clock.now()
        self._refresh(self.facts.apply(signals, now.wall), now)

    def state(self) -> State:
        self._refresh({}, self._now())
        return self._board.state()

    def open_show(
        self, epoch: str, publish: Callable[[Message], None], talker: "TalkerFor | None" = None
    ) -> None:
        """`talker` sees to the conversations of a village that has no teller."""
        # Imported here, so that a village that nobody has looked at never loads the stage.
        from village_server.world.show import Show

        now = self._now()
        self._refresh({}, now)
        self._show = Show(self._board, self.setting, now, epoch, self.teller, talker)
        self._show.film(self._stalkers > 0, now)
        self._publish = publish

    def count_stalkers(self, more: int) -> None:
        """The director works for as long as there are any."""
        self._stalkers += more
        if self._show is not None:
            self._show.film(self._stalkers > 0, self.clock.now())

    def close_show(self) -> None:
        if self._show is not None:
            self._show.close()
        self._show = None

    def snapshot(self) -> Snapshot:
        if self._show is None:
            raise RuntimeError("There is no snapshot without a show.")
        return self._show.snapshot(self.clock.now())

    def wake(self, resident: str) -> None:
        """A viewer's request, which is not saved. It does nothing to one who is up."""
        if self._show is not None and (message := self._show.wake(resident, self.clock.now())):
            self._publish(message)

    def stir_story(self) -> None:
        """The owner has given the residents something to talk about."""
        if self._show is not None:
            self._show.hurry_talk(self.clock.now())

    def seconds_to_wake(self) -> float:
        """How long `advance` can be left uncalled. Infinite when nothing is expected."""
        now, deadline = self.clock.now(), self._board.next_deadline()
        for_facts = math.inf if deadline is None else deadline - now.wall
        for_show = math.inf if self._show is None else self._show.next_wake() - now.stage
        for_story = math.inf if self.teller is None else self.teller.seconds_to_wake(now)
        return max(0.0, min(for_facts, for_show, for_story))

    def advance(self) -> None:
        now = self._now()
        self._refresh({}, now)
        if self.teller is not None:
            self.teller.advance(now)
        if self._show is not None and (message := self._show.advance(now)):
            self._publish(message)

    def _now(self) -> Now:
        """Timers are monotonic, so a jump is found by the next deadline at the latest."""
        now = self.clock.now()
        before, self._zero = self._zero, now.wall - now.stage
        awake_at, self._awake_at = self._awake_at, now.wall
        if self._zero - before >= LEAST_JUMP and self._scribe is not None and self.facts.running:
            # The machine slept, or its clock was put forward, at some time since the last reading.
            self._scribe.note_absence(awake_at, now.wall)
        # A replay has no journal, and hears of the jumps that there were.
        if before - self._zero >= LEAST_JUMP and self.journal is not None:
            self.record([ClockSetBack(seconds=before - self._zero)], at=now.wall)
        return now

    def _refresh(self, touched: Touched, now: Now) -> None:
        changes = self._board.refresh(touched, now.wall)
        show = self._show if changes else None
        if show is not None and (message := show.notice(self.names.changes(changes), now)):
            self._publish(message)
        if self._scribe is not None:
            self._scribe.note(changes, now.wall)
            self._scribe.write()
        if self.teller is not None:
            self.teller.notice(changes, now)
        for listener in self.on_changes if changes else ():
            listener(changes, now.wall)
