"""`village serve`: puts the live village together from its settings."""

import time
from contextlib import closing, suppress
from functools import partial

import click

from village_server.api.gate import Gate
from village_server.api.server import address_of, listen, serve
from village_server.clock import Clock, LiveClock
from village_server.config import Settings
from village_server.facts.names import Names
from village_server.past.backfill import index_old_rows
from village_server.signals.label import use_alias_secret
from village_server.sources.configured import configured_sources
from village_server.sources.local import LocalSource
from village_server.store.database import data_lock, install_identity, open_database
from village_server.store.journal import Journal
from village_server.store.keys import Keys
from village_server.store.story import StoredShelf
from village_server.story.shelf import Shelf
from village_server.world.desk import follow_disks, open_desk
from village_server.world.live import LiveVillage
from village_server.world.telling.muse import Muse
from village_server.world.telling.ollama import Ollama
from village_server.world.telling.storyteller import Storyteller
from village_server.world.village import Village


def _muse(settings: Settings, shelf: Shelf, clock: Clock) -> Muse | None:
    if settings.ollama is None:
        return None
    ask = Ollama(settings.ollama, settings.model).ask
    return Muse(ask, settings.model, settings.model_calls, shelf, clock)


def serve_live(settings: Settings) -> None:
    with data_lock(settings.data, "serve"), closing(open_database(settings.data)) as database:
        listener = listen(settings.host, settings.port)
        secret, install_id = install_identity(database)
        use_alias_secret(secret)
        seed = int(install_id, 16)
        clock, place = LiveClock(), settings.place()
        shelf = StoredShelf(database)
        teller = Storyteller(
            seed, clock.now(), place, shelf, settings.souls, _muse(settings, shelf, clock)
        )
        names = Names(settings.aliases, settings.hidden)
        village = Village(clock, seed, Journal(database), place=place, teller=teller, names=names)
        village.record([settings.assignments()])
        desk, watch = open_desk(database, village, settings)
        live = LiveVillage(village, [*configured_sources(settings), LocalSource()], desk)
        live.errands.append(partial(follow_disks, watch, settings.disks, live))
        live.errands.append(partial(index_old_rows, database))
        keys = Keys(database)
        link = f"{address_of(listener)}#key={keys.new_link(time.time())}"
        click.echo(f"The Village is open. This link signs in once, within the hour:\n\n  {link}\n")
        with suppress(KeyboardInterrupt):
            serve(listener, live, Gate(keys, install_id, settings.proxy, settings.embed))
