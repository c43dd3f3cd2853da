"""Where sun and moon stand, and the phase of the day."""

from collections.abc import Sequence
from datetime import UTC, datetime
from functools import cache
from importlib.resources import files
from typing import Any

import astral.sun
from astral import Observer
from skyfield.api import load, load_file, wgs84
from skyfield.nutationlib import iau2000b_radians

from village_server.sky.place import Place
from village_server.vocabulary import Phase

Bearing = tuple[float, float]  # Degrees clockwise from north, and above the horizon.

# Each phase lasts until the sun is this high, as astral's own intervals do. Those are not used
# themselves, because they have no answer on a polar day or night.
PHASES: tuple[tuple[Phase, float], ...] = (("night", -6), ("blue_hour", -4), ("golden_hour", 6))
# The ephemeris ends in 2053. Sun and moon very nearly repeat themselves every 19 years.
LAST_MOMENT = datetime(2053, 1, 1, tzinfo=UTC).timestamp()
METONIC_CYCLE = 6_940 * 86_400  # In whole days, which keeps the time of day.


@cache
def ephemeris() -> tuple[Any, Any]:
    # Opened by path and with the built-in time scale, so that nothing downloads or warns.
    planets = load_file(str(files("skyfield_data") / "data" / "de421.bsp"))
    return planets, load.timescale(builtin=True)


def _covered(moment: float) -> datetime:
    cycles = max(0.0, (moment - LAST_MOMENT) // METONIC_CYCLE + 1)
    return datetime.fromtimestamp(moment - cycles * METONIC_CYCLE, UTC)


def sun_and_moon(place: Place, moments: Sequence[float]) -> list[tuple[Bearing, Bearing]]:
    """As seen from the ground at each Unix time, without the air's refraction."""
    planets, timescale = ephemeris()
    times = timescale.from_datetimes([_covered(moment) for moment in moments])
    # Skyfield's documented short cut: good to a thousandth of an arcsecond, and far quicker.
    times._nutation_angles_radians = iau2000b_radians(times)
    observer = (planets["earth"] + wgs84.latlon(*place)).at(times)

    def bearings(body: str) -> list[Bearing]:
        altitude, azimuth, _ = observer.observe(planets[body]).apparent(deflectors=()).altaz()
        pairs = zip(azimuth.degrees.tolist(), altitude.degrees.tolist(), strict=True)
        return [(round(around, 2), round(up, 2)) for around, up in pairs]

    return list(zip(bearings("sun"), bearings("moon"), strict=True))


def sun_height(place: Place, moment: float) -> float:
    """In degrees. It is rougher than `sun_and_moon`, and needs no ephemeris."""
    return astral.sun.elevation(Observer(*place), _covered(moment), with_refraction=False)


def phase_of_day(place: Place, moment: float) -> Phase:
    height = sun_height(place, moment)
    return next((phase for phase, until in PHASES if height < until), "day")
