"""The story as viewers get it. Looking changes nothing, not even how fresh a memory is."""

from typing import Literal

from village_server.model import Model
from village_server.story import night
from village_server.story.content.library import Library
from village_server.story.feelings import mood_of, warmth_of
from village_server.story.moment import day_of, soul_of, told
from village_server.story.state import Conversation, State
from village_server.story.terms import SPEAKERS, Author, Mood, Speaker, Warmth
from village_server.story.topics.beats import next_beat, played
from village_server.story.topics.rumours import is_going
from village_server.story.wording import capitalised

MEMORIES_SHOWN, CHATS_SHOWN = 3, 36


class Friendship(Model):
    other: Speaker
    fondness: float
    trust: float
    warmth: Warmth
    opinion: str
    joke: str | None


class AboutMe(Model):
    who: Speaker
    mood: Mood
    mood_after: Speaker | None  # Whose company brought it on.
    goal: str
    outlook: str
    dream: str
    night_by: Author
    quirks: list[str]
    memories: list[str]
    friendships: list[Friendship]  # The dearest first.


class ArcSoFar(Model):
    id: str
    title: str
    is_over: bool
    beats: list[Conversation]


class Telling(Model):
    teller: Speaker | Literal["owner"]
    listener: Speaker
    text: str


class WhisperSoFar(Model):
    id: str
    is_going: bool
    tellings: list[Telling]


class StorySoFar(Model):
    season: int
    day: int
    residents: list[AboutMe]
    arcs: list[ArcSoFar]
    whispers: list[WhisperSoFar]
    lately: list[Conversation]


def about_me(state: State, library: Library, who: Speaker, hour: float) -> AboutMe:
    def friendship(other: Speaker) -> Friendship:
        feeling = state.feelings[who][other]
        sketch = library.sketches.get(feeling.joke or "")
        return Friendship(
            other=other,
            fondness=round(feeling.fondness, 1),
            trust=round(feeling.trust, 1),
            warmth=warmth_of(feeling),
            opinion=feeling.opinion,
            joke=sketch.joke.name if sketch and sketch.joke else None,
        )

    mind = state.minds[who]
    recalled = night.on_their_mind(state, who, hour)
    recalled = [each for each in recalled if each.id not in mind.outlook_from][:MEMORIES_SHOWN]
    return AboutMe(
        who=who,
        mood=mood_of(mind),
        mood_after=mind.moved_by if mood_of(mind) != "calm" else None,
        goal=soul_of(state, who).goal,
        outlook=mind.outlook,
        dream=mind.dream,
        night_by=mind.night_by,
        quirks=soul_of(state, who).quirks,
        memories=[f"{capitalised(told(state, each.clause, who))}." for each in recalled],
        friendships=[friendship(other) for other in night.dearest(state, who)],
    )


def _whisper(state: State, id: str, hour: float) -> WhisperSoFar:
    heard = [(who, state.knowledge[who][id]) for who in state.knowers(id)]
    tellings = [
        Telling(teller=each.told_by or "owner", listener=who, text=f"{capitalised(each.clause)}.")
        for who, each in sorted(heard, key=lambda pair: (pair[1].at, pair[1].hops))
    ]
    return WhisperSoFar(id=id, is_going=is_going(state.rumours[id], hour), tellings=tellings)


def story_so_far(state: State, library: Library, hour: float) -> StorySoFar:
    arcs = [
        ArcSoFar(
            id=name,
            title=arc.title,
            is_over=next_beat(state, name, arc) is None,
            beats=played(state, name),
        )
        for name, arc in library.arcs.items()
    ]
    whispered = [id for id, rumour in state.rumours.items() if rumour.is_whisper]
    whispered.sort(key=lambda id: -state.rumours[id].began)
    chats = sorted(state.lately.values(), key=lambda chat: -chat.number)
    return StorySoFar(
        season=state.calendar.season,
        day=day_of(state, hour),
        residents=[about_me(state, library, who, hour) for who in SPEAKERS],
        arcs=arcs,
        whispers=[_whisper(state, id, hour) for id in whispered],
        lately=chats[:CHATS_SHOWN],
    )
