"""Each way in, the signals that it makes, and what it leaves behind, for the owner to read."""

from typing import get_args

from village_server.signals import kinds
from village_server.sources.base import WayIn
from village_server.sources.pushed import inlets

WAYS_IN = {
    "docker": WayIn(
        "Docker",
        (kinds.Container, kinds.RollCall, kinds.ServiceRemoved, kinds.Traffic, kinds.SourceHealth),
        "Image names, other labels, commands, health probes, mounts, ports, addresses and the "
        "text of errors. No container is ever inspected, so its environment is not even read.",
    ),
    "hermes": WayIn(
        "Hermes",
        (kinds.JobReading, kinds.JobList, kinds.SourceHealth),
        "Prompts, scripts, messages, titles, users, chat ids, models, addresses and errors.",
    ),
    "local": WayIn(
        "This machine",
        (kinds.Load, kinds.StorageReport),
        "The names of devices and arrays.",
    ),
    "ping": WayIn(
        "Pings",
        (kinds.RunStarted, kinds.RunEnded),
        "The body, the headers, and all of the query but a number made from the run's id.",
    ),
    "run": WayIn(
        "village run",
        (kinds.RunStarted, kinds.RunProgress, kinds.RunEnded),
        "The command and its output, which are never sent.",
    ),
    "report": WayIn(
        "village report",
        (kinds.Load, kinds.MilestoneReached, kinds.StorageReport, kinds.JobReading, kinds.JobList),
        "Any word of a title that looks like an address, a path or a key. A timer's description, "
        "command, environment and log are never read.",
    ),
    **{inlet.name: inlet.about for inlet in inlets()},
    "signals": WayIn(
        "Signals from anything else",
        get_args(kinds.Sendable),
        "A signal with any other field is refused whole.",
    ),
    "desk": WayIn(
        "Alerts, findings and the desk",
        (kinds.CaseMoved, kinds.JobExpected, kinds.JobRemoved),
        "An alert's annotations, addresses and labels, but for name, severity and lane. A case's "
        "title, facts, plan and notes stay in the desk's own tables, which no view key reads.",
    ),
    "village": WayIn(
        "The Village itself",
        (*get_args(kinds.OfTheVillage), kinds.SourceHealth, kinds.SourceRemoved),
        "The addresses and folders of its sources.",
    ),
}
