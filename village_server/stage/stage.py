"""The stage: keeps every actor doing what it wishes, from the facts, a seed and the clock."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from village_server.clock import Now
from village_server.facts.views import Change, State
from village_server.sky.place import Place
from village_server.stage.backstage import Backstage, Company, character
from village_server.stage.bodies import Bodies, Body
from village_server.stage.book import Book
from village_server.stage.cues import Badge, Look, Strain, Tally
from village_server.stage.lighting import Lighting
from village_server.stage.news import CRIER, Newsdesk
from village_server.stage.parts.chicks import Chicks
from village_server.stage.parts.crew import Crew, load_of
from village_server.stage.parts.residents import Residents
from village_server.stage.parts.robots import CaseRobots, Workers
from village_server.stage.parts.yard import Yard
from village_server.stage.performer import Actor, Performer
from village_server.stage.routes import island_routes
from village_server.stage.steps import Item, Wish
from village_server.stage.talk import Talk
from village_server.stage.voices import Voices
from village_server.vocabulary import Resident

PLANS_AT_ONCE = 1  # Planning takes milliseconds, and the stream must get a turn in between.
# Beside the residents. A new company is registered here.
OTHER_COMPANIES: tuple[Callable[[Backstage], Company], ...] = (
    Workers,
    CaseRobots,
    Chicks,
    Crew,
    Yard,
)


@dataclass
class Roster:
    company: Company
    actors: dict[str, Actor] = field(default_factory=dict)
    wanted: dict[str, Look] = field(default_factory=dict)
    call_at: float = math.inf


class Stage:
    def __init__(
        self,
        state: State,
        seed: int,
        now: Now,
        place: Place | None = None,
        showcase: tuple[str, ...] = (),
    ) -> None:
        """Open anywhere in time, with everyone in the middle of what they are doing.

        `showcase` names pastimes that are to come round in turn, whatever the timetable says.
        """
        routes = island_routes()
        self.book = Book()
        self._backstage = backstage = Backstage(state, routes, seed, now)
        self._bodies = Bodies(routes, self.book)
        self._performer = Performer(self._bodies, self.book, backstage.spots)
        self._voices = Voices(self.book, seed)
        self._lighting = Lighting(self.book, place, seed, now)
        self._newsdesk = Newsdesk(state)
        self.residents = Residents(backstage, showcase)
        others = (company(backstage) for company in OTHER_COMPANIES)
        self._rosters = [Roster(company) for company in (self.residents, *others)]
        self._roster_of: dict[str, Roster] = {}
        for roster in self._rosters:
            self._call(roster, now)
            for id, actor in roster.actors.items():
                wish = roster.company.wish(id)
                self._performer.open_with(actor, wish, now.stage)
                self._wear(id, wish, now)
        self._show_load(now)
        self.talk = Talk(self.residents, self._rosters[0].actors, self._voices, self.book)

    def actors(self) -> list[Actor]:
        return [actor for roster in self._rosters for actor in roster.actors.values()]

    def next_wake(self) -> float:
        """The stage time at which `advance` next has something to do."""
        calls = (roster.call_at for roster in self._rosters)
        thoughts = (actor.think_at for actor in self.actors())
        return min(self._lighting.renew_at, self.talk.next_wake, *calls, *thoughts)

    def notice(self, changes: Iterable[Change], now: Now) -> None:
        """React with speech and badges, which start at once. Walks are left to `advance`."""
        backstage = self._backstage
        backstage.now = now
        for change in changes:
            table, new = change.table, change.value
            old = backstage.facts[table].get(change.id)
            if new is None:
                del backstage.facts[table][change.id]
            else:
                backstage.facts[table][change.id] = new
            backstage.tell(self._newsdesk.of(old, new))
            for roster in self._rosters:
                if roster.company.notice(table, old, new):
                    roster.call_at = now.stage
            if table == "machines":
                self._show_load(now)
        self._react(now)

    def film(self, is_on_the_talk: Callable[[float], bool] | None) -> None:
        """Play to a camera, which can be asked whether it has settled on the talk, or to none."""
        self._backstage.is_filmed = is_on_the_talk is not None
        self.talk.is_watched = is_on_the_talk

    @property
    def cheering_until(self) -> float:
        return self._backstage.cheering_until

    def wake(self, resident: str, now: Now) -> bool:
        """Have a sleeper get up and play for a while. Gives whether it was asleep."""
        self._backstage.now = now
        was_asleep = self.residents.wake(resident)
        self._react(now)
        return was_asleep

    def invite(self, resident: Resident, pastime: str, seconds: float, now: Now) -> None:
        """Have a resident take up a pastime, at any hour. Work still comes first."""
        self._backstage.now = now
        self.residents.leisure.invite(resident, pastime, seconds)

    def advance(self, now: Now) -> None:
        """Plan for those whose time has come. Call again while `next_wake` is not ahead."""
        self._backstage.now = now
        self._lighting.advance(now)
        self.talk.advance(now.stage)
        due = [actor for actor in self.actors() if actor.think_at <= now.stage]
        due.sort(key=lambda actor: actor.think_at)
        plans = 0
        for actor in due:
            plans += self._think(actor, now)
            if plans >= PLANS_AT_ONCE:
                break
        self._react(now)

    def _react(self, now: Now) -> None:
        for roster in self._rosters:
            if roster.call_at <= now.stage:
                self._call(roster, now)
        stirred, self._backstage.stirred = self._backstage.stirred, {}
        for id in [id for id in stirred if id not in self._roster_of]:
            # Those for whom there is no room have their news cried for them.
            if cried := [item for item in stirred.pop(id) if item.tone != "chat"]:
                stirred.setdefault(CRIER, []).extend(item._replace(actor=CRIER) for item in cried)
        for id, items in stirred.items():
            roster = self._roster_of[id]
            actor, wish = roster.actors[id], roster.company.wish(id)
            if wish.key != actor.key or wish.seconds < actor.think_at - now.stage:
                actor.think_at = now.stage
            self._wear(id, wish, now)
            self._say(actor, items, now)

    def _call(self, roster: Roster, now: Now) -> None:
        company = roster.company
        looks, seconds = company.call()
        roster.wanted, roster.call_at = dict(looks), round(now.stage + seconds + 0.01, 3)
        door = self._backstage.spots.doors[company.site] if company.site else None
        for id, look in looks.items():
            if len(roster.actors) >= company.most:
                break
            if id not in roster.actors:
                body = Body(id, look, character(look).radius, character(look).speed)
                roster.actors[id], self._roster_of[id] = Actor(body, now.stage, door), roster
        self._count(company.site, now)

    def _think(self, actor: Actor, now: Now) -> bool:
        """Bring an actor into line with its wish. Gives whether that took planning."""
        id = actor.body.id
        roster = self._roster_of[id]
        has_left = actor.is_leaving and now.stage >= actor.arrives
        if has_left or (actor.spot is None and id not in roster.wanted):
            self._dismiss(actor, now)
            return False
        if actor.line and now.stage >= actor.arrives:
            self._say(actor, [actor.line], now)
            actor.line = None
        wish, was_outside = roster.company.wish(id), actor.spot is None
        planned = self._performer.follow(actor, wish, now.stage)
        soonest = min(now.stage + wish.seconds, max(now.stage, actor.next_cue(now.stage)))
        actor.think_at = round(soonest + 0.01, 3)
        self._wear(id, wish, now)
        if was_outside:
            self._count(roster.company.site, now)
        return planned

    def _dismiss(self, actor: Actor, now: Now) -> None:
        id = actor.body.id
        self._bodies.remove(actor.body, now.stage)
        self._voices.forget(id)
        self._backstage.spots.claim(id, None)
        roster = self._roster_of.pop(id)
        del roster.actors[id]
        roster.call_at = now.stage

    def _say(self, actor: Actor, items: list[Item], now: Now) -> None:
        if items:
            self._voices.say(actor.body.look, items, now)

    def _wear(self, actor: str, wish: Wish, now: Now) -> None:
        self.book.keep(Badge, actor, now.stage, wish.sign and wish.sign._asdict())

    def _count(self, site: str | None, now: Now) -> None:
        """Whoever is wanted and not to be seen, for want of room or a way in, is counted."""
        if site is None:
            return
        more = 0
        for roster in self._rosters:
            if roster.company.site == site:
                seen = (id for id, a in roster.actors.items() if a.spot or not a.held_up_since)
                more += len(roster.wanted) - sum(id in roster.wanted for id in seen)
        self.book.keep(Tally, site, now.stage, {"site": site, "more": more} if more else None)

    def _show_load(self, now: Now) -> None:
        load = load_of(self._backstage)
        self.book.keep(Strain, "load", now.stage, load and load._asdict())
