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


def place_of_zone(zone: str) -> Place | None:
    """The city that a time zone such as Europe/Berlin is named after."""
    table = files("tzdata.zoneinfo").joinpath("zone.tab").read_text("utf-8")
    found = re.search(rf"\t([+-]\d+)([+-]\d+)\t{re.escape(zone)}\s", table)
    return Place(_degrees(found[1], digits=2), _degrees(found[2], digits=3)) if found else None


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
