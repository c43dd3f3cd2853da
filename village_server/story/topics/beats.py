"""The next beat of an arc."""

import random
from collections.abc import Iterator
from typing import get_args

from village_server.story import feelings, memory
from village_server.story.content.arcs import Arc, Beat, Needs, Version
from village_server.story.moment import Moment
from village_server.story.script import Script
from village_server.story.state import Conversation, Knowledge, Rumour, State
from village_server.story.terms import DAY, SPEAKERS, BenchStep

PATIENCE = 2 * DAY  # With work that does not come.
BREATHER = 2.0  # Hours between two beats of one arc.
# Work may keep a speaker for days on end. After this long the beat goes ahead, off stage.
LONGEST_DELAY = DAY


def played(state: State, arc: str) -> list[Conversation]:
    beats = (beat for beat in state.beats.values() if beat.arc == arc)
    return sorted(beats, key=lambda beat: beat.number)


def next_beat(state: State, name: str, arc: Arc) -> Beat | None:
    if any(f"{name}/{ending.id}" in state.beats for ending in arc.endings):
        return None
    unplayed = (beat for beat in arc.beats if f"{name}/{beat.id}" not in state.beats)
    endings = (ending for ending in arc.endings if _holds(state, ending.needs))
    return next(unplayed, None) or next(endings)


def _holds(state: State, needs: Needs | None) -> bool:
    if needs is None:
        return True
    return bool(getattr(state.feelings[needs.who][needs.towards], needs.feeling) >= needs.at_least)


def offer(moment: Moment) -> Iterator[Script]:
    state, due = moment.state, []
    if moment.hour < state.calendar.season_began:
        return
    for name, arc in moment.library.arcs.items():
        beat = next_beat(state, name, arc)
        if beat is not None and (version := _playable(moment, name, beat)):
            due.append((name, beat, version))
    if due:
        # One that is tied to a time of day has fewer chances.
        yield _script(moment, *min(due, key=lambda each: (each[1].time is None, each[1].day)))


def bench_step(moment: Moment) -> Script | None:
    """An arc's next beat, ahead of its day, if that is a bench step and both friends are free."""
    ready = []
    for name, arc in moment.library.arcs.items():
        beat = next_beat(moment.state, name, arc)
        if beat and beat.step and beat.waits_for is None and _are_free(moment, beat):
            ready.append((name, beat))
    if not ready or moment.hour < moment.state.calendar.season_began:
        return None
    name, beat = min(ready, key=lambda each: _steps_left(each[1]))
    return _script(moment, name, beat, beat)


def lead_up(moment: Moment) -> Script | None:
    """The next beat, whatever its day, of the arc that can soonest be brought to a reveal.

    Once there are no bench steps left, it is the next of any arc that has not ended.
    """
    state, ways = moment.state, []
    for name, arc in moment.library.arcs.items():
        steps = (each for each in arc.beats if each.step and f"{name}/{each.id}" not in state.beats)
        if beat := next_beat(state, name, arc):
            ways.append((name, beat, next(steps, None)))
    if any(step for _, _, step in ways):
        ways = [(name, beat, step) for name, beat, step in ways if step and _are_free(moment, step)]
    if not ways:
        return None
    name, beat, _ = min(ways, key=lambda way: _steps_left(way[2]))
    return _script(moment, name, beat, beat.instead or beat)


def _steps_left(beat: Beat | None) -> int:
    return get_args(BenchStep)[::-1].index(beat.step) if beat else 0


def _are_free(moment: Moment, beat: Beat) -> bool:
    return all(who in moment.whereabouts for who in beat.speakers)


def _playable(moment: Moment, arc: str, beat: Beat) -> Version | None:
    began = moment.state.calendar.season_began
    dawn = (began // DAY + beat.day - 1) * DAY
    # Unwatched, beats are spread over their day. A viewer gets them as soon as may be.
    spread = 0 if moment.is_watched or beat.time else random.Random(beat.id).uniform(7, 18)
    if moment.hour < dawn + spread or beat.time not in (None, moment.time):
        return None
    last = max([began - BREATHER, *(each.hour for each in played(moment.state, arc))])
    waited = moment.hour - max(dawn, last + BREATHER)
    if waited < (0 if _are_free(moment, beat) else LONGEST_DELAY):
        return None
    if beat.waits_for is None or moment.is_news(beat.waits_for):
        return beat
    return beat.instead if moment.hour >= dawn + PATIENCE else None


def _script(moment: Moment, name: str, beat: Beat, version: Version) -> Script:
    arc, state = moment.library.arcs[name], moment.state
    script = Script(moment, "beat", version.speakers, beat.place, version.gist, is_urgent=True)
    script.arc, script.step, script.is_ending = name, beat.step, beat in arc.endings
    script.season = state.calendar.season
    script.secrets = tuple(f"{name}/{id}" for id in beat.secrets)
    is_turn = script.is_ending or beat.step == "reveal"
    script.play_scene(
        f"{name}/{beat.id}", version, memory.TURNING_POINT if is_turn else memory.BEAT
    )

    def spread_the_word() -> None:
        for who in beat.speakers:
            for id, teller in beat.secrets.items():
                state.learn(who, f"{name}/{id}", Knowledge(told_by=teller, at=moment.hour))
        if beat.starts:
            id, rumour = f"{name}/rumour/{beat.starts}", arc.rumours[beat.starts]
            versions, about = tuple(rumour.versions), tuple(rumour.about)
            state.rumours[id] = Rumour(about=about, versions=versions, began=moment.hour)
            # Nobody spreads one about themselves, so somebody else must have seen it.
            others = [who for who in SPEAKERS if who not in about]
            for who in [who for who in beat.speakers if who in others] or [
                moment.rng.choice(others)
            ]:
                state.learn(who, id, Knowledge(told_by=None, at=moment.hour, clause=versions[0]))
        feelings.bind(state, beat.bond, beat.dearness)
        if script.is_ending:
            # The truth is out, and old rumours would contradict it.
            for id in [id for id in state.rumours if id.startswith(f"{name}/")]:
                state.rumours.change(id, is_over=True)

    script.effects.append(spread_the_word)
    return script
