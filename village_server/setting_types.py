"""The kinds of value that a setting may hold. Each refusal says what to give instead."""

import re
from datetime import UTC, datetime
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import urlsplit

from pydantic import AfterValidator, BeforeValidator, Field

from village_server.signals.shapes import MAX_LENGTH
from village_server.words import words_of

# "Town hall" and "town-hall" both mean town_hall.
AnySpelling = BeforeValidator(lambda v: "_".join(words_of(v)) if isinstance(v, str) else v)
Name = Annotated[str, Field(pattern=r"\S")]
CRON_NICKNAMES = {
    "@hourly": "0 * * * *",
    "@daily": "0 0 * * *",
    "@weekly": "0 0 * * 0",
    "@monthly": "0 0 1 * *",
    "@yearly": "0 0 1 1 *",
}


def at_home(path: Path) -> Path:
    if "\0" in str(path):
        raise ValueError("a path cannot hold a null character")
    try:
        return path.expanduser()
    except RuntimeError:
        raise ValueError(f"there is no user {path.parts[0]}") from None


def flat(table: Any) -> Any:
    if isinstance(table, dict) and any(isinstance(value, dict) for value in table.values()):
        raise ValueError('a name with a dot in it needs quotes, as in "db.backup"')
    return table


def _cron_line(line: str) -> str:
    from cronsim import CronSim, CronSimError

    line = CRON_NICKNAMES.get(line.strip(), line)
    try:
        CronSim(line, datetime.min.replace(tzinfo=UTC))
    except CronSimError as error:
        raise ValueError(f'{error}. Give the times of a cron line, as in "30 3 * * *"') from None
    return line


def _web_address(url: str) -> str:
    try:
        parts = urlsplit(url)
        is_valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_valid = False
    if not is_valid or not url.isprintable() or " " in url or "#" in url:
        raise ValueError("give an address that begins with http:// or https://")
    return url


def _page_address(url: str) -> str:
    if urlsplit(url).query or urlsplit(url).username:
        raise ValueError("give the page's plain address, since it goes into pushes and links")
    return url


def _topic_address(url: str) -> str:
    if urlsplit(url).query or not re.search(r"/[-_A-Za-z0-9]{1,64}$", urlsplit(url).path):
        raise ValueError("give the server and the topic, as in https://ntfy.sh/my-secret-topic")
    return url


def _peers(text: Any) -> IPv4Network | IPv6Network:
    try:
        network = ip_network(str(text))
    except ValueError:
        raise ValueError('give an address or a network, as in "172.18.0.0/24"') from None
    if network.prefixlen == 0:
        raise ValueError("that is every address, so anyone could claim to be the owner")
    return network


def _short_line(text: str) -> str:
    if not (0 < len(text.strip()) <= MAX_LENGTH and text.splitlines() == [text]):
        raise ValueError(f"give one line of 1 to {MAX_LENGTH} characters")
    return text.strip()


def _matching(pattern: str, remedy: str) -> AfterValidator:
    def check(text: str) -> str:
        if not re.fullmatch(pattern, text):
            raise ValueError(remedy)
        return text

    return AfterValidator(check)


Token = Annotated[str, _matching(r"[!-~]+", "give the token alone, with no spaces")]
ModelName = Annotated[str, _matching(r"\S+", "give a name with no spaces, such as gemma4:e4b")]
TimeOfDay = Annotated[str, _matching(r"([01]\d|2[0-3]):[0-5]\d", 'give a time such as "20:30"')]
# It goes into the content security policy, which knows no IPv6 address.
Embedder = Annotated[
    str,
    _matching(
        r"https?://[A-Za-z0-9.-]+(:[0-9]{1,5})?/?",
        "give a scheme, a host and any port, as in http://192.168.1.5:3000",
    ),
]
WebAddress = Annotated[str, AfterValidator(_web_address)]
PageAddress = Annotated[WebAddress, Field(max_length=500), AfterValidator(_page_address)]
TopicAddress = Annotated[WebAddress, AfterValidator(_topic_address)]
Folder = Annotated[Path, AfterValidator(at_home)]
CronLine = Annotated[str, AfterValidator(_cron_line)]
ShortLine = Annotated[str, AfterValidator(_short_line)]
Peers = Annotated[IPv4Network | IPv6Network, BeforeValidator(_peers)]
