"""Small talk: a sketch, a running joke, a shared memory, a confidence, or the time of day."""

from collections.abc import Callable, Iterator
from functools import partial

from village_server.story import memory
from village_server.story.content.library import Sketch
from village_server.story.content.scenes import speakers_of
from village_server.story.feelings import mood_of, warmth_of
from village_server.story.moment import Moment, soul_of, told
from village_server.story.script import Script, line_id
from village_server.story.state import Knowledge
from village_server.story.terms import DAY, Face, Mood, Speaker, name_of

TRIES = 12
TRUST_TO_CONFIDE = 6
FACES: dict[Mood, Face] = {"glad": "happy", "calm": "neutral", "low": "sad", "cross": "sad"}

Kind = Callable[[Moment, Speaker, Speaker], Script | None]


def offer(moment: Moment) -> Iterator[Script]:
    for _ in range(TRIES):
        if pair := moment.pair():
            # A weighted shuffle. The first kind that these two have anything for is offered.
            kinds = sorted(KINDS, key=lambda kind: moment.rng.expovariate(KINDS[kind]))
            yield next(filter(None, (kind(moment, *pair) for kind in kinds)))


def _names(script: Script) -> str:
    return " and ".join(map(name_of, script.speakers))


def _suits(moment: Moment, sketch: Sketch) -> bool:
    when, speakers = sketch.when, sketch.speakers
    if not all(who in moment.whereabouts for who in speakers):
        return False
    return (
        when.time in (None, moment.time)
        and when.weather in (None, moment.weather)
        and when.feeling in (None, warmth_of(moment.state.feelings[speakers[0]][speakers[1]]))
        and when.place in (None, *(moment.whereabouts[who] for who in speakers))
    )


def _sketch(moment: Moment, host: Speaker, guest: Speaker) -> Script | None:
    theirs = moment.library.sketches_for(host, guest)
    suited = [sketch for sketch in theirs if _suits(moment, sketch)]
    if not suited:
        return None

    def merit(sketch: Sketch) -> tuple[float, bool, float]:
        # Freshness comes first, or the most particular would be played every time.
        is_particular = bool(sketch.when.model_fields_set)
        return moment.since(line_id(sketch.lines[0].text)), is_particular, moment.rng.random()

    sketch = max(suited, key=merit)
    script = Script.among(moment, "small_talk", *sketch.speakers)
    script.place = sketch.when.place or script.place
    script.play_scene(f"sketch/{sketch.id}", sketch, memory.SKETCH)
    script.gist = f"A little scene in which {told(moment.state, sketch.memory)}."
    script.kept = 1

    def share_the_joke() -> None:
        for who, other in ((host, guest), (guest, host)):
            moment.state.feelings[who].change(other, joke=sketch.id)

    if sketch.joke:
        script.effects.append(share_the_joke)
    return script


def _running_joke(moment: Moment, host: Speaker, guest: Speaker) -> Script | None:
    feeling = moment.state.feelings[host][guest]
    sketch = moment.library.sketches.get(feeling.joke or "")
    if sketch is None or sketch.joke is None or moment.hour - (feeling.met or 0) < DAY:
        return None
    # In order the first time round, since each takes it further.
    lines = max(sketch.joke.again, key=lambda lines: moment.since(line_id(lines[0].text)))
    if not set(speakers_of(lines)) <= {host, guest}:
        return None
    script = Script.among(moment, "small_talk", *dict.fromkeys([lines[0].speaker, host, guest]))
    script.play(lines)
    script.gist = f"{_names(script)} bring up their running joke: {sketch.joke.name}."
    script.kept, script.flavour = 1, "sweet"
    script.remember_in_passing("shared an old joke with")
    return script


def _old_times(moment: Moment, host: Speaker, guest: Speaker) -> Script | None:
    state = moment.state
    script = Script.among(moment, "small_talk", host, guest)
    shared = [
        each
        for each in memory.sayable(state, host, script.speakers)
        if {host, guest} <= set(each.witnesses)
        and each.id in state.memories[guest]
        and moment.hour - each.at > 2 * DAY
        and moment.since(f"memory {each.id}") > 8 * DAY
    ]
    if not shared:
        return None
    old = memory.recall(shared, moment.hour, script.speakers, script.place)[0]
    script.say(host, "recall_memory", memory=script.told(old.clause, host))
    script.say(guest, f"recall_{old.flavour}", "sad" if old.flavour == "sour" else "happy")
    script.part(host)
    script.gist = f"{_names(script)} remember how {told(state, old.clause)}."
    script.kept, script.flavour, script.secrets = 1, old.flavour, old.secrets
    script.marks.append(f"memory {old.id}")
    script.effects += [
        partial(memory.refresh, state, who, old, moment.hour) for who in (host, guest)
    ]
    return script


def _confidence(moment: Moment, host: Speaker, guest: Speaker) -> Script | None:
    state, secret = moment.state, f"soul/{host}"
    if state.feelings[host][guest].trust < TRUST_TO_CONFIDE or secret in state.knowledge[guest]:
        return None
    script = Script.among(moment, "small_talk", host, guest)
    script.say(host, "confide")
    script.say(guest, "keep_secret")
    script.part(host)
    script.gist = (
        f"{name_of(host)} has whispered a secret to {name_of(guest)}. It is not said aloud."
    )
    script.kept, script.flavour = 2, "sweet"
    script.remember_in_passing("confided in")
    script.effects.append(
        partial(state.learn, guest, secret, Knowledge(told_by=host, at=moment.hour))
    )
    return script


def _time_of_day(moment: Moment, host: Speaker, guest: Speaker) -> Script:
    script = Script.among(moment, "small_talk", host, guest)
    if subject := _subject(script):
        script.say(host, f"remark_{subject}")
        script.say(guest, f"reply_{subject}")
    if moment.rng.random() < 0.25:
        goal = soul_of(moment.state, host).goal
        script.say(host, "tell_hope", goal=goal)
        script.say(guest, "hear_hope", "happy")
        script.gist = f"{name_of(host)} tells {name_of(guest)} of an ambition: to {goal}."
    else:
        mood = mood_of(moment.state.minds[guest])
        script.say(host, "ask_how")
        script.say(guest, f"feel_{mood}", FACES[mood])
        script.say(host, f"hear_{mood}")
        script.gist = f"{name_of(host)} asks after {name_of(guest)}, whose mood is {mood}."
    script.flavour = "sweet"
    script.remember_in_passing("passed the time of day with")
    return script


def _subject(script: Script) -> str | None:
    """Whatever is most worth remarking on."""
    moment = script.moment
    if moment.weather != "fine":
        return moment.weather
    sky = {"night": ["night"], "day": ["fine"]}.get(moment.time, [])
    here = [script.place] if script.options(script.speakers[0], f"remark_{script.place}") else []
    return moment.rng.choice([*sky, *here, *here] or [""]) or None


KINDS: dict[Kind, float] = {
    _sketch: 6,
    _running_joke: 8,
    _confidence: 6,
    _old_times: 2,
    _time_of_day: 2.5,
}
