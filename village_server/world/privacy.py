"""Where the owner's data goes, worked out from the signal models and the settings in use."""

import json
from collections.abc import Iterator
from types import NoneType
from typing import Annotated, Any, Literal, get_args, get_origin, get_type_hints
from urllib.parse import urlsplit

from village_server.config import Settings
from village_server.model import Model
from village_server.signals import kinds
from village_server.signals.label import Label
from village_server.sources.ways_in import WAYS_IN
from village_server.world.telling.muse import Muse

IN_WORDS: list[tuple[Any, str]] = [
    (Label, "a name"),
    (kinds.Time, "a time"),
    (kinds.Seconds, "seconds"),
    (kinds.Percent, "per cent"),
    (bool, "yes or no"),
    (int, "a whole number"),
    (float, "a number"),
]


class KeptField(Model):
    name: str
    holds: str


class KeptSignal(Model):
    kind: str
    fields: list[KeptField]


class SourceAccount(Model):
    title: str
    signals: list[KeptSignal]
    dropped: str


class Contact(Model):
    name: str
    address: str
    gets: str


class SentPrompt(Model):
    at: float
    system: str
    user: str
    form: str  # The JSON Schema that the reply is held to.


class DataAccount(Model):
    sources: list[SourceAccount]
    contacts: list[Contact]
    has_model: bool
    prompt: SentPrompt | None


def _in_words(annotation: Any) -> str:
    for known, words in IN_WORDS:
        if annotation == known:
            return words
    origin = get_origin(annotation)
    parts = [part for part in get_args(annotation) if part is not NoneType]
    if origin is Literal:
        return f"one of {', '.join(parts).replace('_', ' ')}"
    if origin is tuple and parts[-1] is ...:
        return f"a list, each {_in_words(parts[0])}"
    if origin is tuple:
        return " and ".join(map(_in_words, parts))
    if origin is Annotated or len(parts) == 1:
        return _in_words(parts[0])
    raise TypeError(f"A signal may not hold {annotation}.")


def _kept(signal: type[Model]) -> KeptSignal:
    hints = get_type_hints(signal, include_extras=True)
    fields = [
        KeptField(name=name, holds=_in_words(hints[name]))
        for name in signal.model_fields
        if name != "kind"
    ]
    return KeptSignal(kind=signal.model_fields["kind"].default, fields=fields)


def _server_of(url: str) -> str:
    """A password, a topic or a check's id is a secret, and this page may be shown to others."""
    parts = urlsplit(url)
    if parts.scheme == "unix":
        return url
    rest = "/…" if parts.path.strip("/") or parts.query else ""
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{rest}"


def _contacts(settings: Settings) -> Iterator[tuple[str, str | None, str]]:
    for host in settings.docker:
        yield (
            f"Docker: {host.name}",
            host.url,
            "Requests to read: ping, version, list, events and stats.",
        )
    yield (
        "Ollama",
        settings.ollama,
        "Prompts for the story. No name or figure from your server.",
    )
    yield (
        "ntfy",
        settings.ntfy,
        "A push when a case needs you, with its title unless it is personal.",
    )
    yield "Heartbeat", settings.heartbeat, "An empty request, to say that the Village is alive."


def _last_prompt(muse: Muse | None) -> SentPrompt | None:
    if muse is None or muse.last_asked is None:
        return None
    at, prompt = muse.last_asked
    return SentPrompt(at=at, system=prompt.system, user=prompt.user, form=json.dumps(prompt.schema))


def data_account(settings: Settings, muse: Muse | None) -> DataAccount:
    return DataAccount(
        sources=[
            SourceAccount(title=title, signals=[*map(_kept, signals)], dropped=dropped)
            for title, signals, dropped in WAYS_IN.values()
        ],
        contacts=[
            Contact(name=name, address=_server_of(url), gets=gets)
            for name, url, gets in _contacts(settings)
            if url
        ],
        has_model=muse is not None,
        prompt=_last_prompt(muse),
    )
