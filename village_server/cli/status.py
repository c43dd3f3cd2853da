"""`village status`: the facts as text, trouble first."""

from collections.abc import Iterator, Sequence
from typing import Any

import click

from village_server.words import duration_in_words

TROUBLE = ("crashed", "restarting", "unhealthy", "failed", "overdue", "unreachable", "unknown")
WELL = ("up", "running", "ok")

Item = dict[str, Any]


def status_lines(state: Item, now: float) -> Iterator[str]:
    def age(time: float | None) -> str:
        return "" if time is None else duration_in_words(now - time)

    def job_detail(job: Item) -> str:
        if job["state"] == "running":
            return f"for {age(job['started_at'])}"
        code = f", exit code {job['exit_code']}" if job["exit_code"] else ""
        return f"ended {age(job['ended_at'])} ago{code}" if job["ended_at"] else ""

    sources = [
        (s["state"], s["name"], s["kind"], (s["fault"] or "").replace("_", " "))
        for s in state["sources"]
    ]
    services = [
        (s["state"], s["name"], s["host"], s["building"].replace("_", " "), age(s["since"]))
        for s in state["services"]
    ]
    jobs = [(j["state"], j["name"], j["resident"] or "robot", job_detail(j)) for j in state["jobs"]]
    if not (sources or services or jobs):
        yield "Nothing is connected yet. Start `village serve --docker URL`, or use `village run`."
    yield from _table("Sources", sources)
    yield from _table("Services", services)
    yield from _table("Jobs", jobs)
    if state["needs_you"]:
        yield f"Needs you: {state['needs_you']}"


def _table(title: str, rows: Sequence[tuple[str, ...]]) -> Iterator[str]:
    if not rows:
        return
    yield click.style(f"{title} ({len(rows)})", bold=True)
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in sorted(rows, key=lambda row: (row[0] not in TROUBLE, row[1].casefold())):
        state, *rest = (cell.ljust(width) for cell, width in zip(row, widths, strict=True))
        colour = "red" if row[0] in TROUBLE else "green" if row[0] in WELL else None
        yield "  ".join(["", click.style(state, fg=colour), *rest]).rstrip()
