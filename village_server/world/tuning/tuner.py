"""Puts new settings to use in a running village."""

from collections.abc import Callable

from village_server.clock import Clock
from village_server.config import Settings, SettingsOrigin
from village_server.desk.desk import Desk
from village_server.errors import VillageError
from village_server.facts.names import Names
from village_server.sources.base import Source
from village_server.sources.configured import configured_sources
from village_server.sources.local import LocalSource
from village_server.story.shelf import Shelf
from village_server.world.live import LiveVillage
from village_server.world.telling.muse import Muse
from village_server.world.telling.ollama import Ollama
from village_server.world.telling.storyteller import Storyteller

# By what reads them.
SOURCES = {"docker", "hermes", "hermes_names", "timeouts"}
CHOICES = {"buildings", "residents", "timeouts"}
NAMES = {"aliases", "hidden"}
STORY = {"latitude", "longitude", "ollama", "model", "model_calls"}
PUSHES = {"ntfy", "ntfy_token", "public_url", "heartbeat"}
# Any other setting is read only at start.
LIVE = SOURCES | CHOICES | NAMES | STORY | PUSHES | {"agents", "demo"}


def check_demo(settings: Settings) -> None:
    """`config.py` cannot know the moments, which come with the stage."""
    if settings.demo.moment is not None:
        from village_server.world.demo import moment_names

        if settings.demo.moment not in moment_names():
            raise VillageError(f"demo.moment: give one of {', '.join(moment_names())}.")


def sources_for(settings: Settings) -> list[Source]:
    return [*configured_sources(settings), LocalSource()]


def _muse(settings: Settings, shelf: Shelf, clock: Clock) -> Muse | None:
    if settings.ollama is None:
        return None
    ask = Ollama(settings.ollama, settings.model).ask
    return Muse(ask, settings.model, settings.model_calls, shelf, clock)


def teller_for(settings: Settings, seed: int, shelf: Shelf, clock: Clock) -> Storyteller:
    muse = _muse(settings, shelf, clock)
    return Storyteller(seed, clock.now(), settings.place(), shelf, settings.souls, muse)


class Tuner:
    def __init__(
        self,
        origin: SettingsOrigin,
        live: LiveVillage,
        desk: Desk,
        new_teller: Callable[[Settings], Storyteller],
    ) -> None:
        self.origin, self.live, self.desk, self._new_teller = origin, live, desk, new_teller

    @property
    def settings(self) -> Settings:
        """Those in use, which the file may be ahead of."""
        return self.desk.settings

    def differing(self, settings: Settings) -> list[str]:
        return [name for name, value in settings if value != getattr(self.settings, name)]

    def adopt(self, saved: Settings) -> None:
        live, village = self.live, self.live.village
        changed = LIVE.intersection(self.differing(saved))
        settings = self.settings.model_copy(update={name: getattr(saved, name) for name in changed})
        # The journal comes first, since it alone can fail.
        if changed & CHOICES:
            live.record([settings.assignments()])
        if changed & SOURCES:
            live.watch(sources_for(settings))
        self.desk.settings = settings
        self.desk.stir()
        if changed & (NAMES | STORY):
            with live.between_shows():
                village.restyle(Names(settings.aliases, settings.hidden), settings.place())
                if changed & STORY:
                    village.teller = self._new_teller(settings)
        if changed & PUSHES:
            live.retune_pushes()
        if changed & (SOURCES | STORY | PUSHES):
            live.restart_rounds()
