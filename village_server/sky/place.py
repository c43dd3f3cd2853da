"""Where on Earth the island is."""

import re
from importlib.resources import files
from typing import NamedTuple

BAVARIAN_LATITUDE = 47.5


class Place(NamedTuple):
    latitude: float
    longitude: float

    def rounded(self) -> "Place":
        """To half a degree, so that the angles which a browser gets do not give away a home."""
        return Place(round(self.latitude * 2) / 2, round(self.longitude * 2) / 2)


def place_by_offset(utc_offset: float) -> Place:
    """Bavaria's sky, moved round the globe until its noon suits a clock."""
    longitude = utc_offset / 240 - 8
    return Place(BAVARIAN_LATITUDE, (longitude + 180) % 360 - 180)


def cities() -> dict[str, Place]:
    """The city that each time zone, such as Europe/Berlin, is named after."""
    table = files("tzdata.zoneinfo").joinpath("zone.tab").read_text("utf-8")
    return {
        zone: Place(_degrees(north, digits=2), _degrees(east, digits=3))
        for north, east, zone in re.findall(r"\t([+-]\d+)([+-]\d+)\t(\S+)", table)
    }


def place_of_zone(zone: str) -> Place | None:
    return cities().get(zone)


def _degrees(text: str, digits: int) -> float:
    """From a sign, degrees and minutes, run together."""
    size = int(text[1 : digits + 1]) + int(text[digits + 1 : digits + 3]) / 60
    return -size if text[0] == "-" else size


def local_place() -> Place | None:
    import tzlocal

    try:
        return place_of_zone(tzlocal.get_localzone_name() or "")
    except (KeyError, ValueError):  # The system's zone has no name that is known.
        return None
