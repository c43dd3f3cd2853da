"""Puts the desk together with its monitors."""

import asyncio
import sqlite3
from collections.abc import Callable, Sequence
from datetime import UTC, datetime, tzinfo
from functools import partial
from pathlib import Path

from village_server.config import Settings
from village_server.desk import intake
from village_server.desk.desk import Desk
from village_server.desk.monitors.disks import read_disks
from village_server.desk.monitors.watch import Watch
from village_server.sources.base import Outlet, next_look
from village_server.world.village import Village

DISKS_EVERY = 60.0


def local_zone() -> tzinfo:
    import tzlocal

    try:
        return tzlocal.get_localzone()
    except (KeyError, ValueError):  # The system's zone has no name that is known.
        return datetime.now(UTC).astimezone().tzinfo or UTC


def open_desk(
    database: sqlite3.Connection,
    village: Village,
    settings: Settings,
    zone: Callable[[], tzinfo] = local_zone,
) -> tuple[Desk, Watch]:
    desk = Desk(database, village.clock, village.record, settings)
    desk.reconcile(case for case, _ in village.facts.cases.values())
    desk.add_chore(partial(intake.clear_expired, desk))
    watch = Watch(desk, village.facts, village.tables, village.record, zone)
    village.on_changes.append(watch.notice)
    return desk, watch


async def follow_disks(watch: Watch, folders: Sequence[Path] | None, outlet: Outlet) -> None:
    while True:
        await next_look(outlet, waited=DISKS_EVERY)
        watch.take_disks(await asyncio.to_thread(read_disks, folders))
        await asyncio.sleep(DISKS_EVERY)
