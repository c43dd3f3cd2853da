"""What is known of one service, and the state that follows from it."""

from dataclasses import dataclass

from village_server.signals.kinds import Container, ServiceReport
from village_server.vocabulary import ENDED, RUNNING, Building, ServiceState, SourceKind

# A removed container stays in view this long, so that recreating it leaves no gap.
LINGER = 2.0
# One that crashes under `--rm` is removed at once, and stays long enough to be noticed.
CRASH_LINGER = 180.0
# A crash this soon after an automatic restart belongs to the same loop.
LOOP_WINDOW = 120.0
SHORTEST_PROOF = 10.0


def service_id(host: str, name: str) -> str:
    return f"{host}/{name}"


def as_container(signal: Container | ServiceReport, since: float | None) -> Container:
    """A reported service is kept in the same shape as a container."""
    if isinstance(signal, Container):
        return signal
    return Container(
        name=signal.name,
        host=signal.host,
        state=signal.state,
        instance=0,
        since=since,
        stack=signal.project or signal.name,
        composed=signal.project is not None,
        pinned=signal.building,
    )


@dataclass(slots=True)
class Service:
    seen: Container
    first_seen: float
    source: SourceKind = "docker"
    heard_at: float = 0.0
    expires: float | None = None
    recreated: int = 0
    restarts: int = 0
    proof: float = 0.0  # How long it must stay up before a restart loop counts as over.
    removed_at: float | None = None
    building: Building = "cottage"
    site: str = ""
    room: bool = False

    @property
    def id(self) -> str:
        return service_id(self.seen.host, self.seen.name)

    @property
    def stack_id(self) -> str:
        return f"{self.seen.host}/{self.seen.stack}"

    def sorted_by(self) -> tuple[object, ...]:
        """Everything that its building depends on."""
        seen, present = self.seen, self.removed_at is None
        return seen.stack, seen.composed, seen.role, seen.family, seen.pinned, present

    def hear(self, signal: Container | ServiceReport, at: float) -> None:
        old = self.seen
        new = as_container(signal, since=old.since if signal.state == old.state else at)
        if new.instance != old.instance:
            self.recreated += 1
        if new.instance != old.instance or new.state in ENDED:
            self.restarts = 0
        elif new.state == "restarting" and (old.state, old.since) != (new.state, new.since):
            lived = at - (old.since or at)
            self.restarts = self.restarts + 1 if lived < LOOP_WINDOW else 1
            self.proof = min(max(2 * lived, SHORTEST_PROOF), LOOP_WINDOW)
        self.seen, self.heard_at, self.removed_at = new, at, None
        if isinstance(signal, ServiceReport):
            self.source, self.expires = "api", at + signal.valid_for
        else:
            self.source, self.expires = "docker", None

    def set_back(self, seconds: float) -> None:
        self.heard_at -= seconds
        if self.expires is not None:
            self.expires -= seconds
        if self.removed_at is not None:
            self.removed_at -= seconds

    def _looping_until(self) -> float | None:
        """A container in a restart loop is up much of the time, which must not read as fine."""
        if self.restarts >= 2 and self.seen.state in RUNNING and self.seen.since is not None:
            return self.seen.since + self.proof
        return None

    def _crashed_and_vanished(self) -> bool:
        if self.removed_at is None or self.source != "docker" or self.seen.state != "crashed":
            return False
        return self.removed_at - (self.seen.since or 0) < LINGER

    def _gone_at(self) -> float | None:
        if self.removed_at is None:
            return None
        return self.removed_at + (CRASH_LINGER if self._crashed_and_vanished() else LINGER)

    def state(self, now: float) -> ServiceState:
        if self.removed_at is not None:
            return "crashed" if self._crashed_and_vanished() else "stopped"
        if self.expires is not None and now >= self.expires:
            return "unknown"
        if now < (self._looping_until() or 0):
            return "restarting"
        return self.seen.state

    def is_gone(self, now: float) -> bool:
        gone_at = self._gone_at()
        return gone_at is not None and now >= gone_at

    def deadlines(self) -> list[float | None]:
        """The times at which its state may change with no further signal."""
        return [self.expires, self._looping_until(), self._gone_at()]
