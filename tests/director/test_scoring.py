"""Which event wins, and when it may end the shot that is on."""

import math
import random

import pytest

from director.choosing import Live, should_change
from director.scene import Event
from director.scoring import History, rank
from director.sequences import setup_for
from tests.support.toy_set import scene, stander

NOW, EYE = 1000.0, (0, 1, 0)
BODIES = {"near": stander(3, 0), "beside": stander(-3, 0), "far": stander(40, 0)}


def event(kind, subject, left=math.inf, starts=0.0):
    return Event(f"{kind} {subject}", kind, subject, NOW + starts, NOW + left)


def seen(*events, ago=10):
    history = History()
    for each in events:
        history.note(each, NOW - ago)
    return history


def ranked(events, history=None, **options):
    return rank(scene(BODIES, *events), EYE, history or History(), NOW, **options)


TROUBLE, NEWS = event("trouble", "far", 7), event("news", "near", 7)
TALK = event("talk", "near")


@pytest.mark.parametrize(
    ("winner", "loser", "history"),
    [
        (TROUBLE, event("reveal", "near"), None),
        (TROUBLE, event("reveal", "near"), seen(event("reveal", "near"))),
        (TROUBLE, event("release", "near"), None),
        (event("order", "far"), event("bench", "near"), seen(event("bench", "near"))),
        (event("trouble", "near", 7), TROUBLE, None),
        (NEWS, event("news", "far", 7), None),
        (event("news", "beside", 9), event("news", "near", 3), None),
        (event("pastime", "beside"), event("news", "far", 5), None),
        (event("news", "far", 12), event("idle", "near"), seen(event("walk", "near"))),
        (event("remark", "beside", 7), NEWS, seen(NEWS)),
        (event("bench", "near"), TROUBLE, seen(TROUBLE)),
        (event("sleep", "far"), event("pastime", "near"), seen(event("walk", "near"), ago=5)),
        (event("work", "near"), event("pastime", "far"), None),
        (TALK, event("news", "beside", 7), seen(TALK)),
        (event("pastime", "beside"), TALK, seen(event("bench", "far"))),
        (event("unmended", "far"), event("bench", "near"), seen(event("bench", "near"))),
        (event("reveal", "far"), event("unmended", "near"), None),
        (event("pastime", "near"), event("unmended", "far"), seen(TROUBLE)),
        (event("unmended", "far"), event("bench", "near"), seen(TROUBLE, ago=130)),
    ],
    ids=[
        "trouble outranks a story",
        "even one that is under way",
        "and a set piece",
        "a set piece outranks a bench story",
        "the nearer trouble goes first",
        "travel counts",
        "the time left counts",
        "what will be nearly over on arrival counts for little",
        "news is worth a journey",
        "what has been seen fades",
        "trouble too",
        "whoever has not been seen gets a turn",
        "of two who have not, the nearer",
        "a conversation is followed to its end",
        "and then talk has a rest",
        "trouble that is still there outranks a story",
        "but keeps no big moment waiting",
        "it rests once it has been seen",
        "and comes round again",
    ],
)
def test_the_ranking(winner, loser, history):
    for events in ([winner, loser], [loser, winner]):
        first, second = ranked(events, history)
        assert first.event == winner
        assert first.score > second.score


@pytest.mark.parametrize(
    "hopeless",
    [
        event("news", "far", 3),
        event("trouble", "near", 0.5),
        event("reveal", "near", starts=10),
        event("trouble", "nobody", 7),
    ],
    ids=["over before arrival", "as good as over", "too far ahead", "not on stage"],
)
def test_what_cannot_be_filmed_is_not_ranked(hopeless):
    assert ranked([hopeless]) == []


def test_what_is_known_ahead_is_set_out_for_in_time():
    assert ranked([event("reveal", "far", starts=4)])
    assert not ranked([event("reveal", "near", starts=4)])


IDLE = event("idle", "beside")


@pytest.mark.parametrize(
    ("on", "held", "left", "challenger", "changes"),
    [
        (IDLE, -1, 8, TROUBLE, True),
        (IDLE, 2, 5, NEWS, False),
        (IDLE, 4, 3, NEWS, False),
        (IDLE, 5.5, 2, NEWS, True),
        (IDLE, 5.5, 2, event("pastime", "near"), False),
        (IDLE, 7, 0, event("pastime", "near"), True),
        (IDLE, 2, 5, event("reveal", "far", starts=4), False),
        (IDLE, 3.2, 4, event("reveal", "far", starts=4), True),
        (event("trouble", "near", 7), 3, 4, TROUBLE, False),
        (event("trouble", "near", 7), 3.5, 3, TROUBLE, True),
        (event("trouble", "near", 7), 3, 4, event("reveal", "far"), False),
        (event("trouble", "near", 7), 3, 4, event("order", "far"), False),
        (event("trouble", "near", 7), 3.5, 3, event("order", "far"), True),
        (event("order", "near", 7), 1, 6, TROUBLE, False),
        (event("order", "near", 7), 1.5, 5, TROUBLE, True),
        (IDLE, 4, 3, event("release", "far", starts=3), False),
        (IDLE, 4, 3, event("release", "far", starts=0.9), True),
    ],
)
def test_when_a_shot_may_end(on, held, left, challenger, changes):
    history, rng = seen(on, ago=held), random.Random(1)
    stage = scene(BODIES, on, challenger)
    scores = {each.event: each for each in rank(stage, EYE, history, NOW)}
    live = Live(on, setup_for(on, stage, 0, NOW, rng), held, left, scores[on].score)
    wanted = setup_for(challenger, stage, 0, NOW, rng)
    assert should_change(live, scores[challenger], wanted, stage, history, NOW) == changes
