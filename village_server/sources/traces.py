"""Runs from GenAI spans. A span is sent only once it has ended, so children come before parents."""

import hashlib
from collections import defaultdict
from dataclasses import dataclass, field

from village_server.signals.kinds import RunEnded, RunProgress, Signal
from village_server.sources.base import Delivery
from village_server.sources.spans import Span, spans_in

VALID_FOR = 120.0  # A run with no new span for this long is no longer believed.
MOST_SPANS = 20_000  # Remembered in all, to count each once although senders retry.


@dataclass(slots=True)
class Trace:
    spans: dict[bytes, Span] = field(default_factory=dict)
    root: Span | None = None
    # Parents that have been named since the root ended, as by an agent left in the background.
    awaited: set[bytes] = field(default_factory=set)
    ends: int = 0  # How often it has been told as ended. Work after that is a new run.

    def add(self, span: Span) -> None:
        self.spans[span.id] = span
        self.awaited.discard(span.id)
        if span.is_root:
            self.root = self.root or span
        elif self.root is not None and span.parent not in self.spans:
            self.awaited.add(span.parent)

    def of(self, work: str) -> list[Span]:
        return [span for span in self.spans.values() if span.work == work]

    def agents(self) -> tuple[list[Span], int]:
        """The agents and workflows that nothing else invoked, and the number of sub-agents."""
        agents = self.of("agent")
        invoked = self._descendants_of(agents)
        outermost = [agent for agent in agents if agent.id not in invoked]
        return outermost, sum(not agent.is_workflow for agent in agents if agent.id in invoked)

    def _descendants_of(self, spans: list[Span]) -> set[bytes]:
        children = defaultdict(list)
        for span in self.spans.values():
            if span.parent != span.id:
                children[span.parent].append(span.id)
        found: set[bytes] = set()
        waiting = [span.id for span in spans]
        while waiting:
            below = children.pop(waiting.pop(), [])
            found.update(below)
            waiting += below
        return found

    def news(self, name: str, run: int) -> list[Signal]:
        if not any(span.work for span in self.spans.values()):
            return []  # So far it is any other program's trace.
        agents, subagents = self.agents()
        run, root = run + self.ends, None if self.awaited else self.root
        # An agent's own count repeats its model calls', so only one level is summed.
        counted = [span.tokens for span in self.of("model") if span.tokens is not None]
        counted = counted or [span.tokens for span in agents if span.tokens is not None]
        progress = RunProgress(
            name=name,
            source="otlp",
            run=run,
            valid_for=VALID_FOR,
            tool_calls=len(self.of("tool")),
            tokens=sum(counted) if counted else None,
            subagents=subagents if root else None,  # Those that are heard of have finished.
        )
        if root is None:
            return [progress]
        self.ends += 1
        seconds = max(span.seconds for span in (root, *agents))
        ok = not any(span.failed for span in (root, *agents))
        ended = RunEnded(name=name, source="otlp", run=run, ok=ok, duration=seconds)
        return [progress, ended]


class Traces:
    def __init__(self) -> None:
        self._traces: dict[tuple[str, bytes], Trace] = {}  # The longest silent are first.
        self._size = 0

    def read(self, delivery: Delivery) -> list[Signal]:
        changed: dict[tuple[str, bytes], Trace] = {}
        for span in spans_in(delivery.body, delivery.content_type):
            key = span.service, span.trace
            trace = self._traces.pop(key, Trace())
            self._traces[key] = trace
            if span.id in trace.spans:
                continue
            self._size += 1
            if span.work or span.is_root or span.id in trace.awaited:
                changed[key] = trace
            trace.add(span)
        while self._size > MOST_SPANS:
            self._size -= len(self._traces.pop(next(iter(self._traces))).spans)
        return [
            signal
            for (service, id), trace in changed.items()
            for signal in trace.news(service, int.from_bytes(hashlib.sha256(id).digest()[:6]))
        ]
