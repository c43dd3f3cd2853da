"""One run of the stage, from the first viewer to the last, as numbered messages."""

import math
from typing import TYPE_CHECKING

from village_server.clock import Now
from village_server.facts.board import Board
from village_server.facts.views import Change
from village_server.stage.stage import Stage
from village_server.stage.voices import profiles
from village_server.stream.messages import Heartbeat, Message, Snapshot, Update
from village_server.world.setting import Setting
from village_server.world.telling.chatter import Chatter
from village_server.world.telling.storyteller import Storyteller
from village_server.world.telling.talker import TalkerFor

if TYPE_CHECKING:
    from village_server.world.filming.unit import FilmUnit

HEARTBEAT = 5.0


class Show:
    def __init__(
        self,
        board: Board,
        setting: Setting,
        now: Now,
        epoch: str,
        teller: Storyteller | None,
        talker: TalkerFor | None = None,
    ) -> None:
        self._board, self._setting, self._epoch = board, setting, epoch
        self._stage = Stage(board.state(), setting.seed, now, setting.place, setting.showcase)
        self._stage.book.take_news()  # The opening reaches viewers in their snapshots.
        self._chatter = talker(self._stage) if talker else None
        if teller is not None:
            self._chatter = Chatter(teller, self._stage, now, setting.demo)
        self._unit: FilmUnit | None = None
        self._cast = profiles()
        self._sequence = 0
        self._spoke_at = now.stage

    def snapshot(self, now: Now) -> Snapshot:
        return Snapshot(
            epoch=self._epoch,
            sequence=self._sequence,
            now=now,
            demo=self._setting.demo,
            seed=self._setting.seed % 2**31,
            state=self._board.state(),
            cues=self._stage.book.unfinished(now.stage),
            cast=self._cast,
            shots=self._unit.shots if self._unit else [],
        )

    def film(self, is_wanted: bool, now: Now) -> None:
        if is_wanted and self._unit is None:
            # Imported here, so that a village that nobody stalks never loads the director.
            from village_server.world.filming.unit import FilmUnit

            self._unit = FilmUnit(self._stage, self._chatter, self._setting, now)
        elif not is_wanted and self._unit is not None:
            self._unit.close()
            self._unit = None

    def next_wake(self) -> float:
        for_talk = self._chatter.next_wake() if self._chatter else math.inf
        for_film = self._unit.next_wake if self._unit else math.inf
        return min(self._stage.next_wake(), for_talk, for_film, self._spoke_at + HEARTBEAT)

    def notice(self, changes: list[Change], now: Now) -> Message | None:
        self._stage.notice(changes, now)
        return self._message(changes, now)

    def wake(self, resident: str, now: Now) -> Message | None:
        return self._message([], now) if self._stage.wake(resident, now) else None

    def hurry_talk(self, now: Now) -> None:
        if self._chatter is not None:
            self._chatter.hurry(now)

    def close(self) -> None:
        if self._chatter is not None:
            self._chatter.close()

    def advance(self, now: Now) -> Message | None:
        if self._chatter is not None:
            self._chatter.advance(now)
        self._stage.advance(now)
        return self._message([], now)

    def _message(self, changes: list[Change], now: Now) -> Message | None:
        cues, cuts = self._stage.book.take_news()
        shots = self._unit.advance(now, has_news=bool(cues)) if self._unit else []
        has_news = bool(changes or cues or cuts or shots)
        if not has_news and now.stage < self._spoke_at + HEARTBEAT:
            return None
        self._sequence += 1
        self._spoke_at = now.stage
        if not has_news:
            return Heartbeat(epoch=self._epoch, sequence=self._sequence, now=now)
        return Update(
            epoch=self._epoch,
            sequence=self._sequence,
            now=now,
            changes=changes,
            needs_you=self._board.needs_you,
            cues=cues,
            cuts=cuts,
            shots=shots,
        )
