"""A conversation that is planned, and has as yet changed nothing."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from hashlib import blake2s

from village_server.story.content.scenes import Line, Scene
from village_server.story.feelings import warmth_of
from village_server.story.memory import PASSING
from village_server.story.moment import Moment, soul_of, told
from village_server.story.state import Memory
from village_server.story.terms import (
    CHICKS,
    DAY,
    BenchStep,
    Face,
    Flavour,
    Speaker,
    Topic,
    Venue,
    name_of,
)
from village_server.story.wording import fill

STALE_FOR = 20 * DAY
CATCHPHRASE_EVERY, CATCHPHRASE_CHANCE = 6 * DAY, 0.3


def line_id(template: str) -> str:
    return blake2s(template.encode(), digest_size=6).hexdigest()


def freshest(moment: Moment, templates: list[str]) -> str:
    """The one that has gone longest unsaid. Among those never said, any."""
    return max(templates, key=lambda text: (moment.since(line_id(text)), moment.rng.random()))


@dataclass
class Script:
    moment: Moment
    topic: Topic
    speakers: tuple[Speaker, ...]
    place: Venue
    gist: str = ""  # What a model is asked to word.
    flavour: Flavour = "funny"
    lines: list[Line] = field(default_factory=list)
    templates: list[str] = field(default_factory=list)  # What each line was made from.
    kept: int = 0  # So many opening lines carry a fact, and stay as they are whoever writes on.
    marks: list[str] = field(default_factory=list)  # What else is to count as said.
    secrets: tuple[str, ...] = ()  # Those that may be spoken of.
    memory: Memory | None = None  # What all the speakers come away with.
    effects: list[Callable[[], None]] = field(default_factory=list)
    is_urgent: bool = False  # It is played even if its lines are stale.
    id: str = ""
    arc: str | None = None
    step: BenchStep | None = None
    is_ending: bool = False
    season: int = 0  # A beat's.

    @classmethod
    def among(cls, moment: Moment, topic: Topic, *speakers: Speaker) -> "Script":
        return cls(moment, topic, speakers, moment.place_for(speakers))

    @property
    def staleness(self) -> float:
        """From 0, if every line is fresh, to 1 if every line has only just been said."""
        ages = [self.moment.since(line_id(template)) for template in self.templates]
        return sum(max(0, 1 - age / STALE_FOR) for age in ages) / len(ages)

    @property
    def is_overdue(self) -> bool:
        """Whether it was planned although a speaker is asleep or at work."""
        return any(who not in self.moment.whereabouts for who in self.speakers)

    @property
    def where(self) -> str:
        return self.moment.library.oddments.places[self.place]

    def options(self, who: Speaker, move: str) -> list[str]:
        moment = self.moment
        feeling = warmth_of(moment.state.feelings[who][self._listener(who)])
        facts = {"time": moment.time, "weather": moment.weather, "place": self.place}
        return moment.library.moves[who].suited(move, facts | {"feeling": feeling})

    def say(self, who: Speaker, move: str, face: Face = "neutral", **slots: str) -> str:
        return self.say_one_of(who, self.options(who, move), face, **slots)

    def say_one_of(
        self, who: Speaker, lines: list[str], face: Face = "neutral", **slots: str
    ) -> str:
        template, listener = freshest(self.moment, lines), self._listener(who)
        you = "chicks" if listener == CHICKS else name_of(listener)
        text = fill(template, slots | {"you": you})
        self.lines.append(Line(speaker=who, text=text, face=face))
        self.templates.append(template)
        return text

    def play(self, lines: Iterable[Line]) -> None:
        for line in lines:
            self.lines.append(line)
            self.templates.append(line.text)

    def play_scene(self, id: str, scene: Scene, importance: int) -> None:
        self.play(scene.lines)
        self.id, self.flavour = id, scene.flavour
        self.remember(scene.memory, importance)

    def told(self, clause: str, by: Speaker) -> str:
        return told(self.moment.state, clause, by, [who for who in self.speakers if who != by])

    def part(self, who: Speaker) -> None:
        """Take leave, now and then with a catchphrase."""
        moment, mark = self.moment, f"catchphrase {who}"
        self.say(who, f"part_{warmth_of(moment.state.feelings[who][self._listener(who)])}")
        catchphrases = soul_of(moment.state, who).catchphrases
        is_allowed = catchphrases and moment.since(mark) >= CATCHPHRASE_EVERY
        if is_allowed and moment.rng.random() < CATCHPHRASE_CHANCE:
            text = f"{self.lines[-1].text} {moment.rng.choice(catchphrases)}"
            self.lines[-1] = Line(speaker=who, text=text)
            self.marks.append(mark)

    def remember(self, clause: str, importance: int = PASSING) -> None:
        hour = self.moment.hour
        self.memory = Memory(
            id=self.id or f"talk/{hour:.4f}",
            clause=clause,
            flavour=self.flavour,
            importance=importance,
            at=hour,
            recalled=hour,
            place=self.place,
            witnesses=self.speakers,
            secrets=self.secrets,
        )

    def remember_in_passing(self, what: str) -> None:
        host, guest = self.speakers[:2]
        self.remember(f"{{{host}}} {what} {{{guest}/me}} {self.where}")

    def _listener(self, who: Speaker) -> Speaker:
        """Whoever spoke last, or else the first of the others."""
        others = [*(line.speaker for line in reversed(self.lines)), *self.speakers]
        return next(other for other in others if other != who)
