"""`village status`: the facts as text, trouble first."""

from collections.abc import Iterator, Sequence
from typing import Any

import click

from village_server.words import duration_in_words

TROUBLE = (
    "crashed",
    "restarting",
    "unhealthy",
    "failed",
    "overdue",
    "unreachable",
    "unknown",
    "waiting",
)
WELL = ("up", "running", "ok", "working")

Item = dict[str, Any]


def status_lines(state: Item, now: float) -> Iterator[str]:
    def age(time: float | None) -> str:
        return "" if time is None else duration_in_words(now - time)

    def job_detail(job: Item) -> str:
        if job["state"] == "running":
            return f"for {age(job['started_at'])}"
        code = f", exit code {job['exit_code']}" if job["exit_code"] else ""
        code = code or (", failed" if job["failed"] else "")
        code = ", not delivered" if job["undelivered"] else code
        return f"ended {age(job['ended_at'])} ago{code}" if job["ended_at"] else ""

    sources = [(s["state"], s["name"], s["kind"], _source_detail(s)) for s in state["sources"]]
    services = [
        (s["state"], s["name"], s["host"], s["building"].replace("_", " "), age(s["since"]))
        for s in state["services"]
    ]
    jobs = [
        (j["state"], j["name"], j["host"] or "", j["resident"] or "robot", job_detail(j))
        for j in state["jobs"]
    ]
    crew = [
        (c["state"], c["role"], c["tool"].replace("_", " "), age(c["since"])) for c in state["crew"]
    ]
    storage = [_storage_row(array) for array in state["storage"]]
    machines = [
        ("unknown", m["name"], "") if m["load"] is None else ("ok", m["name"], f"{m['load']:.0f}%")
        for m in state["machines"]
    ]
    cases = [
        ("waiting" if c["needs_you"] else "in hand", f"#{c['number']}", c["lane"], c["state"])
        for c in state["cases"]
    ]
    if not (sources or services or jobs or crew or storage or machines or cases):
        yield "Nothing is connected yet. Start `village serve --docker URL`, or use `village run`."
    yield from _table("Sources", sources)
    yield from _table("Services", services)
    yield from _table("Jobs", jobs)
    yield from _table("Crew", crew)
    yield from _table("Storage", storage)
    yield from _table("Machines", machines)
    yield from _table("Cases", cases)
    if state["needs_you"]:
        yield f"Needs you: {state['needs_you']}"


def _source_detail(source: Item) -> str:
    notes = [
        (source["fault"] or "").replace("_", " "),
        source["scheduler"] and f"scheduler {source['scheduler']}",
        source["waiting"] and f"{source['waiting']} waiting for you",
    ]
    return ", ".join(filter(None, notes))


def _storage_row(array: Item) -> tuple[str, str, str]:
    state = "running" if array["running"] else "paused" if array["paused"] else "idle"
    notes = [
        "" if array["percent"] is None else f"{array['percent']:.1f}%",
        array["eta_seconds"] and f"{duration_in_words(array['eta_seconds'])} left",
        array["errors"] and f"errors: {array['errors']}",
    ]
    return state if array["known"] else "unknown", array["name"], ", ".join(filter(None, notes))


def _table(title: str, rows: Sequence[tuple[str, ...]]) -> Iterator[str]:
    if not rows:
        return
    yield click.style(f"{title} ({len(rows)})", bold=True)
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in sorted(rows, key=lambda row: (row[0] not in TROUBLE, row[1].casefold())):
        state, *rest = (cell.ljust(width) for cell, width in zip(row, widths, strict=True))
        colour = "red" if row[0] in TROUBLE else "green" if row[0] in WELL else None
        yield "  ".join(["", click.style(state, fg=colour), *rest]).rstrip()
