"""The night: feelings settle, and each resident has a new outlook and a dream."""

from village_server.story import memory
from village_server.story.feelings import mood_of, opinion_move, sleep_on_it
from village_server.story.moment import Moment, soul_of, told
from village_server.story.script import freshest, line_id
from village_server.story.state import Memory, State
from village_server.story.terms import DAY, SPEAKERS, Speaker, name_of
from village_server.story.wording import fill


def on_their_mind(state: State, who: Speaker, hour: float) -> list[Memory]:
    """An outlook is there for all to read, so it draws on no secret."""
    return memory.recall(memory.sayable(state, who, SPEAKERS), hour, [who])


def dearest(state: State, who: Speaker) -> list[Speaker]:
    others = (other for other in SPEAKERS if other != who)
    return sorted(others, key=lambda other: -state.feelings[who][other].fondness)


def form_opinions(moment: Moment, who: Speaker) -> None:
    """An opinion lasts until the feeling behind it has changed."""
    feelings, moves = moment.state.feelings[who], moment.library.moves[who]
    for other, feeling in list(feelings.items()):
        fitting = moves.suited(opinion_move(feeling, other), {})
        fitting = [fill(line, {"you": "you"}) for line in fitting]
        if feeling.opinion not in fitting and not feeling.is_bond:
            feelings.change(other, opinion=moment.rng.choice(fitting))


def pass_night(moment: Moment, who: Speaker) -> None:
    state, rng, soul = moment.state, moment.rng, soul_of(moment.state, who)

    def sentence(move: str, **slots: str) -> str:
        template = freshest(moment, moment.library.moves[who].suited(move, {}))
        state.said[line_id(template)] = moment.hour
        return fill(template, slots)

    sleep_on_it(state, who, rng)
    form_opinions(moment, who)
    mind, friends = state.minds[who], dearest(state, who)
    sources = [
        each for each in on_their_mind(state, who, moment.hour) if moment.hour - each.at < DAY
    ]
    sources = sources[:1]
    outlook = [
        sentence(f"outlook_{mood_of(mind)}"),
        *(sentence("outlook_memory", memory=told(state, each.clause, who)) for each in sources),
        sentence("outlook_friend", other=name_of(rng.choices(friends[:3], (4, 2, 1))[0])),
    ]
    if not sources or rng.random() < 0.25:
        outlook.append(sentence("outlook_hope", goal=soul.goal))
    thing = rng.choice(moment.library.oddments.dream_things)
    state.minds.change(
        who,
        outlook=" ".join(outlook),
        outlook_from=tuple(each.id for each in sources),
        dream=sentence("dream", other=name_of(rng.choice(friends)), thing=thing),
        night_by="template",
    )
