"""The story: plans a conversation, commits it, and keeps up with the calendar."""

import random
from collections.abc import Collection, Iterator, Mapping
from itertools import chain, permutations
from pathlib import Path

from village_server.clock import Now
from village_server.errors import VillageError
from village_server.story import feelings, memory, night, whispers
from village_server.story.content.library import the_library
from village_server.story.content.souls import read_edits
from village_server.story.model.replies import Draft, NightDraft
from village_server.story.moment import Moment, Timetable, day_of, soul_of
from village_server.story.script import Script, line_id
from village_server.story.shelf import Shelf
from village_server.story.state import Calendar, Conversation, Knowledge, Mind, State
from village_server.story.terms import DAY, NIGHT_HOUR, SPEAKERS, Phrase, Speaker
from village_server.story.topics import beats, gossip, news, rumours, small_talk

# In order of precedence.
TOPICS = (
    rumours.just_whispered,
    beats.offer,
    news.offer,
    rumours.offer,
    gossip.offer,
    small_talk.offer,
)
# The hours at which somebody meets somebody, whether or not anyone is watching.
MEETINGS = (0.5, 4.75, *(hour + 0.25 for hour in range(7, 23)))
LONGEST_GAP = 2 * DAY
KEPT_CONVERSATIONS = 60


class Story:
    def __init__(
        self,
        shelf: Shelf,
        seed: int,
        timetable: Timetable,
        heard: Mapping[Phrase, float],
        now: Now,
        souls: Path | None = None,
    ) -> None:
        """`heard` has the local time at which each phrase last came true, and is kept current."""
        self.library, self.state = the_library(), State(shelf.load())
        self.soul_faults: list[str] = []
        self._shelf, self._seed, self._timetable = shelf, seed, timetable
        self._heard, self._souls = heard, souls
        self.read_souls()
        if not self.state.calendars:
            self._begin(now)
        self._welcome(random.Random(f"{seed} newcomers"))

    def read_souls(self) -> None:
        if self._souls is not None:
            self.soul_faults = read_edits(self._souls, self.state.edited_souls)
            feelings.follow_souls(self.state)
            self._save()

    def hour_at(self, now: Now) -> float:
        """After downtime or a jump of the clock, the story goes on from where it was."""
        calendar = self.state.calendar
        gap = now.local / 3600 - calendar.origin - calendar.hour
        if not -DAY / 2 < gap < LONGEST_GAP:
            self.state.calendars.change("now", origin=calendar.origin + gap // DAY * DAY)
        return now.local / 3600 - self.state.calendar.origin

    def catch_up(self, now: Now) -> None:
        """Hold by template whatever has been missed. The latest hour is left to the stage."""
        for script in self.meetings(now, leaving=1.0):
            self.commit(script)

    def meetings(self, now: Now, leaving: float = 0.0) -> Iterator[Script]:
        """Pass the nights, and plan the meetings, since the last. Commit each before the next."""
        present = self.hour_at(now)
        for hour in _hours_between(self.state.calendar.hour, present):
            then = _earlier(now, present - hour)
            if hour % DAY == NIGHT_HOUR:
                self._pass_night(self._moment(then, hour))
            elif hour <= present - leaving and (script := self._choose(self._moment(then, hour))):
                yield script

    def plan(self, now: Now, busy: Collection[Speaker]) -> Script | None:
        """A conversation for a viewer to see. Nothing has happened until it is committed."""
        return self._choose(self._moment(now, self.hour_at(now), busy, is_watched=True))

    def plan_bench(self, now: Now, busy: Collection[Speaker]) -> Script | None:
        """A bench step for the camera, which need not wait for its day."""
        return beats.bench_step(self._moment(now, self.hour_at(now), busy, is_watched=True))

    def hasten_to_bench(self, now: Now, busy: Collection[Speaker]) -> Script | None:
        """For the demo: hold by template whatever comes before a bench step, a new season too."""
        if self.is_season_over:
            self.new_season(now)
        moment = self._moment(now, self.hour_at(now), busy, is_watched=True)
        while (script := beats.lead_up(moment)) and script.step is None:
            self.commit(script)
        return self.hasten_to_bench(now, busy) if self.is_season_over else script

    @property
    def is_season_over(self) -> bool:
        arcs = self.library.arcs.items()
        return not any(beats.next_beat(self.state, name, arc) for name, arc in arcs)

    def commit(self, script: Script, draft: Draft | None = None) -> Conversation | None:
        """Save all that it changes in one transaction, unless it has been overtaken meanwhile."""
        state, moment, calendar = self.state, script.moment, self.state.calendar
        is_played = script.arc and (script.id in state.beats or script.season != calendar.season)
        if is_played or moment.state is not state:
            return None
        conversation = Conversation(
            id=script.id,
            number=calendar.talks + 1,
            season=calendar.season,
            day=day_of(state, moment.hour),
            hour=moment.hour,
            topic=script.topic,
            place=script.place,
            by="model" if draft else "template",
            lines=draft.lines if draft else script.lines,
            arc=script.arc,
            step=script.step,
            is_ending=script.is_ending,
        )
        by_flavour = {
            who: feelings.nudge_from(script.flavour, moment.rng) for who in script.speakers
        }
        feelings.move(state, draft.nudges if draft else by_flavour, script.flavour, moment.hour)
        for effect in script.effects:
            effect()
        for who in script.speakers:
            if script.memory is not None:
                memory.remember(state, who, script.memory)
            night.form_opinions(moment, who)
        for said in (*map(line_id, script.templates), *script.marks):
            state.said[said] = moment.hour
        state.lately[str(conversation.number % KEPT_CONVERSATIONS)] = conversation
        if script.arc:
            state.beats[script.id] = conversation
        state.calendars.change(
            "now", talks=conversation.number, hour=max(calendar.hour, moment.hour)
        )
        self._save()
        return conversation

    def rewrite_night(self, who: Speaker, draft: NightDraft) -> None:
        self.state.minds.change(who, outlook=draft.outlook, dream=draft.dream, night_by="model")
        self._save()

    def whisper(self, to: Speaker, text: str, now: Now) -> None:
        self.catch_up(now)
        whispers.whisper(self.state, to, text, self.hour_at(now))
        self._save()

    def new_season(self, now: Now) -> None:
        """The arcs start again. Memories and feelings stay, so they may end differently."""
        state = self.state
        if not self.is_season_over:
            raise VillageError("This season's arcs have not all ended yet.")
        for id in list(state.beats):
            del state.beats[id]
        for id in [id for id, rumour in state.rumours.items() if not rumour.is_whisper]:
            del state.rumours[id]
            state.unlearn(id)
        season = state.calendar.season + 1
        state.calendars.change("now", season=season, season_began=self.hour_at(now))
        for id in self.library.secrets:
            state.unlearn(id)
        self._deal_secrets()
        feelings.loosen_bonds(state)
        self._save()

    def _begin(self, now: Now) -> None:
        """It starts a day early, with small talk alone, so that no head is empty."""
        state, hour = self.state, now.local / 3600 % DAY + 2 * DAY
        origin = round(now.local / 3600 - hour)
        state.calendars["now"] = Calendar(origin=origin, hour=hour - DAY, season_began=hour)
        self._welcome(self._moment(now, hour).rng)
        for script in self.meetings(now):
            self.commit(script)

    def _welcome(self, rng: random.Random) -> None:
        """Whoever and whatever is new: at first all, and later an added resident or arc."""
        state = self.state
        for who in SPEAKERS:
            if who not in state.minds:
                state.minds[who] = Mind()
        for who, other in permutations(SPEAKERS, 2):
            if other not in state.feelings[who]:
                state.feelings[who][other] = feelings.first_feeling(soul_of(state, who), other, rng)
        self._deal_secrets()

    def _deal_secrets(self) -> None:
        for id, secret in self.library.secrets.items():
            for who in secret.known_by:
                self.state.learn(who, id, Knowledge(told_by=None, at=self.state.calendar.hour))

    def _moment(
        self, now: Now, hour: float, busy: Collection[Speaker] = (), is_watched: bool = False
    ) -> Moment:
        weather, whereabouts = self._timetable(now)
        origin = self.state.calendar.origin
        return Moment(
            self.library,
            self.state,
            random.Random(f"{self._seed} story {hour:.4f}"),
            hour,
            weather,
            {who: place for who, place in whereabouts.items() if who not in busy},
            {phrase: local / 3600 - origin for phrase, local in self._heard.items()},
            is_watched,
        )

    def _choose(self, moment: Moment) -> Script | None:
        """The first topic that has fresh lines, or else whatever was said longest ago."""
        stale = []
        for script in chain.from_iterable(offer(moment) for offer in TOPICS):
            if script.is_urgent or not script.staleness:
                return script
            stale.append(script)
        return min(stale, key=lambda script: script.staleness, default=None)

    def _pass_night(self, moment: Moment) -> None:
        for who in SPEAKERS:
            night.pass_night(moment, who)
        self.state.calendars.change("now", hour=moment.hour)
        self._save()

    def _save(self) -> None:
        self._shelf.save(list(self.state.take_unsaved()))


def _hours_between(after: float, until: float) -> Iterator[float]:
    for day in range(int(after // DAY), int(until // DAY) + 1):
        hours = (day * DAY + hour for hour in sorted((*MEETINGS, NIGHT_HOUR)))
        yield from (hour for hour in hours if after < hour <= until)


def _earlier(now: Now, hours: float) -> Now:
    seconds = hours * 3600
    then = {"calendar": now.calendar - seconds, "wall": now.wall - seconds / now.calendar_rate}
    return now.model_copy(update=then)
