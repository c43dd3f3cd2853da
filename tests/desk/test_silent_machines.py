"""A machine that pushes its own reports, and dies."""

import pytest

from village_server.signals.kinds import (
    JobPlanned,
    JobReading,
    Load,
    RunEnded,
    RunProgress,
    ServiceReport,
)

MINUTE, HOUR = 60, 3_600


def services(host="nas", count=30):
    return [ServiceReport(name=f"app-{n}", host=host, state="up") for n in range(count)]


def timers(host="nas"):
    resting = [JobReading(name=f"timer-{n}", host=host, state="idle", valid_for=1810) for n in "ab"]
    return [*resting, JobReading(name="scrub", host=host, state="running", valid_for=100)]


def runs(host="nas"):
    return [RunProgress(name=f"copy-{n}", host=host, valid_for=90) for n in range(3)]


def load():
    return [Load(name="nas", percent=10)]


def live(bench, minutes, *reports):
    for _ in range(2 * minutes):
        bench.send(*(signal for report in reports for signal in report))
        bench.wait(30)


EVERYTHING = [services(), timers(), timers("nas (user)"), runs(), runs(host=None), load()]


@pytest.mark.parametrize(
    "reports",
    [EVERYTHING, [services(), runs()], [services(), timers()], [load(), runs(host=None)]],
    ids=["everything", "runs are missed first", "timers are", "runs that name no host"],
)
def test_all_that_falls_silent_with_a_machine_is_one_case(bench, reports):
    live(bench, 5, *reports)
    bench.send(JobPlanned(name="nightly", host="nas", next_run=bench.desk.now() + 2 * HOUR))
    bench.wait(16 * MINUTE)
    assert bench.titles() == ["nas has gone quiet"]

    bench.act(1, "acknowledge")
    bench.wait(HOUR)
    bench.restart(away=MINUTE)
    bench.wait(5 * HOUR)
    (case,) = bench.cases()
    names = {signal.name for report in reports for signal in report} - {"nas"}
    assert set(case.facts["no_word_of"]) == names | {"nightly"}
    assert bench.timeline() == ["Opened", "Acknowledged"]


def test_the_case_stays_for_what_did_not_come_back_and_returns_with_the_next_silence(bench):
    live(bench, 5, services(), timers(), runs(), load())
    bench.wait(HOUR)
    live(bench, 2, load())  # Its reporters start one by one.
    live(bench, 30, services(), timers(), load())
    assert bench.titles() == ["nas is back, with no word of copy-0 and 2 more"]

    bench.act(1, "done")
    bench.wait(HOUR)
    assert bench.open_titles() == bench.titles() == ["nas has gone quiet"]

    bench.send(*(RunEnded(name=run.name, host="nas", ok=True) for run in runs()))
    live(bench, 1, services(), timers(), load())
    assert bench.open_titles() == []


def test_what_is_missed_of_a_machine_that_is_alive_has_its_own_case(bench):
    live(bench, 5, services(count=1), runs()[:1], load())
    live(bench, 32, load())
    assert bench.titles() == ["Lost track of copy-0", "app-0 has gone quiet"]


def test_a_late_job_waits_only_for_its_machines_next_word(bench):
    resting = timers()[:2]
    bench.send(*resting, JobPlanned(name="nightly", host="nas", next_run=bench.desk.now() + 60))
    bench.wait(10 * MINUTE)
    assert bench.titles() == []
    bench.send(*resting)
    bench.wait(MINUTE)
    assert bench.titles() == ["nightly is overdue"]


def test_two_machines_are_two_cases_and_a_silenced_one_hides_no_other(bench):
    live(bench, 5, services(), services("pi"))
    live(bench, 60, services("pi"))
    bench.act(1, "not_relevant")
    bench.wait(HOUR)
    assert bench.open_titles() == ["pi has gone quiet"]


def test_runs_that_name_no_host_share_a_case_only_if_lost_together(bench):
    live(bench, 5, runs(host=None))
    live(bench, 30, runs(host=None)[2:])
    bench.wait(HOUR)
    assert bench.titles() == ["Lost track of copy-0 and 1 more", "Lost track of copy-2"]
