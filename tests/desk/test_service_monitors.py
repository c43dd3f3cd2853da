"""What goes wrong with services, disks and waiting agents, with nobody watching."""

import pytest

from tests.support.busy import crew
from tests.support.world import container
from village_server.desk.monitors.disks import Disk, read_disks
from village_server.signals.kinds import (
    ServiceRemoved,
    ServiceReport,
    SourceHealth,
    StorageReport,
)

HOUR, DAY, GB = 3_600, 86_400, 10**9
THIRTY = [f"app{number}" for number in range(30)]


def become(bench, state, *names, **fields):
    since = bench.desk.now()
    bench.send(*(container(name, state, since=since, **fields) for name in names or ["app"]))
    bench.wait(0)


def nas(bench, fault=None):
    bench.send(SourceHealth(source="docker", name="nas", fault=fault))


def test_a_host_with_30_containers_going_dark_is_one_case(bench):
    nas(bench)
    become(bench, "up", *THIRTY)
    nas(bench, "no_connection")
    bench.wait(DAY)
    assert bench.open_titles() == ["nas cannot be read"]
    nas(bench)
    become(bench, "crashed", *THIRTY, since_slack=1)  # As it lists them while it is starting.
    bench.wait(45)
    become(bench, "up", *THIRTY)
    bench.wait(DAY)
    assert len(bench.titles()) == 1 and bench.open_titles() == []


def test_30_reported_services_that_fall_silent_are_one_case(bench):
    bench.send(*(ServiceReport(name=name, host="pi", state="up") for name in THIRTY))
    bench.wait(DAY)
    assert bench.titles() == ["pi has gone quiet"]


def test_30_containers_that_crash_together_are_one_case_until_the_last_is_back(bench):
    become(bench, "up", *THIRTY)
    for name in THIRTY:
        become(bench, "crashed", name)
        bench.wait(2)
    assert bench.titles() == ["30 services on nas are down"]
    bench.act(1, "acknowledge")
    bench.restart(away=60)
    become(bench, "up", *THIRTY[:-1])
    (case,) = bench.cases()
    assert (case.state, case.acknowledged) == ("review", True)
    assert case.facts["not_yet_back"] == ["app29"]
    become(bench, "up", "app29")
    assert bench.open_titles() == []


def test_an_app_that_sickens_with_its_database_shares_its_case(bench):
    project = {"stack": "wiki", "composed": True}
    become(bench, "up", "db", "web", **project)
    become(bench, "up", "other")
    become(bench, "crashed", "db", **project)
    bench.wait(90)
    become(bench, "unhealthy", "web", **project)
    bench.wait(HOUR)
    become(bench, "crashed", "other")
    bench.wait(60)
    assert bench.titles() == ["2 services on nas are down", "other has crashed"]


@pytest.mark.parametrize(("lives", "cases"), [([600], 0), ([5] * 40, 1), ([400] * 12, 1)])
def test_one_restart_is_nothing_and_a_loop_of_any_pace_is_one_case(bench, lives, cases):
    become(bench, "up")
    for seconds in lives:
        bench.wait(seconds)
        become(bench, "restarting", exit_code=1)
        bench.wait(1)
        become(bench, "up")
    assert bench.open_titles() == ["app keeps restarting"] * cases
    bench.wait(HOUR)
    assert [case.outcome for case in bench.cases()] == ["cleared"] * cases
    assert [case.regressions for case in bench.cases()] == [0] * cases


def test_a_moment_of_ill_health_is_nothing_and_two_minutes_are_a_case(bench):
    for seconds in (100, 130):
        become(bench, "up", family="gatehouse")
        assert bench.titles() == []
        become(bench, "unhealthy", family="gatehouse")
        bench.wait(seconds)
    assert [(case.title, case.lane) for case in bench.cases()] == [("app is unhealthy", "security")]


def test_a_service_stopped_for_an_hour_may_be_meant_to_be_off(bench):
    become(bench, "up")
    become(bench, "stopped")
    bench.wait(HOUR - 1)
    assert bench.titles() == []
    bench.wait(2)
    assert bench.titles() == ["app has been stopped for over an hour"]
    bench.act(1, "meant_off")
    for state in ("up", "stopped"):
        become(bench, state)
        bench.wait(DAY)
    assert bench.open_titles() == []
    become(bench, "up")
    become(bench, "crashed")
    bench.wait(60)
    assert bench.open_titles() == ["app has crashed"]


@pytest.mark.parametrize("state", ["stopped", "crashed"])
def test_what_had_ended_when_first_seen_raises_nothing(bench, state):
    become(bench, state)
    bench.wait(DAY)
    bench.restart()
    bench.wait(DAY)
    assert bench.titles() == []


def test_a_container_that_runs_for_minutes_at_a_time_is_not_missed_in_between(bench):
    for _ in range(3):
        become(bench, "stopped")
        bench.wait(DAY)
        become(bench, "up")
        bench.wait(600)
    assert bench.titles() == []


def test_a_short_stop_an_image_update_and_a_reboot_raise_nothing(bench):
    nas(bench)
    become(bench, "up", *THIRTY)
    become(bench, "stopped", *THIRTY)
    bench.wait(45 * 60)
    become(bench, "up", *THIRTY)
    for name in THIRTY:
        become(bench, "stopped", name, exit_code=143)
        bench.send(ServiceRemoved(name=name, host="nas"))
        bench.wait(5)
        for state, seconds in [("stopped", 1), ("starting", 200), ("up", 1)]:
            become(bench, state, name, instance=2)
            bench.wait(seconds)
    nas(bench, "no_connection")
    bench.wait(150)
    nas(bench)
    bench.restart(away=DAY)
    bench.wait(240)
    nas(bench)
    bench.wait(DAY)
    assert bench.titles() == []


def test_parity_errors_stand_until_a_check_ends_with_none(bench):
    for running, errors, is_open in [(1, 0, 0), (1, 2, 1), (0, 2, 1), (1, 0, 1), (0, 0, 0)]:
        bench.send(StorageReport(name="array", running=bool(running), errors=errors))
        bench.wait(DAY)
        assert bench.open_titles() == ["The check of array found errors"] * is_open


def test_errors_closed_as_done_return_when_the_next_check_finds_some(bench):
    def check(running, errors):
        bench.send(StorageReport(name="array", running=running, errors=errors))
        bench.wait(DAY)
        return bench.open_titles()

    check(False, 3)
    bench.act(1, "done")
    bench.restart(away=60)
    assert check(False, 3) == check(True, 0) == []
    assert check(False, 3) == ["The check of array found errors"]


@pytest.mark.parametrize(
    ("size", "free", "eaten_a_day", "cases"),
    [(100, 4, 0, 1), (16_000, 400, 1, 0), (1_000, 190, 80, 1), (1_000, 600, 300, 0)],
)
def test_a_disk_is_a_case_when_nearly_full_or_soon_to_be(bench, size, free, eaten_a_day, cases):
    for hour in range(20):
        left = round((free - eaten_a_day * hour / 24) * GB)
        bench.watch.take_disks([Disk("/mnt/tank", size * GB - left, left)])
        bench.wait(HOUR)
    assert bench.titles() == ["A disk is filling up"] * cases
    bench.watch.take_disks([Disk("/mnt/tank", GB, size * GB)])
    bench.wait(0)
    assert bench.open_titles() == []


def test_the_folders_that_are_named_are_read_and_a_missing_one_is_passed_over(tmp_path):
    (disk,) = read_disks([tmp_path, tmp_path / "absent"])
    assert disk.folder == str(tmp_path) and 0 < disk.share < 1


def test_an_agent_that_has_waited_five_minutes_goes_to_the_owner_and_to_no_other_agent(bench):
    bench.add_key("investigator")
    bench.send(crew(1, "asked", 0))
    bench.send(SourceHealth(source="hermes", name="hermes", waiting=1))
    bench.wait(299)
    assert bench.titles() == []
    bench.wait(2)
    assert bench.village.state().needs_you == 2
    bench.send(crew(1, "prompted", 1), SourceHealth(source="hermes", name="hermes"))
    bench.wait(0)
    assert bench.open_titles() == []
