import math
import os
import subprocess
import sys

from tests.support.audience import WORK, Audience
from tests.support.motion import position
from tests.support.world import NOON, container
from village_server.signals.kinds import (
    CaseMoved,
    RunEnded,
    RunStarted,
    SourceHealth,
    StorageReport,
)
from village_server.stage.parts.residents import RESIDENTS
from village_server.stage.parts.robots import Workers
from village_server.stage.routes import island_routes

RECORD = """
from village_server.clock import ScriptedClock
from village_server.world.demo import recorded_demo

for chunk in recorded_demo({seed}, ScriptedClock(1.8e9, calendar_rate=96)).chunks(11):
    print([message.model_dump_json() for message in chunk])
"""


def test_with_no_jobs_everyone_is_about_and_nobody_works():
    audience = Audience()
    for _ in range(60):
        audience.wait(10)
        assert len(audience.on("body")) == len(RESIDENTS)
        assert audience.on("prop") == {}
        assert not any(said.fact for said in audience.on("speech").values())
        assert not WORK & set(map(audience.activity, audience.on("body")))


def test_a_job_is_announced_at_once_and_its_animal_walks_to_work():
    audience = Audience()
    audience.send(RunStarted(name="mail-digest"))
    said = audience.on("speech")["nora"]
    assert (said.fact, said.tone) == ("mail-digest has started.", "work")
    audience.wait(1)
    assert audience.activity("nora") == "walk"
    audience.wait(70)
    assert (audience.activity("nora"), audience.on("body")["nora"].place) == ("sort", "post_office")
    assert audience.on("prop")["nora"].mark == "working"

    audience.send(RunEnded(name="mail-digest", ok=False, exit_code=2))
    assert audience.on("speech")["nora"].fact == "mail-digest failed with exit code 2."
    audience.wait(1)
    assert (audience.activity("nora"), audience.on("prop")["nora"].mark) == ("idle", "failed")


def test_a_job_that_is_over_at_once_stays_on_stage_marked_as_finished():
    audience = Audience()
    audience.send(RunStarted(name="dns"), RunEnded(name="dns", ok=True, duration=0.3))
    assert audience.on("speech")["linda"].fact == "dns finished in 0.3 s."
    audience.wait(110)
    assert (audience.activity("linda"), audience.on("prop")["linda"].mark) == ("idle", "finished")
    audience.wait(15)
    assert audience.on("prop") == {}


def test_a_run_that_goes_silent_ends_its_work():
    audience = Audience(RunStarted(name="backup", valid_for=30))
    assert audience.activity("chesterfield") == "tick"
    audience.wait(31)
    assert audience.on("speech")["chesterfield"].fact == "No word from backup."
    assert audience.activity("chesterfield") not in WORK


def test_a_job_with_no_animal_brings_a_robot_from_the_dock_until_its_countdown():
    audience, dock = Audience(), island_routes().layout.sites[-1]
    audience.send(RunStarted(name="frobnicate"))
    audience.wait(0.9)
    walk = audience.on("body")["worker:frobnicate"]
    assert walk.enters
    assert math.dist(position(walk, walk.start), dock.door) < 0.01
    assert audience.on("speech")["worker:frobnicate"].fact == "frobnicate has started."
    audience.wait(40)
    assert audience.activity("worker:frobnicate") == "type"
    audience.send(RunEnded(name="frobnicate", ok=True))
    assert audience.follow("worker:frobnicate", 150)[1:] == [
        *(("idle",), ("wave",), ("idle", "countdown")),
        *(("walk", "blast"), (None, "blast"), (None,)),
    ]


def test_robots_beyond_the_stages_room_wait_their_turn():
    audience = Audience()
    names = [f"chore {number}" for number in range(Workers.most + 1)]
    audience.send(*(RunStarted(name=name) for name in names))
    audience.wait(150)
    assert set(audience.badges()) == {f"worker:{name}" for name in names[:-1]}
    assert audience.on("prop")["robot_dock"].more == 1
    audience.send(RunEnded(name=names[0], ok=True))
    audience.wait(120)
    assert set(audience.on("prop")) == {f"worker:{name}" for name in names[1:]}


def test_trouble_is_told_by_its_keeper_and_not_talked_over():
    audience = Audience(container("sonarr", family="cinema"))
    audience.send(container("sonarr", "crashed", family="cinema"))
    audience.send(RunStarted(name="media-scan"))
    assert audience.on("speech")["zelda"].fact == "sonarr has crashed."
    assert audience.on("face")["zelda"].expression == "sad"
    audience.send(container("sonarr", family="cinema"))
    assert audience.on("speech")["zelda"].fact == "sonarr is up again."


def test_of_two_troubles_at_once_the_graver_is_named():
    audience = Audience()
    audience.send(container("a", "crashed"), container("b", "unhealthy"))
    assert audience.on("speech")["less"].fact == "a has crashed. And 1 more."


def test_a_dark_host_is_one_piece_of_news():
    services = [container(f"app{number}", family="mill") for number in range(30)]
    audience = Audience(*services, SourceHealth(source="docker", name="nas"))
    audience.send(SourceHealth(source="docker", name="nas", fault="timeout"))
    assert [said.fact for said in audience.on("speech").values() if said.fact] == [
        "Host nas cannot be read."
    ]


def test_less_calls_each_tenth_of_a_check_once():
    audience, calls = Audience(StorageReport(name="array", running=True, percent=1)), []
    for percent in (9, 10, 19, 21):
        audience.send(StorageReport(name="array", running=True, percent=percent))
        said = audience.on("speech").get("less")
        calls.append(said.fact if said else "")
        audience.wait(20)
    assert calls == ["", "10% of array is checked.", "", "20% of array is checked."]


def test_a_personal_case_is_called_that_and_nothing_more():
    audience = Audience()
    audience.send(CaseMoved(number=7, lane="life_admin", state="review", personal=True))
    assert audience.on("speech")["less"].fact == "A personal case needs you."


def test_most_sleep_at_night_but_somebody_is_always_up():
    for hour in range(24):
        audience = Audience(start=NOON + 3600 * (hour - 12))
        asleep = list(map(audience.activity, audience.on("body"))).count("sleep")
        assert asleep < len(RESIDENTS)
        assert asleep > 6 or hour not in (1, 2, 3)


def test_the_same_seed_gives_the_same_tape_and_another_does_not():
    def tape(seed, hash_seed):
        """In a process of its own, where every set has another order."""
        command = [sys.executable, "-c", RECORD.format(seed=seed)]
        env = os.environ | {"PYTHONHASHSEED": hash_seed}
        return subprocess.run(command, env=env, capture_output=True, check=True).stdout

    assert tape(1, "1") == tape(1, "2") != tape(2, "1")
