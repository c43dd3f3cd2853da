"""A rumour, passed on by one whom it has reached to one whom it has not."""

import random
import re
from collections.abc import Iterator

from village_server.story.content.library import Oddments
from village_server.story.moment import Moment, told
from village_server.story.script import Script
from village_server.story.state import Knowledge, Rumour
from village_server.story.terms import DAY, SPEAKERS, name_of

# Hours between tellings. The arcs' rumours share theirs, or the village would talk of little else.
WHISPER_PACE, ARC_PACE = 3.0, 5.0
LIFE = 7 * DAY
WHISPER_REACH = 9
LONGEST_CLAUSE = 130


def garbled(clause: str, oddments: Oddments, rng: random.Random) -> str:
    """A little changed: a word grows, or a detail is added, or gives way to another."""
    grown = []
    for row in oddments.exaggerations:
        # The longest that fits, since "a top hat" also has "hat" in it.
        found = [word for word in row if re.search(rf"(?<![\w'-]){word}(?![\w'-])", clause)]
        if found and (word := max(found, key=len)) != row[-1]:
            grown.append(_with_word(clause, word, row[row.index(word) + 1]))
    grown = [each for each in grown if len(each) <= LONGEST_CLAUSE]
    if grown and rng.random() < 0.7:
        return rng.choice(grown)
    details = [each for each in oddments.embroidery if f", and {each}" in clause]
    new = rng.choice([each for each in oddments.embroidery if each not in details])
    details.sort(key=clause.index)
    while details and (len(details) > 1 or len(f"{clause}, and {new}") > LONGEST_CLAUSE):
        clause = clause.replace(f", and {details.pop(0)}", "")
    return f"{clause}, and {new}"


def _with_word(clause: str, old: str, new: str) -> str:
    def swapped(found: re.Match[str]) -> str:
        article = "an " if new[0] in "aeiou" else "a "
        return article + new if found[1] else new

    return re.sub(rf"(?<![\w'-])(an? )?{old}(?![\w'-])", swapped, clause, count=1)


def just_whispered(moment: Moment) -> Iterator[Script]:
    """Whoever whispered and stayed to watch is kept waiting by no other topic."""
    for id, rumour in moment.state.rumours.items():
        is_new = rumour.is_whisper and rumour.told is None and is_going(rumour, moment.hour)
        if moment.is_watched and is_new and (script := _telling(moment, id, rumour)):
            yield script


def offer(moment: Moment) -> Iterator[Script]:
    going = [(id, each) for id, each in moment.state.rumours.items() if _is_due(moment, each)]
    going.sort(key=lambda pair: _precedence(pair[1]))
    for id, rumour in going:
        if script := _telling(moment, id, rumour):
            yield script


def _precedence(rumour: Rumour) -> tuple[bool, float]:
    """Whispers take turns. Then the oldest is told out, so that it can be followed as it grows."""
    return (False, rumour.told or 0) if rumour.is_whisper else (True, rumour.began)


def is_going(rumour: Rumour, hour: float) -> bool:
    return not rumour.is_over and 0 <= hour - rumour.began < LIFE


def _is_due(moment: Moment, rumour: Rumour) -> bool:
    if not is_going(rumour, moment.hour):
        return False
    if not rumour.is_whisper:
        return moment.since("rumour") >= ARC_PACE
    return moment.is_watched or rumour.told is None or moment.hour - rumour.told >= WHISPER_PACE


def _telling(moment: Moment, id: str, rumour: Rumour) -> Script | None:
    state = moment.state
    knowers = state.knowers(id)
    tellers = [who for who in knowers if who not in rumour.about]
    teller = max(tellers, key=lambda who: state.knowledge[who][id].hops)
    if rumour.is_whisper and teller not in moment.whereabouts:
        teller = next((who for who in tellers if who in moment.whereabouts), teller)
    if teller not in moment.whereabouts:
        return None
    knowledge = state.knowledge[teller][id]
    unaware = [who for who in SPEAKERS if who not in knowers]
    subjects = [who for who in unaware if who in rumour.about]
    others = [who for who in unaware if who not in rumour.about]
    is_last = _is_last(rumour, knowledge, len(knowers))
    # An arc's comes round to its subject in the end. A whisper cannot be turned to say "you".
    comes_home = is_last and not rumour.is_whisper
    listener = moment.companion(teller, (subjects if comes_home else others) or unaware)
    if listener is None:
        return None

    clause = _next_version(moment, rumour, knowledge)
    script = Script.among(moment, "rumour", teller, listener)
    _word(script, rumour, knowledge, clause)

    def pass_on() -> None:
        heard = Knowledge(told_by=teller, at=moment.hour, clause=clause, hops=knowledge.hops + 1)
        if id in state.rumours:
            state.learn(listener, id, heard)
            state.rumours.change(id, told=moment.hour, is_over=is_last)

    script.effects.append(pass_on)
    return script


def _is_last(rumour: Rumour, knowledge: Knowledge, reached: int) -> bool:
    if rumour.is_whisper:
        return reached + 1 >= WHISPER_REACH
    return knowledge.hops + 1 >= len(rumour.versions)


def _next_version(moment: Moment, rumour: Rumour, knowledge: Knowledge) -> str:
    if not rumour.is_whisper:
        return rumour.versions[knowledge.hops]
    if rumour.told is None:
        return knowledge.clause
    return garbled(knowledge.clause, moment.library.oddments, moment.rng)


def _word(script: Script, rumour: Rumour, knowledge: Knowledge, clause: str) -> None:
    teller, listener = script.speakers
    said, source = script.told(clause, teller), knowledge.told_by
    if source is not None and source != "owner" and script.moment.rng.random() < 0.6:
        script.say(teller, "pass_rumour", rumour=said, source=name_of(source))
    else:
        script.say(teller, "tell_rumour", rumour=said)
    if listener in rumour.about:
        script.flavour = "sour"
        script.say(listener, "hear_own_rumour", "sad")
        script.say(teller, "soothe")
    elif script.moment.rng.random() < 0.5:
        script.say(listener, "relish_rumour", "happy")
        script.say(teller, "hush_rumour")
    else:
        script.say(listener, "hear_rumour")
        script.say(teller, "stand_by_rumour")
    plainly = told(script.moment.state, clause)
    script.gist = f"{name_of(teller)} passes on a rumour to {name_of(listener)}: {plainly}."
    script.kept, script.is_urgent = 1, rumour.is_whisper
    script.marks += [] if rumour.is_whisper else ["rumour"]
    script.remember_in_passing("passed on a rumour to")
