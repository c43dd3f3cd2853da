"""What the model is asked. Nothing here can reach a fact about real work."""

from typing import Any, NamedTuple

from village_server.story import memory, night
from village_server.story.content.souls import Soul
from village_server.story.feelings import MOST_NUDGE, Nudge, mood_of, warmth_of
from village_server.story.moment import soul_of, told
from village_server.story.script import Script
from village_server.story.state import State
from village_server.story.terms import Speaker, Warmth, Weather, name_of
from village_server.story.wording import capitalised

LINES_TO_WRITE = 3
MEMORIES = 2
RULES = (
    "You write for a gentle, funny puppet show about felt animals in a toy village. "
    "It is for all ages. Mention nobody who is not named below. Use plain words only: "
    "no figures, no links and no stage directions. Answer in JSON."
)
WEATHER: dict[Weather, str] = {"fine": "dry", "mist": "misty", "drizzle": "drizzling"}
WARMTH: dict[Warmth, str] = {"warm": "is fond of", "plain": "gets on with", "cool": "is wary of"}

# A server that can hold its model to a pattern then gets whole sentences, of letters only. Length
# is not held so: a model that has run out of words runs them together.
SENTENCE = "[A-Za-z][A-Za-z ,;'-]*[.!?]"


class Prompt(NamedTuple):
    system: str
    user: str
    schema: dict[str, Any]


def _object(**properties: Any) -> dict[str, Any]:
    return {"type": "object", "properties": properties, "required": list(properties)}


def _speech(prefix: str, sentences: int) -> dict[str, str]:
    return {"type": "string", "pattern": f"^{prefix}{SENTENCE}( {SENTENCE}){{0,{sentences - 1}}}$"}


def label(who: Speaker) -> str:
    return f"{who.capitalize()}: "


def turns(script: Script) -> list[Speaker]:
    """Who is to speak each of the model's lines. Code decides that too."""
    if script.arc:
        return [line.speaker for line in script.lines]
    order = script.speakers
    last = order.index(script.lines[script.kept - 1].speaker) if script.kept else -1
    count = LINES_TO_WRITE + (not script.kept)
    return [order[(last + 1 + turn) % len(order)] for turn in range(count)]


def _nature(who: Speaker, soul: Soul) -> str:
    # A soul's secret is left out, since whatever the model says, every viewer reads.
    quirks = " ".join(f"{quirk.rstrip('.')}." for quirk in soul.quirks)
    return f"{capitalised(name_of(who))}. {soul.voice} {quirks} Wants to {soul.goal}."


def _character(state: State, who: Speaker) -> str:
    return f"{_nature(who, soul_of(state, who))} Mood: {mood_of(state.minds[who])}."


def _lines_by(order: list[Speaker]) -> dict[str, Any]:
    lines = [_speech(label(who), sentences=2) for who in order]
    return {"type": "array", "prefixItems": lines, "minItems": len(lines), "maxItems": len(lines)}


def _speaker(script: Script, who: Speaker) -> str:
    state, others = script.moment.state, [each for each in script.speakers if each != who]
    felt = [f"{WARMTH[warmth_of(state.feelings[who][each])]} {name_of(each)}" for each in others]
    sayable = memory.sayable(state, who, script.speakers)
    recalled = memory.recall(sayable, script.moment.hour, others, script.place)[:MEMORIES]
    memories = "".join(f" Remembers how {told(state, each.clause)}." for each in recalled)
    return f"{_character(state, who)} {capitalised(' and '.join(felt))}.{memories}"


def for_conversation(script: Script) -> Prompt:
    moment, order = script.moment, turns(script)
    shown = script.lines if script.arc else script.lines[: script.kept]
    task = (
        "Retell it in fresh words, keeping every fact" if script.arc else "Write what is said next"
    )
    parts = [
        *(_speaker(script, who) for who in script.speakers),
        f"They are off duty, chatting {script.where}. The time: {moment.time}. "
        f"It is {WEATHER[moment.weather]}.",
        f"The scene: {script.gist}",
        "\n".join(label(line.speaker) + line.text for line in shown),
        f"{task}. Each line is one short remark in the speaker's own voice, and answers the line "
        "before. Then say how the talk moves each speaker's mood, fondness and trust.",
    ]
    amount = {"type": "integer", "enum": list(range(-MOST_NUDGE, MOST_NUDGE + 1))}
    nudge = _object(**dict.fromkeys(Nudge._fields, amount))
    schema = _object(
        lines=_lines_by(order),
        nudges=_object(**dict.fromkeys(script.speakers, nudge)),
    )
    return Prompt(RULES, "\n\n".join(filter(None, parts)), schema)


def for_night(state: State, who: Speaker) -> Prompt:
    name, friends = name_of(who), night.dearest(state, who)[:2]
    sources = (state.memories[who].get(id) for id in state.minds[who].outlook_from)
    parts = [
        _character(state, who),
        f"Is fondest of {' and '.join(map(name_of, friends))}.",
        *(f"Remembers how {told(state, each.clause)}." for each in sources if each),
        f'It is the middle of the night. As {name}, saying "I", write an outlook, which is a few '
        "sentences on how life is going, and then tell one short, silly dream.",
    ]
    outlook, dream = _speech("", sentences=3), _speech("", sentences=2)
    return Prompt(RULES, "\n\n".join(parts), _object(outlook=outlook, dream=dream))


def for_audition(who: Speaker, soul: Soul) -> Prompt:
    """For the soul editor. It holds no memory, so that it shows the soul alone."""
    task = (
        f"Write three short remarks in the voice of {name_of(who)}: greeting a friend, "
        "grumbling about the rain, and saying what they hope for."
    )
    schema = _object(lines=_lines_by([who] * LINES_TO_WRITE))
    return Prompt(RULES, f"{_nature(who, soul)}\n\n{task}", schema)
