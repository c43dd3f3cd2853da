"""Gossip: what one makes of a third, or what a third was seen to do."""

from collections.abc import Iterator

from village_server.story import memory
from village_server.story.content.scenes import Line, named_in
from village_server.story.feelings import opinion_move
from village_server.story.moment import Moment, told
from village_server.story.script import Script
from village_server.story.terms import CHICKS, DAY, SPEAKERS, Speaker, name_of

CHANCE = 0.3  # That anyone is in the mood for it.
TRIES = 3
WORTH_TELLING_FOR = 4 * DAY


def offer(moment: Moment) -> Iterator[Script]:
    if moment.rng.random() >= CHANCE:
        return
    for _ in range(TRIES):
        if pair := moment.pair():
            tale = _tale(moment, *pair) if moment.rng.random() < 0.55 else None
            yield tale or _opinions(moment, *pair)


def _tale(moment: Moment, teller: Speaker, listener: Speaker) -> Script | None:
    state = moment.state
    script = Script.among(moment, "gossip", teller, listener)
    tales = [
        each
        for each in memory.sayable(state, teller, script.speakers)
        if each.id not in state.memories[listener]
        and listener not in (*each.witnesses, *named_in(each.clause))
        and moment.hour - each.at < WORTH_TELLING_FOR
        and moment.since(f"memory {each.id}") > 2 * DAY
    ]
    if not tales:
        return None
    tale = memory.recall(tales, moment.hour, [teller], script.place)[0]
    script.say(teller, "tell_memory", memory=script.told(tale.clause, teller))
    script.say(listener, f"hear_{tale.flavour}", "sad" if tale.flavour == "sour" else "happy")
    script.kept, script.secrets = 1, tale.secrets
    _butt_in_or_part(script, absent=[*tale.witnesses, *named_in(tale.clause)])
    script.gist = f"{name_of(teller)} tells {name_of(listener)} how {told(state, tale.clause)}."
    script.marks.append(f"memory {tale.id}")

    def pass_on() -> None:
        memory.refresh(state, teller, tale, moment.hour)
        changed = {"told_by": teller, "importance": memory.HEARSAY, "recalled": moment.hour}
        for who in script.speakers[1:]:
            if tale.id not in state.memories[who]:
                memory.remember(state, who, tale.model_copy(update=changed))

    script.effects.append(pass_on)
    return script


def _butt_in_or_part(script: Script, absent: list[Speaker]) -> None:
    moment, host = script.moment, script.speakers[0]
    taken = {*script.speakers, *absent, CHICKS}
    near = [
        who for who, at in moment.whereabouts.items() if at == script.place and who not in taken
    ]
    if near and not script.secrets and moment.rng.random() < 0.5:
        script.speakers = (*script.speakers, moment.rng.choice(near))
        script.say(script.speakers[-1], "butt_in")
    script.part(host)


def _opinions(moment: Moment, asker: Speaker, friend: Speaker) -> Script:
    state = moment.state
    script = Script.among(moment, "gossip", asker, friend)
    other = moment.rng.choice([who for who in SPEAKERS if who not in script.speakers])
    theirs, mine = (opinion_move(state.feelings[who][other], other) for who in (friend, asker))
    script.say(asker, "ask_opinion", other=name_of(other))
    opinions = {friend: script.say(friend, theirs)}
    answer = script.say(asker, "agree" if mine == theirs else "differ")
    opinions[asker] = script.say(asker, mine)
    script.lines[-2:] = [Line(speaker=asker, text=f"{answer} {opinions[asker]}")]
    script.flavour = "sweet" if mine == theirs else "funny"
    script.gist = f"{name_of(asker)} and {name_of(friend)} say what they make of {name_of(other)}."
    script.kept = 2
    script.remember_in_passing(f"talked about {{{other}/me}} with")

    def hold_to_it() -> None:
        for who, opinion in opinions.items():
            if not state.feelings[who][other].is_bond:
                state.feelings[who].change(other, opinion=opinion)

    script.effects.append(hold_to_it)
    return script
