"""No run of signals breaks a monitor, and no built-in case outlasts its cause."""

import tempfile
from pathlib import Path
from typing import get_args
from unittest.mock import patch

from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from tests.support.desk import DeskBench
from tests.support.world import NOON, container
from village_server.desk.monitors import base
from village_server.desk.monitors.parity import Parity
from village_server.signals import kinds
from village_server.vocabulary import ServiceState

NAMES = ["one", "two: too", "three", "four"]
names, hosts = st.sampled_from(NAMES), st.sampled_from([None, "pi"])
times = st.sampled_from([None, 0.0, NOON - 500, NOON + 500, 1e10])
counts = st.sampled_from([None, 0, 20_000, 2**53 - 1])
states = st.sampled_from(get_args(ServiceState))
job_states = st.sampled_from(["idle", "queued", "running", "paused", "unknown"])
signals = st.one_of(
    st.builds(container, names, states, since=times, stack=st.just("wiki"), composed=st.just(True)),
    st.builds(kinds.ServiceReport, name=names, state=states),
    st.builds(kinds.ServiceRemoved, name=names, host=st.just("nas")),
    st.builds(kinds.RunStarted, name=names, host=hosts),
    st.builds(kinds.RunProgress, name=names, host=hosts, tokens=counts),
    st.builds(kinds.RunEnded, name=names, host=hosts, ok=st.booleans()),
    st.builds(kinds.JobPlanned, name=names, host=hosts, next_run=times),
    st.builds(
        kinds.JobReading, name=names, host=hosts, state=job_states, started_at=times, ended_at=times
    ),
    st.builds(kinds.JobRemoved, name=names, host=hosts),
    st.builds(
        kinds.SourceHealth,
        source=st.just("docker"),
        name=st.just("nas"),
        fault=st.sampled_from([None, "timeout"]),
    ),
)
steps = st.tuples(signals, st.sampled_from([0, 1, 15, 130, 4_000, "restart"]))


@settings(max_examples=25, phases=[Phase.generate])  # Shrinking a script takes minutes.
@given(st.lists(steps, min_size=25, max_size=50))
def test_whatever_is_sent_every_case_clears_once_its_subject_is_gone(script):
    with tempfile.TemporaryDirectory() as folder, patch.object(base, "log") as log:
        bench = DeskBench(Path(folder), schedules={"one": "*/10 * * * *"})
        for signal, then in script:
            bench.send(signal)
            bench.restart(away=500) if then == "restart" else bench.wait(then)
        for name in NAMES:
            bench.send(*(kinds.JobRemoved(name=name, host=host) for host in (None, "pi")))
            bench.send(*(kinds.ServiceRemoved(name=name, host=host) for host in ("nas", "api")))
        bench.send(kinds.SourceHealth(source="docker", name="nas"))
        bench.wait(200)
        assert (bench.open_titles(), bench.village.state().cases) == ([], [])
        log.exception.assert_not_called()
        bench.database.close()


def test_a_monitor_that_breaks_does_not_silence_the_others(bench, caplog):
    with patch.object(Parity, "look", side_effect=KeyError):
        report = kinds.StorageReport(name="array", running=False)
        bench.send(report, kinds.RunEnded(name="backup", ok=False))
        bench.wait(1)
    assert bench.titles() == ["backup failed"] and "A monitor broke" in caplog.text
