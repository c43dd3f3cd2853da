from contextlib import closing

from tests.support.world import Bench, container
from village_server.signals.kinds import StorageReport, Traffic
from village_server.sources.docker.traffic import Meter, Stats, pause_between
from village_server.store.database import open_database
from village_server.store.journal import Journal


def counted(total):
    return Stats.model_validate({"networks": {"eth0": {"rx_bytes": total, "tx_bytes": total}}})


def test_a_rate_needs_two_readings_of_counters_that_exist_and_have_not_been_reset():
    meter, app = Meter(), container()
    assert meter.read(app, counted(100), now=0) == []
    assert [traffic.rate for traffic in meter.read(app, counted(600), now=10)] == [100]
    assert meter.read(app, counted(5), now=20) == []
    assert meter.read(app, Stats(), now=30) == []


def test_sampling_is_sparing_however_many_containers_there_are():
    assert [pause_between(count) for count in (1, 30, 1000)] == [15, 0.5, 0.5]


def test_a_buildings_traffic_is_the_sum_of_fresh_readings_and_is_never_stored(tmp_path):
    with closing(open_database(tmp_path)) as database:
        bench = Bench(journal=Journal(database))
        bench.send(*(container(name, family="cinema") for name in "abc"))
        seen = [bench.item("buildings", "cinema").traffic]
        for name, rate, lasts in [("a", 1000, 10), ("b", 2100, 20), ("c", 4000, 99)]:
            bench.send(Traffic(host="nas", name=name, rate=rate, valid_for=lasts))
        assert database.execute("SELECT count(*) FROM journal").fetchone() == (1,)
        seen.append(bench.item("buildings", "cinema").traffic)
        bench.send(container("c", "crashed", family="cinema"))
        for _ in range(3):
            seen.append(bench.item("buildings", "cinema").traffic)
            bench.wait(10)
    assert seen == [None, 7000, 3000, 2000, None]


def test_a_parity_check_is_shown_only_while_its_report_is_fresh():
    bench = Bench()
    bench.send(StorageReport(name="array", running=True, percent=41.5, errors=2, valid_for=60))
    fresh = bench.item("storage", "array")
    bench.wait(60)
    stale = bench.item("storage", "array")
    assert (fresh.known, fresh.running, fresh.percent) == (True, True, 41.5)
    assert (stale.known, stale.running, stale.percent, stale.errors) == (False, False, None, 2)
