"""Settings: flags first, then `VILLAGE_*` variables, then `village.toml`."""

import itertools
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple
from urllib.parse import urlsplit

import platformdirs
from pydantic import Field, ValidationError, field_validator
from pydantic_settings import BaseSettings, EnvSettingsSource, NoDecode, SettingsConfigDict

from village_server.errors import VillageError, explain
from village_server.files import read_toml
from village_server.model import Model
from village_server.setting_types import (
    AnySpelling,
    CronLine,
    Embedder,
    Folder,
    ModelName,
    Name,
    PageAddress,
    Peers,
    ShortLine,
    TimeOfDay,
    Token,
    TopicAddress,
    WebAddress,
    at_home,
    flat,
)
from village_server.signals.kinds import Assignments
from village_server.sky.place import Place, local_place
from village_server.vocabulary import DEFAULT_PORT, Building, Resident

FLAGS = "The flags or VILLAGE_* variables"
NAMED_HOME = re.compile(r"([\w-]+)=(.+)")


class DockerHost(NamedTuple):
    name: str
    url: str


class HermesHome(NamedTuple):
    name: str
    folder: Folder


class AgentSettings(Model):
    """Tokens that all roles together may use in any 24 hours. Personal cases count apart."""

    daily_tokens: int = Field(default=500_000, ge=0, strict=True)
    personal_daily_tokens: int = Field(default=100_000, ge=0, strict=True)


class DemoSettings(Model):
    """For the demo that a live village offers. `village demo` has flags instead."""

    seed: int = Field(default=1, ge=0, lt=2**53, strict=True)
    time: TimeOfDay | None = None
    moment: str | None = None

    def start(self) -> datetime | None:
        if self.time is None:
            return None
        hour, minute = map(int, self.time.split(":"))
        return datetime.now().astimezone().replace(hour=hour, minute=minute, second=0)


class ProxySettings(Model):
    """A proxy that signs people in, and names them in a header."""

    header: str = Field(pattern=r"^[A-Za-z0-9_-]+$")
    peers: list[Peers] = Field(min_length=1)
    owners: list[Name] = Field(default_factory=list)
    viewers: list[Name] = Field(default_factory=list)  # "*" is anyone whom the proxy names.


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="VILLAGE_", env_ignore_empty=True, extra="forbid", hide_input_in_errors=True
    )

    host: Name = "127.0.0.1"
    port: int = Field(DEFAULT_PORT, ge=0, le=65_535)
    data: Folder = Field(default_factory=lambda: platformdirs.user_data_path("village"))
    latitude: float | None = Field(None, ge=-90, le=90)
    longitude: float | None = Field(None, ge=-180, le=180)
    docker: Annotated[list[DockerHost], NoDecode] = []
    hermes: Annotated[list[HermesHome] | None, NoDecode] = None
    hermes_names: dict[Name, Name] = {}
    buildings: dict[Name, Annotated[Building, AnySpelling]] = {}
    residents: dict[Name, Annotated[Literal[Resident, "robot"], AnySpelling]] = {}
    aliases: dict[Name, ShortLine] = {}
    hidden: Annotated[list[Name], NoDecode] = []
    timeouts: dict[Name, Annotated[float, Field(gt=0, le=1e9, strict=True)]] = {}
    schedules: dict[Name, CronLine] = {}
    disks: Annotated[list[Folder] | None, NoDecode] = None
    public_url: PageAddress | None = None
    embed: Annotated[list[Embedder], NoDecode] = []
    proxy: ProxySettings | None = None
    ntfy: TopicAddress | None = Field(None, repr=False)
    ntfy_token: Token | None = Field(None, repr=False)
    heartbeat: WebAddress | None = Field(None, repr=False)
    ollama: WebAddress | None = Field(None, repr=False)
    model: ModelName = "gemma4:e4b"
    model_calls: int = Field(200, ge=0)
    agents: AgentSettings = Field(default_factory=AgentSettings)
    demo: DemoSettings = Field(default_factory=DemoSettings)

    _names_are_flat = field_validator(
        "hermes_names", "buildings", "residents", "aliases", "timeouts", "schedules", mode="before"
    )(flat)

    @field_validator("hermes", mode="before")
    @classmethod
    def _name_homes(cls, value: Any) -> Any:
        entries = cls._split_at_commas(value)
        return _hermes_homes(entries) if isinstance(entries, list | tuple) else entries

    @field_validator("disks", "hidden", "embed", mode="before")
    @classmethod
    def _split_at_commas(cls, value: Any) -> Any:
        if isinstance(value, str):
            return [item.strip() for item in value.split(",") if item.strip()]
        return value

    @field_validator("docker", mode="before")
    @classmethod
    def _name_hosts(cls, value: Any) -> list[DockerHost]:
        entries = value.split(",") if isinstance(value, str) else value
        if not isinstance(entries, list | tuple) or not all(isinstance(e, str) for e in entries):
            raise ValueError('give a list of addresses, such as ["nas=tcp://127.0.0.1:2375"]')
        entries = [entry for entry in entries if entry.strip()]
        hosts = [_docker_host(entry, number) for number, entry in enumerate(entries, start=1)]
        for name, count in Counter(host.name for host in hosts).items():
            if count > 1:
                raise ValueError(f"two hosts are named {name}")
        if len({host.url for host in hosts}) < len(hosts):
            raise ValueError("one address is given twice")
        return hosts

    @property
    def souls(self) -> Path:
        return self.data / "souls"

    def place(self) -> Place | None:
        if self.latitude is None or self.longitude is None:
            return local_place()
        return Place(self.latitude, self.longitude)

    def assignments(self) -> Assignments:
        return Assignments(
            buildings=tuple(self.buildings.items()),
            residents=tuple(
                (job, None if who == "robot" else who) for job, who in self.residents.items()
            ),
            timeouts=tuple(self.timeouts.items()),
        )


def _docker_host(entry: str, number: int) -> DockerHost:
    name, _, url = (part.strip() for part in entry.rpartition("="))
    url = f"unix://{url}" if url.startswith("/") else url
    parts = urlsplit(url)
    try:
        is_remote = parts.scheme in ("tcp", "http", "https") and parts.hostname and parts.port
    except ValueError:
        is_remote = False
    if parts.username or not (is_remote or (parts.scheme == "unix" and parts.path)):
        raise ValueError(
            f"address {number} is not tcp://HOST:PORT, https://HOST:PORT or unix:///PATH"
        )
    # An address is private, so a host with no name of its own gets a plain one.
    return DockerHost(name or ("docker" if number == 1 else f"docker-{number}"), url)


def _hermes_homes(entries: Sequence[Any]) -> list[HermesHome]:
    """`NAME=FOLDER` keeps its name wherever it stands. Any other goes by its place in the list."""
    if not all(isinstance(entry, str | Path) for entry in entries):
        raise ValueError('give a list of folders, such as ["~/.hermes"]')
    texts = [str(entry) for entry in entries if str(entry).strip()]
    named = [NAMED_HOME.fullmatch(text) for text in texts]
    taken = [found[1] for found in named if found]
    if len(set(taken)) < len(taken):
        raise ValueError("two homes have one name")
    homes = []
    for number, (text, found) in enumerate(zip(texts, named, strict=True), start=1):
        plain = (f"hermes-{n}" if n > 1 else "hermes" for n in itertools.count(number))
        name, folder = found.groups() if found else (next(n for n in plain if n not in taken), text)
        taken.append(name)
        homes.append(HermesHome(name, Path(folder)))
    if len({home.folder for home in homes}) < len(homes):
        raise ValueError("one folder is given twice")
    return homes


class SettingsOrigin(NamedTuple):
    """Where one village's settings come from."""

    path: Path  # There may be no file there yet.
    given: dict[str, Any]
    locks: dict[str, str]  # The flag or variable that gave each of those.
    must_exist: bool

    def read(self) -> Settings:
        written = read_toml(self.path) if self.must_exist or self.path.exists() else {}
        with _blaming(str(self.path) if written else FLAGS):
            return self.settle(written)

    def settle(self, written: dict[str, Any]) -> Settings:
        """The settings that a file with this content would give."""
        written = {key.casefold(): value for key, value in written.items()}
        if unknown := sorted(written.keys() - Settings.model_fields.keys()):
            known = ", ".join(Settings.model_fields)
            raise ValueError(f"{unknown[0]} is no setting. There are: {known}")
        if isinstance(written.get("data"), str):
            written["data"] = self.path.parent / at_home(Path(written["data"]))
        settings = Settings(**written | self.given)
        if (settings.latitude is None) != (settings.longitude is None):
            raise ValueError("give both latitude and longitude, or neither")
        return settings


def fault_in(error: ValueError) -> str:
    return f"{explain(error) if isinstance(error, ValidationError) else error}."


@contextmanager
def _blaming(origin: str) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise VillageError(f"{origin}: {fault_in(error)}") from None


def find_origin(config: Path | None = None, **flags: Any) -> SettingsOrigin:
    """Without `config`, the file is `village.toml` in the data folder, if there is one."""
    flags = {name: value for name, value in flags.items() if value not in (None, ())}
    with _blaming(FLAGS):
        variables = EnvSettingsSource(Settings)()
        data = Settings(**variables | flags).data
    locks = {name: f"VILLAGE_{name.upper()}" for name in variables}
    locks |= {name: f"--{name}" for name in flags}
    return SettingsOrigin(
        config or data / "village.toml", variables | flags, locks, config is not None
    )


def load_settings(config: Path | None = None, **flags: Any) -> Settings:
    return find_origin(config, **flags).read()
