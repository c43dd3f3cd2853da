"""Chats, on every platform and in every profile, as one job."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from village_server.sources.hermes.gateway import Gateway
from village_server.sources.hermes.sessions import Effort, Session, Sessions, Tail
from village_server.sources.hermes.status import Status, span
from village_server.sources.hermes.values import expiry

# A turn that failed or was killed looks busy for good, so only a recent message counts.
PATIENCE = 300.0
DOUBT = 900.0  # How long after that it reads unknown, before it is let go.
MOST_CHATS = 50


class Turn(NamedTuple):
    """A chat's last turn."""

    session: Session
    began: float
    tail: Tail
    effort: Effort
    before: tuple[int, int] | None  # The session's tool calls and tokens as it began, if known.

    def counts(self) -> tuple[int, int] | None:
        if self.before is None:
            return None
        calls, tokens = self.before
        return max(0, self.effort.tool_calls - calls), max(0, self.effort.tokens - tokens)


def read_turns(
    sessions: Sessions, of_jobs: Collection[str], earlier: Mapping[str, Turn], now: float
) -> dict[str, Turn]:
    """The last turn of the newest chat, and of every other that may still be going on."""
    turns: dict[str, Turn] = {}
    for id in sessions.lately_active():
        session = None if id in of_jobs else sessions.get(id)
        if session is None or session.source in ("cron", "subagent"):
            continue
        tail = sessions.tail(session)
        if tail is None or (turns and tail.is_answer and tail.at < now - PATIENCE):
            continue
        prompts = sessions.last_prompts(session)
        began = prompts[0] if prompts else session.started
        before = _before(session, prompts, tail, earlier.get(id))
        turns[id] = Turn(session, began, tail, sessions.effort(session, since=began), before)
        if len(turns) == MOST_CHATS:
            break
    return turns


def _before(
    session: Session, prompts: list[float], tail: Tail, seen: Turn | None
) -> tuple[int, int] | None:
    """A session's counters cover all of its turns, so one turn's are a difference."""
    if len(prompts) < 2:
        return 0, 0
    if seen and seen.began == prompts[0]:
        return seen.before
    if seen and seen.began == prompts[1] and seen.tail.is_answer:
        return seen.session.tool_calls, seen.session.tokens
    return (session.tool_calls, session.tokens) if tail.is_prompt else None


def chat_status(
    turns: Iterable[tuple[Turn, Gateway]], last: Status | None, patience: float | None, now: float
) -> Status | None:
    """None until there has been a chat. `last` is what this gave before."""
    live: list[tuple[Turn, float]] = []
    doubts: list[float] = []
    status = last and Status(ended_at=last.ended_at, duration=last.duration)
    if last and last.state == "idle":
        status = last  # Its messages may since have been buried under those of jobs.
    for turn, gateway in turns:
        status = status or Status()
        if turn.tail.is_answer:
            if turn.tail.at >= (status.ended_at or 0):
                status = _answered(turn)
        elif not _was_broken_off(turn, gateway):
            until = _believed_until(turn, gateway, patience or PATIENCE, now)
            let_go = expiry(turn.effort.active, (patience or PATIENCE) + DOUBT, now)
            if now < until:
                live.append((turn, until))
            elif now < let_go:
                doubts.append(let_go)
    if status and live:
        return _running(status, live)
    if status and doubts:
        return Status("unknown", max(doubts), ended_at=status.ended_at, duration=status.duration)
    return status


def _answered(turn: Turn) -> Status:
    calls, tokens = turn.counts() or (None, None)
    return Status(
        started_at=turn.began,
        ended_at=turn.tail.at,
        duration=span(turn.began, turn.tail.at),
        tool_calls=calls,
        tokens=tokens,
        subagents=turn.effort.subagents,
    )


def _running(status: Status, live: list[tuple[Turn, float]]) -> Status:
    counts = [count for turn, _ in live if (count := turn.counts())]
    is_known = len(counts) == len(live)
    return status._replace(
        state="running",
        until=min(until for _, until in live),
        started_at=min(turn.began for turn, _ in live),
        tool_calls=sum(calls for calls, _ in counts) if is_known else None,
        tokens=sum(tokens for _, tokens in counts) if is_known else None,
        subagents=sum(turn.effort.live_subagents for turn, _ in live),
    )


def _was_broken_off(turn: Turn, gateway: Gateway) -> bool:
    if turn.session.ended is not None and turn.session.ended >= turn.tail.at:
        return True
    return turn.session.source in gateway.platforms and (gateway.at_rest_since or 0) > turn.tail.at


def _believed_until(turn: Turn, gateway: Gateway, patience: float, now: float) -> float:
    until = expiry(turn.effort.active, patience, now)
    if turn.session.source not in gateway.platforms:
        return until
    if gateway.has_died:
        return 0.0
    return min(until, gateway.vouches_until(turn.began, turn.effort.active, now))
