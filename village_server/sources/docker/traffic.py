"""Network traffic from Docker's counters, one container at a time and only while watched."""

from pydantic import Field

from village_server.signals.kinds import Container, Traffic
from village_server.sources.docker.readings import Reading

# However many containers there are, a host is asked twice a second at most.
SHORTEST_PAUSE = 0.5
SHORTEST_ROUND = 15.0


class Counters(Reading):
    rx_bytes: int = 0
    tx_bytes: int = 0


class Stats(Reading):
    # Absent for a container on the host's network, which has no counters of its own.
    networks: dict[str, Counters] | None = Field(default=None)


def pause_between(containers: int) -> float:
    return max(SHORTEST_PAUSE, SHORTEST_ROUND / max(containers, 1))


class Meter:
    def __init__(self) -> None:
        self._last: dict[int, tuple[float, int]] = {}  # Time and total, by container.

    def keep_only(self, containers: list[Container]) -> None:
        wanted = {container.instance for container in containers}
        self._last = {id: reading for id, reading in self._last.items() if id in wanted}

    def read(self, container: Container, stats: Stats, now: float) -> list[Traffic]:
        """The rate since the last reading. The first, or one after a restart, gives nothing."""
        if not stats.networks:
            return []
        total = sum(counters.rx_bytes + counters.tx_bytes for counters in stats.networks.values())
        then, before = self._last.get(container.instance, (now, total))
        self._last[container.instance] = now, total
        if now <= then or total < before:
            return []
        rate, lasts = (total - before) / (now - then), 2.5 * (now - then)
        return [Traffic(host=container.host, name=container.name, rate=rate, valid_for=lasts)]
