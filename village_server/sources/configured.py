"""Every source that the settings ask for. A new kind of source is registered here."""

from village_server.config import Settings
from village_server.signals.label import to_label
from village_server.sources.base import Source


def configured_sources(settings: Settings) -> list[Source]:
    sources: list[Source] = []
    if settings.docker:
        from village_server.sources.docker.source import DockerSource  # The SDK weighs 8 MiB.

        sources += [DockerSource(to_label(host.name), host.url) for host in settings.docker]
    return sources
