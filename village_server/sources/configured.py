"""Every source that the settings ask for. A new kind of source is registered here."""

import os
from pathlib import Path

from village_server.config import Settings
from village_server.signals.label import to_label
from village_server.sources.base import Source, UnreadableError
from village_server.vocabulary import Fault

REMEDIES: dict[Fault, str] = {
    "no_connection": "nothing answers. Check the address, and that the proxy and engine are up.",
    "timeout": "no answer in time. Check that the engine is not frozen, and that no proxy buffers "
    "/events.",
    "forbidden": "access is refused. A proxy must admit GET on /_ping, /events and "
    "/containers/json; a socket must be readable and writable by this user.",
    "untrusted": "its certificate is not trusted. Name its authority in SSL_CERT_FILE.",
    "bad_reply": "the reply is not Docker's. Check the port, whether it is tcp:// or https://, "
    "and that no login page is in the way.",
}


def configured_sources(settings: Settings) -> list[Source]:
    sources: list[Source] = []
    if settings.docker:
        from village_server.sources.docker.source import DockerSource  # The SDK weighs 8 MiB.

        sources += [DockerSource(to_label(host.name), host.url) for host in settings.docker]
    if homes := hermes_homes(settings):
        from village_server.sources.hermes.source import HermesSource

        names, timeouts = settings.hermes_names, settings.timeouts
        sources += [HermesSource(name, home, names, timeouts) for name, home in homes.items()]
    return sources


def hermes_homes(settings: Settings) -> dict[str, Path]:
    if settings.hermes is not None:
        return {to_label(name): folder for name, folder in settings.hermes}
    own = os.path.expanduser(os.environ.get("HERMES_HOME") or "~/.hermes")
    return {"hermes": Path(own)} if os.path.isdir(own) else {}


def try_source(source: Source) -> tuple[bool, str]:
    """Whether it can be read, and a summary or a remedy, which are for the owner alone."""
    try:
        return True, source.check()
    except UnreadableError as error:
        return False, error.remedy or REMEDIES[error.fault]
