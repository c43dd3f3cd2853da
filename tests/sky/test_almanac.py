"""Sun and moon as the page is given them, against an independent library."""

import math
import time
from datetime import UTC, datetime, timedelta
from itertools import pairwise
from zoneinfo import ZoneInfo

import astronomy
import pytest
import tzlocal

from village_server.clock import Now, ScriptedClock, utc_offset_at
from village_server.sky.almanac import phase_of_day, sun_and_moon
from village_server.sky.place import Place, local_place, place_of_zone
from village_server.stage.book import Book
from village_server.stage.lighting import Lighting
from village_server.world.recording import Recording
from village_server.world.village import Village

BAVARIA, SYDNEY = Place(47.5, 11), Place(-34, 151)
QUITO, TROMSO = Place(0, -78.5), Place(69.5, 19)
DAYS = [
    (BAVARIA, "Europe/Berlin", "2027-03-28"),  # The clocks go forward,
    (BAVARIA, "Europe/Berlin", "2027-10-31"),  # and back.
    (SYDNEY, "Australia/Sydney", "2027-04-04"),
    (SYDNEY, "Australia/Sydney", "2027-10-03"),
    (QUITO, "America/Guayaquil", "2027-03-20"),  # The sun passes overhead.
    (TROMSO, "Europe/Oslo", "2027-12-21"),
    (TROMSO, "Europe/Oslo", "2027-06-21"),
]


def start_of(day, zone="UTC"):
    return datetime.fromisoformat(day).replace(tzinfo=ZoneInfo(zone)).timestamp()


def direction(azimuth, altitude):
    around, up = math.radians(azimuth), math.radians(altitude)
    return math.sin(around) * math.cos(up), math.sin(up), -math.cos(around) * math.cos(up)


def degrees_between(a, b):
    cosine = sum(p * q for p, q in zip(a, b, strict=True)) / math.hypot(*a) / math.hypot(*b)
    return math.degrees(math.acos(min(1, cosine)))


def astronomy_time(moment):
    return astronomy.Time((moment - datetime(2000, 1, 1, 12, tzinfo=UTC).timestamp()) / 86_400)


def independent(body, place, moment):
    when, observer = astronomy_time(moment), astronomy.Observer(*place)
    sky = astronomy.Equator(body, when, observer, ofdate=True, aberration=True)
    seen = astronomy.Horizon(when, observer, sky.ra, sky.dec, astronomy.Refraction.Airless)
    return direction(seen.azimuth, seen.altitude)


def sky_cue(place, now):
    book = Book()
    Lighting(book, place, seed=1, now=now)
    return book.take_news()[0][0]


@pytest.mark.parametrize(("place", "zone", "day"), DAYS)
@pytest.mark.parametrize("rate", [1, 96])
def test_the_cues_are_within_a_tenth_of_a_degree_all_day(place, zone, day, rate):
    for hour in range(25):
        moment = start_of(day, zone) + hour * 3_600
        offset = datetime.fromtimestamp(moment, ZoneInfo(zone)).utcoffset().total_seconds()
        cue = sky_cue(place, ScriptedClock(moment, rate, offset).now())
        # Halfway between two keys is where blending is furthest out.
        when = moment + (cue.start + 7.5 * cue.step) * rate
        for name, body in [("sun", astronomy.Body.Sun), ("moon", astronomy.Body.Moon)]:
            a, b = (direction(*getattr(key, name)) for key in cue.keys[7:9])
            blended = [p + q for p, q in zip(a, b, strict=True)]
            assert degrees_between(blended, independent(body, place, when)) < 0.1


@pytest.mark.parametrize("place", [BAVARIA, SYDNEY])
def test_the_angles_give_the_moons_true_phase(place):
    moments = [start_of("2027-04-01") + day * 86_400 for day in range(30)]
    for moment, (sun, moon) in zip(moments, sun_and_moon(place, moments), strict=True):
        lit = (1 - math.cos(math.radians(degrees_between(direction(*sun), direction(*moon))))) / 2
        true = astronomy.Illumination(astronomy.Body.Moon, astronomy_time(moment)).phase_fraction
        assert lit == pytest.approx(true, abs=0.015)


@pytest.mark.parametrize(
    ("place", "day", "phases"),
    [
        (BAVARIA, "2027-03-28", {"night", "blue_hour", "golden_hour", "day"}),
        (TROMSO, "2027-12-21", {"night", "blue_hour", "golden_hour"}),
        (TROMSO, "2027-06-21", {"golden_hour", "day"}),
        (Place(-90, 0), "2027-06-21", {"night"}),
    ],
)
def test_the_phases_of_a_day(place, day, phases):
    moments = (start_of(day) + 300 * step for step in range(288))
    assert {phase_of_day(place, moment) for moment in moments} == phases


def test_the_sky_goes_on_past_the_end_of_the_ephemeris():
    moment = start_of("2080-06-21") + 43_200
    ((sun, _),) = sun_and_moon(BAVARIA, [moment])
    assert sun[1] == pytest.approx(64, abs=5)


def test_neighbours_get_the_same_sky():
    now = Now(wall=1.8e9, stage=0, calendar=1.8e9, calendar_rate=1, utc_offset=0)
    home, street, town = (sky_cue(Place(lat, 11.58), now) for lat in (48.137, 48.2, 48.6))
    assert home == street != town


def test_each_sky_cue_is_replaced_before_its_keys_run_out():
    clock = ScriptedClock(1.8e9, calendar_rate=96)
    recording = Recording(Village(clock), clock, iter(()))
    messages = [recording.village.snapshot(), *recording.play_until(300)]
    skies = [
        cue for message in messages for cue in getattr(message, "cues", []) if cue.kind == "sky"
    ]
    assert len(skies) > 4
    for cue, following in pairwise(skies):
        assert following.issued < following.start < cue.start + cue.step * (len(cue.keys) - 1)


def test_the_place_comes_from_the_time_zone():
    assert place_of_zone("Australia/Sydney").rounded() == SYDNEY
    assert place_of_zone("America/Guayaquil").rounded() == (-2, -80)
    assert place_of_zone("UTC") is None


def test_the_local_hour_follows_a_clock_change(monkeypatch):
    monkeypatch.setenv("TZ", "Europe/Berlin")
    time.tzset()
    try:
        change = datetime(2027, 3, 28, 1, tzinfo=UTC)
        before = (change - timedelta(seconds=1)).timestamp()
        assert (utc_offset_at(before), utc_offset_at(change.timestamp())) == (3_600, 7_200)
        tzlocal.reload_localzone()
        assert local_place().rounded() == (52.5, 13.5)
    finally:
        monkeypatch.undo()
        time.tzset()
