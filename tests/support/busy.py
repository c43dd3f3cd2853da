"""A server busy enough to keep the stage full, and random signals of every kind."""

import heapq
import random
from itertools import count

from village_server.signals.kinds import (
    CaseMoved,
    CrewEvent,
    Load,
    MilestoneReached,
    RunEnded,
    RunProgress,
    RunStarted,
    StorageReport,
)

RESIDENT_JOBS = ["mail", "mail 2", "backup", "dns", "security", "media", "chat", "health", "index"]
ROBOT_JOBS = [f"{word} {n}" for word in ("build", "photos", "lights", "site", "odd") for n in "abc"]
CASE_STEPS = [
    ("investigating", "investigator"),
    ("decision", "investigator"),
    ("executing", "executor"),
    ("verifying", "verifier"),
]
ROLES = ["code", "verify", "build", "test", "deploy"]
LANES = ["infra", "home", "security", "life_admin"]


def crew(session, event, at, **fields):
    return CrewEvent(tool="codex", session=session, event=event, sent=at, **fields)


def _job(name, rng, at):
    lasts, rests = (900, 150) if name in ROBOT_JOBS else (300, 500)
    while True:
        yield (
            at,
            [RunStarted(name=name), RunProgress(name=name, subagents=rng.choice([0, 0, 0, 3]))],
        )
        at += rng.uniform(0.2, lasts)
        yield at, [RunEnded(name=name, ok=rng.random() < 0.85)]
        at += rng.uniform(1, rests)


def _case(number, rng, at):
    while True:
        lane = rng.choice(LANES)
        for state, role in CASE_STEPS:
            yield at, [CaseMoved(number=number, lane=lane, state=state, role=role)]
            at += rng.uniform(100, 900)


def _agent(session, rng, at):
    while True:
        event = rng.choice(["prompted", "answered", "answered", "asked", "stopped"])
        yield at, [crew(session, event, at, role=rng.choice(ROLES))]
        at += rng.uniform(5, 170)


def _workshop(rng, at):
    for number in count():
        what = rng.choice(["order", "tests", "merge", "merge", "release"])
        parity = StorageReport(name="array", running=number % 70 < 50, percent=number % 50 * 2.0)
        load = Load(name="forge", percent=rng.uniform(0, 90), valid_for=300)
        yield at, [MilestoneReached(what=what), load, parity]
        at += rng.uniform(20, 200)


def busy_script(seed, start):
    def rng(*about):
        return random.Random(f"{seed} {about}")

    scripts = [
        *(_job(name, rng(name), start) for name in RESIDENT_JOBS + ROBOT_JOBS),
        *(_case(number, rng("case", number), start) for number in range(5)),
        *(_agent(session, rng("agent", session), start) for session in range(7)),
        _workshop(rng("workshop"), start),
    ]
    return heapq.merge(*scripts, key=lambda timed: timed[0])
