"""The settings as the owner's page gets them. No secret is in here whole."""

from collections.abc import Iterable, Iterator
from typing import Any
from urllib.parse import urlsplit

from village_server import files
from village_server.clock import Now
from village_server.config import AgentSettings, DemoSettings, Settings
from village_server.desk.agents.claims import tokens_spent
from village_server.errors import VillageError
from village_server.facts.fold import source_id
from village_server.model import Model
from village_server.signals.label import to_label
from village_server.sky.almanac import sun_height
from village_server.sky.place import Place, cities, local_place, place_by_offset
from village_server.sources.configured import hermes_homes
from village_server.vocabulary import SourceKind
from village_server.world.demo import moment_names
from village_server.world.tuning.editing import value_in
from village_server.world.tuning.roll import Named, roll_of
from village_server.world.tuning.saving import written_in
from village_server.world.tuning.tuner import LIVE, Tuner, check_demo


class SourceLine(Model):
    id: str  # In the facts, as viewers have them.
    name: str
    address: str
    entry: str  # What stands for it in the file's list.


class City(Model):
    name: str
    latitude: float
    longitude: float


class Sheet(Model):
    file: str
    version: str
    fault: str | None  # Why the file cannot be used. The values are then those in use.
    locks: dict[str, str]
    not_yet_used: list[str]  # Changed in the file itself.
    after_restart: list[str]
    docker: list[SourceLine]
    hermes: list[SourceLine]
    latitude: float | None
    longitude: float | None
    zone_has_city: bool
    sun_heights: list[float]  # In degrees, each half hour from today's midnight to the next.
    ollama: str | None
    model: str
    model_calls: int
    names: list[Named]
    hidden: list[str]
    ntfy: str | None  # Only as far as its server, as is the heartbeat.
    has_ntfy_token: bool
    heartbeat: str | None
    public_url: str | None
    agents: AgentSettings
    tokens_spent: int
    personal_tokens_spent: int
    demo: DemoSettings
    moments: list[str]
    cities: list[City]


def _without_password(url: str) -> str:
    parts = urlsplit(url)
    return parts._replace(netloc=parts.netloc.rpartition("@")[2], query="").geturl()


def _server_only(url: str | None) -> str | None:
    return url and f"{urlsplit(_without_password(url))._replace(path='').geturl()}/…"


def _entries(written: dict[str, Any], name: str) -> list[str]:
    value = value_in(written, name) or []
    return [
        entry for entry in (value.split(",") if isinstance(value, str) else value) if entry.strip()
    ]


def _sources(tuner: Tuner, settings: Settings, written: dict[str, Any]) -> dict[str, Any]:
    def lines(kind: SourceKind, sources: Iterable[tuple[str, object]]) -> Iterator[SourceLine]:
        entries = dict(enumerate(_entries(written, kind)))
        for index, (name, address) in enumerate(sources):
            entry = entries.get(index, str(address))
            # A name that comes from a place in the list must outlast the removal of another.
            if name != kind and entry.partition("=")[0].strip() != name:
                entry = f"{name}={entry}"
            id = tuner.live.village.names.id_of("sources", source_id(kind, to_label(name)))
            yield SourceLine(id=id, name=name, address=str(address), entry=entry)

    return {
        "docker": list(lines("docker", settings.docker)),
        "hermes": list(lines("hermes", settings.hermes or hermes_homes(settings).items())),
    }


def _sun_heights(place: Place | None, now: Now) -> list[float]:
    midnight = now.calendar - now.hour * 3_600
    place = (place or place_by_offset(now.utc_offset)).rounded()
    return [round(sun_height(place, midnight + half * 1_800), 1) for half in range(49)]


def sheet_of(tuner: Tuner) -> Sheet:
    origin, village = tuner.origin, tuner.live.village
    version, fault = "unreadable", None
    try:
        version = files.version_of(origin.path)
        _, written = written_in(origin)
        settings = origin.read()
        check_demo(settings)
    except VillageError as error:
        settings, written, fault = tuner.settings, {}, str(error)
    differing = tuner.differing(settings)
    unlocked = {key: value for key, value in written.items() if key.casefold() not in origin.locks}
    return Sheet(
        file=str(origin.path.absolute()),
        version=version,
        fault=fault,
        locks=origin.locks,
        not_yet_used=[name for name in differing if name in LIVE],
        after_restart=[name for name in differing if name not in LIVE],
        **_sources(tuner, settings, unlocked),
        latitude=settings.latitude,
        longitude=settings.longitude,
        zone_has_city=local_place() is not None,
        sun_heights=_sun_heights(settings.place(), village.clock.now()),
        ollama=settings.ollama and _without_password(settings.ollama),
        model=settings.model,
        model_calls=settings.model_calls,
        names=roll_of(village, settings),
        hidden=settings.hidden,
        ntfy=_server_only(settings.ntfy),
        has_ntfy_token=settings.ntfy_token is not None,
        heartbeat=_server_only(settings.heartbeat),
        public_url=settings.public_url,
        agents=settings.agents,
        tokens_spent=tokens_spent(tuner.desk, personal=False),
        personal_tokens_spent=tokens_spent(tuner.desk, personal=True),
        demo=settings.demo,
        moments=moment_names(),
        cities=[City(name=zone, **place._asdict()) for zone, place in sorted(cities().items())],
    )
