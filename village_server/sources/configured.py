"""Every source that the settings ask for. A new kind of source is registered here."""

import os
from pathlib import Path

from village_server.config import Settings
from village_server.signals.label import to_label
from village_server.sources.base import Source


def configured_sources(settings: Settings) -> list[Source]:
    sources: list[Source] = []
    if settings.docker:
        from village_server.sources.docker.source import DockerSource  # The SDK weighs 8 MiB.

        sources += [DockerSource(to_label(host.name), host.url) for host in settings.docker]
    if homes := hermes_homes(settings):
        from village_server.sources.hermes.source import HermesSource

        for number, home in enumerate(homes, start=1):
            name = "hermes" if number == 1 else f"hermes-{number}"
            sources.append(HermesSource(name, home, settings.hermes_names, settings.timeouts))
    return sources


def hermes_homes(settings: Settings) -> list[Path]:
    if settings.hermes is not None:
        return settings.hermes
    home = os.path.expanduser(os.environ.get("HERMES_HOME") or "~/.hermes")
    return [Path(home)] if os.path.isdir(home) else []
