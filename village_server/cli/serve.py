"""`village serve`: puts the live village together from its settings."""

import time
from contextlib import suppress
from functools import partial

import click

from village_server.api.gate import Gate
from village_server.api.server import address_of, listen, serve
from village_server.clock import LiveClock
from village_server.config import SettingsOrigin
from village_server.facts.names import Names
from village_server.past.backfill import index_old_rows
from village_server.signals.label import use_alias_secret
from village_server.store.database import install_identity, serving_database
from village_server.store.journal import Journal
from village_server.store.keys import Keys
from village_server.store.story import StoredShelf
from village_server.world.desk import follow_disks, open_desk
from village_server.world.live import LiveVillage
from village_server.world.tuning.tuner import Tuner, check_demo, sources_for, teller_for
from village_server.world.village import Village


def serve_live(origin: SettingsOrigin) -> None:
    settings = origin.read()
    check_demo(settings)
    with serving_database(settings.data) as database:
        listener = listen(settings.host, settings.port)
        secret, install_id = install_identity(database)
        use_alias_secret(secret)
        seed = int(install_id, 16)
        clock, place = LiveClock(), settings.place()
        new_teller = partial(teller_for, seed=seed, shelf=StoredShelf(database), clock=clock)
        teller, names = new_teller(settings), Names(settings.aliases, settings.hidden)
        village = Village(clock, seed, Journal(database), place=place, teller=teller, names=names)
        village.record([settings.assignments()])
        desk, watch = open_desk(database, village, settings)
        live = LiveVillage(village, sources_for(settings), desk)
        live.tuner = Tuner(origin, live, desk, new_teller)
        live.rounds.append(partial(follow_disks, watch, settings.disks, live))
        live.errands.append(partial(index_old_rows, database))
        keys = Keys(database)
        link = f"{address_of(listener)}#key={keys.new_link(time.time())}"
        click.echo(f"The Village is open. This link signs in once, within the hour:\n\n  {link}\n")
        with suppress(KeyboardInterrupt):
            serve(listener, live, Gate(keys, install_id, settings.proxy, settings.embed))
