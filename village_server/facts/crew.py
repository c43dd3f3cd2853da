"""What is known of the coding agents. Hooks miss interrupts and deaths, so all of it expires."""

from dataclasses import dataclass, field

from village_server import limits
from village_server.signals.kinds import CrewEvent
from village_server.vocabulary import CodingTool, CrewRole, CrewState

# How long each is believed in silence. Claude Code lets a command run for ten minutes.
THINKING, USING_A_TOOL, WAITING, IDLE = 180.0, 660.0, 3_600.0, 1_800.0
MOST_OPEN_CALLS = 32
SAME_BATCH = 3.0  # A tool called this soon after a question was chosen before any answer.


def crew_id(session: int, agent: int | None) -> str:
    return f"{session:x}" if agent is None else f"{session:x}/{agent:x}"


@dataclass(slots=True)
class Agent:
    tool: CodingTool
    session: int
    agent: int | None
    role: CrewRole = "code"
    doing: CrewState = "idle"
    since: float = 0.0
    heard_at: float = 0.0
    sent: float = 0.0  # Of the newest event. Hooks are separate processes, and overtake each other.
    calls: list[int] = field(default_factory=list)  # Tools that were called and have not answered.
    beside: list[int] = field(
        default_factory=list
    )  # Of those, the ones that a question is not about.
    has_left: bool = False

    def hear(self, event: CrewEvent, at: float) -> None:
        if event.event == "answered" and event.call in self.calls:
            self.calls.remove(event.call)
        if event.sent < self.sent:
            return
        before = self.state(at)
        if before in ("idle", None) or event.event in ("prompted", "stopped"):
            self.calls = []
        if event.event == "called" and event.call is not None and event.call not in self.calls:
            self.calls = [*self.calls, event.call][-MOST_OPEN_CALLS:]
            if before == "waiting" and at < self.since + SAME_BATCH:
                self.beside = [*self.beside, event.call][-MOST_OPEN_CALLS:]
        if event.event == "asked" and before != "waiting":
            self.beside = self.calls[:-1]
        is_aside = before == "waiting" and event.event == "answered" and event.call in self.beside
        self.doing = "waiting" if is_aside else _after(event, before or "idle")
        if self.doing != before:
            self.since = at
        self.role = event.role or self.role
        self.heard_at, self.sent, self.has_left = at, event.sent, event.event == "closed"

    def set_back(self, seconds: float) -> None:
        """Its hooks may go by the same clock, and must not then pass for stragglers."""
        self.since -= seconds
        self.heard_at -= seconds
        self.sent -= seconds

    def leave(self, sent: float) -> None:
        if sent >= self.sent:
            self.sent, self.has_left = sent, True

    def idle_from(self) -> float:
        if self.doing == "idle":
            return self.since
        if self.doing == "waiting":
            return self.since + WAITING
        return self.heard_at + (USING_A_TOOL if self.calls else THINKING)

    def gone_from(self) -> float:
        """A sub-agent exists only while it has work."""
        return max(self.idle_from(), self.heard_at) + (IDLE if self.agent is None else 0)

    def state(self, now: float) -> CrewState | None:
        if self.has_left or now >= self.gone_from():
            return None
        return self.doing if now < self.idle_from() else "idle"


def _after(event: CrewEvent, before: CrewState) -> CrewState:
    match event.event:
        case "opened" | "closed":
            return before
        case "asked":
            return "waiting"
        case "stopped":
            return "idle"
        case "busy" | "called":  # Another tool may start while the question is still open.
            return "waiting" if before == "waiting" else "working"
        case "prompted" | "answered":
            return "working"


def hear_crew(crew: dict[str, Agent], event: CrewEvent, at: float) -> list[str]:
    """Fold in one event. Gives the ids of all who may now read differently."""
    id, parent_id = crew_id(event.session, event.agent), crew_id(event.session, None)
    parent = crew.get(parent_id)
    if parent is not None and parent.has_left and event.sent < parent.sent:
        return []  # From before the session's end.
    agent = crew.pop(id, None) or Agent(event.tool, event.session, event.agent)
    agent.hear(event, at)
    crew[id] = agent  # The longest silent are first, and are the first to be forgotten.
    touched = [id]
    if event.agent is not None:
        if parent is not None and parent.calls and parent.state(at) == "working":
            parent.heard_at = at  # It is waiting for this one's answer.
            touched.append(parent_id)
        return touched + _forget(crew, at)
    for child_id, child in crew.items():
        if child.session != event.session or child.agent is None:
            continue
        is_listed = event.background is None or child.agent in event.background
        if event.event == "closed" or not is_listed:
            child.leave(event.sent)
            touched.append(child_id)
        elif event.event == "prompted" and child.doing == "waiting":
            child.doing = "working"  # Nobody can type a prompt while a question is open.
            touched.append(child_id)
    return touched + _forget(crew, at)


def _forget(crew: dict[str, Agent], at: float) -> list[str]:
    forgotten = []
    while crew:
        id, oldest = next(iter(crew.items()))
        if len(crew) <= limits.CREW and at < oldest.heard_at + WAITING + IDLE:
            break
        del crew[id]
        forgotten.append(id)
    return forgotten
