"""Which pushes go, and when. A real ntfy takes them in `tests/services/test_ntfy.py`."""

import asyncio

import pytest
from pydantic import ValidationError

from tests.support.fake_engine import FakeEngine
from tests.support.processes import eventually
from tests.support.world import row
from village_server.config import Settings
from village_server.desk import intake
from village_server.desk.pushes.outbox import Outbox
from village_server.sources.docker.source import DockerSource
from village_server.world.live import LiveVillage

HOUR = 3_600


@pytest.fixture
def outbox(bench):
    return Outbox(bench.desk, on_queued=lambda: None)


def deliver(bench, outbox, seconds=10, problem=None):
    """Every push that is tried in that time."""
    tried, end = [], bench.desk.now() + seconds
    while (due := outbox.due_at()) is not None and due <= end:
        bench.wait(max(0, due - bench.desk.now()))
        if push := outbox.next_push():
            tried.append(push)
            outbox.failed(push, problem) if problem else outbox.sent(push)
    bench.wait(end - bench.desk.now())
    return tried


def test_a_push_has_a_title_and_a_link_and_a_personal_one_has_no_title(bench, outbox):
    bench.report("logs:a:errors", title="Errors", facts={"line": "CANARY"})
    bench.report("mail:CANARY:due", title="CANARY", personal=True)
    assert [push[:3] for push in deliver(bench, outbox)] == [
        ("Errors", "Case 1 needs you.", "case=1"),
        ("A personal case", "It needs you.", "case=2"),
    ]


def test_one_push_a_case_and_state_in_six_hours_even_across_a_restart(bench, outbox):
    def flap():
        intake.clear(bench.desk, "logs:nas:errors")
        return bench.report()

    flap()
    assert len(deliver(bench, outbox, 5.9 * HOUR)) == 1
    bench.restart()
    outbox = Outbox(bench.desk, on_queued=lambda: None)
    case = flap()
    assert deliver(bench, outbox) == []
    bench.desk.mark_stuck(1, case.version, who="desk")
    assert len(deliver(bench, outbox, 0.2 * HOUR)) == 1
    flap()
    assert len(deliver(bench, outbox)) == 1


@pytest.mark.parametrize("stays", [True, False])
def test_a_return_within_the_six_hours_is_told_after_them_if_it_stays(bench, outbox, stays):
    bench.report()
    deliver(bench, outbox)
    intake.clear(bench.desk, "logs:nas:errors")
    bench.report()
    bench.report("logs:other:errors")
    assert [push.cases for push in deliver(bench, outbox, 5.9 * HOUR)] == [(2,)]
    if not stays:
        intake.clear(bench.desk, "logs:nas:errors")
    assert [push.cases for push in deliver(bench, outbox, 24 * HOUR)] == [(1,)] * stays


def test_a_flood_folds_into_one_and_so_does_what_follows_a_steady_drip(bench, outbox):
    for number in range(40):
        bench.report(f"logs:{number}:errors")
    assert [push.title for push in deliver(bench, outbox, HOUR)] == ["40 cases need you"]
    pushes = []
    for number in range(12):
        bench.report(f"drip:{number}:errors", title="Drip")
        pushes += deliver(bench, outbox, 30)
    pushes += deliver(bench, outbox, HOUR)
    assert [push.title for push in pushes] == [*["Drip"] * 5, "7 cases need you"]


def test_a_failed_push_is_tried_ever_less_often_until_it_goes_or_is_needless(bench, outbox):
    bench.report("logs:a:errors")
    bench.report("logs:b:errors")
    assert 8 < len(deliver(bench, outbox, HOUR, problem="No answer.")) < 15
    bench.act(2, "acknowledge")
    assert [push.cases for push in deliver(bench, outbox, HOUR)] == [(1,)]
    assert bench.timeline() == ["Opened", "Could not send a push", "Sent you a push"]


def test_a_case_that_is_with_the_agents_calls_nobody_until_it_is_handed_over(bench, outbox):
    bench.add_key("investigator")
    bench.report()
    assert deliver(bench, outbox, 601) == []
    assert len(deliver(bench, outbox)) == 1


@pytest.mark.parametrize(
    "settings",
    [
        {"ntfy": "https://ntfy.sh"},
        {"ntfy": "ntfy.sh/SECRET"},
        {"ntfy": "https://ntfy.sh/SECRET?auth=1"},
        {"ntfy_token": "SECRET\r\nX: 1"},
        {"public_url": "https://me:SECRET@example.org/"},
        {"heartbeat": "file:///SECRET"},
        {"schedules": {"backup": "61 * * * *"}},
    ],
)
def test_a_bad_setting_is_refused_without_being_quoted(settings):
    with pytest.raises(ValidationError) as refusal:
        Settings(**settings)
    assert "SECRET" not in str(refusal.value)


@pytest.mark.parametrize("check_every", [None, 0.01])
def test_an_unwatched_docker_host_is_pinged_only_for_pushes(bench, check_every):
    async def run(engine):
        live = LiveVillage(bench.village, [DockerSource("nas", engine.url)])
        live.check_every = check_every
        with live.running():
            await asyncio.to_thread(eventually, lambda: "containers" in "".join(engine.paths))
            engine.paths.clear()
            if check_every:
                await asyncio.to_thread(eventually, lambda: len(engine.paths) > 2)
            await asyncio.sleep(0.2)

    with FakeEngine([row("app")]) as engine:
        asyncio.run(run(engine))
        assert set(engine.paths) == ({"/_ping"} if check_every else set())
