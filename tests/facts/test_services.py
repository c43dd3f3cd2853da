import pytest

from tests.support.world import NOON, Bench, container
from village_server.facts.fold import PLOTS
from village_server.signals.kinds import (
    RollCall,
    ServiceRemoved,
    ServiceReport,
    SourceHealth,
    VillageStarted,
    VillageStopped,
)


@pytest.fixture
def bench():
    return Bench()


def health(fault=None, name="nas"):
    return SourceHealth(source="docker", name=name, fault=fault)


def test_a_blind_source_makes_only_its_own_services_unknown(bench):
    bench.send(container(), container("other", host="pi"), health(), health(name="pi"))
    bench.send(health("no_connection"))
    assert (bench.service().state, bench.service("other").state) == ("unknown", "up")
    assert bench.item("buildings", bench.service().site).state == "unknown"
    bench.send(health())
    assert bench.service().state == "up"


def test_nothing_is_vouched_for_while_the_village_is_down_or_still_connecting(bench):
    bench.send(container(), health(), VillageStopped())
    assert bench.service().state == "unknown"
    bench.send(VillageStarted(sources=[("docker", "nas")]))
    assert bench.service().state == "unknown"


def test_a_host_that_is_no_longer_configured_goes_with_its_services(bench):
    bench.send(container(), health(), VillageStopped(), VillageStarted())
    bench.wait(2)
    state = bench.village.state()
    assert (state.services, state.sources, state.buildings) == ([], [], [])


def test_a_reported_service_expires(bench):
    bench.send(ServiceReport(name="app", state="up", valid_for=60))
    bench.wait(50)
    bench.send(ServiceReport(name="app", state="up", valid_for=60))
    bench.wait(59)
    assert (bench.service().state, bench.service().since) == ("up", NOON)
    bench.wait(1)
    assert bench.service().state == "unknown"


def crash_and_return(bench, after):
    bench.wait(after)
    bench.send(container(state="restarting", since=bench.clock.now().wall))
    bench.wait(1)
    bench.send(container(since=bench.clock.now().wall))


def test_a_restart_loop_reads_as_one_state_until_it_has_stayed_up(bench):
    bench.send(container(since=NOON))
    crash_and_return(bench, after=1000)
    assert bench.service().state == "up"
    crash_and_return(bench, after=30)
    bench.wait(59)
    assert (bench.service().state, bench.service().restarts) == ("restarting", 2)
    bench.wait(1)
    assert bench.service().state == "up"


def test_crashes_a_day_apart_are_no_loop(bench):
    bench.send(container(since=NOON))
    for _ in range(3):
        crash_and_return(bench, after=86_400)
    assert bench.service().state == "up"


def test_a_recreated_container_is_the_same_service_and_a_new_one_is_not(bench):
    bench.send(container("first"), container())
    site = bench.service().site
    bench.send(ServiceRemoved(host="nas", name="app"))
    bench.wait(600)
    assert bench.service() is None
    bench.send(container("newcomer"), container(instance=2))
    assert (bench.service().recreated, bench.service().site) == (1, site)
    assert bench.service("newcomer").recreated == 0


@pytest.mark.parametrize(("removed_after", "state"), [(0.1, "crashed"), (60, None)])
def test_a_crash_that_removes_itself_stays_in_view_a_while(bench, removed_after, state):
    bench.send(container(state="crashed", since=NOON))
    bench.wait(removed_after)
    bench.send(ServiceRemoved(host="nas", name="app"))
    bench.wait(179)
    assert getattr(bench.service(), "state", None) == state
    bench.wait(1)
    assert bench.service() is None


def test_what_was_witnessed_outlasts_a_start_without_its_host(bench):
    crashed = container(state="crashed", since=NOON - 60)
    bench.send(crashed, health(), VillageStopped(), VillageStarted())
    assert bench.village.facts.containers("nas") == []
    assert bench.village.facts.containers("nas", removed_too=True) == [crashed]


def test_a_roll_call_removes_the_absent(bench):
    bench.send(container(), container("gone"), RollCall(host="nas", names=["app"]))
    bench.wait(2)
    assert [service.name for service in bench.village.state().services] == ["app"]


@pytest.mark.parametrize(
    ("states", "shown"),
    [
        (["up", "stopped"], "fine"),
        (["stopped", "paused"], "shuttered"),
        (["up", "starting"], "starting"),
        (["starting", "unknown"], "unknown"),
        (["unknown", "unhealthy"], "unhealthy"),
        (["unhealthy", "crashed", "up"], "down"),
        (["up", "restarting"], "down"),
    ],
)
def test_a_building_shows_its_worst_service(bench, states, shown):
    bench.send(*(container(f"s{n}", state, family="cinema") for n, state in enumerate(states)))
    assert bench.item("buildings", "cinema").state == shown


def test_cottages_keep_their_plots_and_share_when_there_are_none_left(bench):
    names = [f"project{n}" for n in range(len(PLOTS) + 2)]
    bench.send(*map(container, names))
    sites = [bench.service(name).site for name in names]
    assert sites == [*PLOTS, *PLOTS[:2]]
    bench.send(ServiceRemoved(host="nas", name=names[4]), container("late"))
    assert bench.service("late").site == sites[4]
    assert [bench.service(name).site for name in names[5:]] == sites[5:]
    assert bench.item("buildings", PLOTS[0]).stacks == ["project0", "project8"]


def test_short_lived_containers_are_not_remembered_for_ever(bench):
    for number in range(700):
        bench.send(container(f"once{number}"))
        bench.send(ServiceRemoved(host="nas", name=f"once{number}"))
    facts = bench.village.facts
    assert len(facts.services) == len(facts.stacks) == len(facts.plots) == 500
