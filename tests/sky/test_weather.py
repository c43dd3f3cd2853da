from itertools import pairwise

import pytest

from village_server.sky.almanac import sun_and_moon
from village_server.sky.place import Place
from village_server.sky.weather import DAY, HOUR, drizzle_at, mist_at

START = 20_900 * DAY


def test_about_half_the_mornings_are_misty_and_no_afternoon_is():
    def mist(day, hour, sun):
        return mist_at(1, Place(47.5, 0), START + day * DAY + hour * HOUR, sun)

    assert 150 < sum(mist(day, 6, sun=0) == 1 for day in range(365)) < 215
    assert not any(mist(day, 18, sun=0) or mist(day, 9, sun=30) for day in range(365))


@pytest.mark.parametrize("place", [Place(47.5, 11), Place(-34, 151), Place(69.5, 19), Place(90, 0)])
def test_mist_gathers_and_burns_off_gradually_anywhere(place):
    moments = [START + 120 * step for step in range(6 * 720)]
    heights = [sun[1] for sun, _ in sun_and_moon(place, moments)]
    mist = [mist_at(1, place, *pair) for pair in zip(moments, heights, strict=True)]
    assert max(mist) > 0.5
    assert max(abs(a - b) for a, b in pairwise(mist)) < 0.1


def test_drizzle_is_brief_and_at_most_once_in_any_hour():
    wet = [time for time in range(START, START + 20 * DAY, 10) if drizzle_at(1, time) > 0]
    breaks = [(end, start) for end, start in pairwise(wet) if start - end > 10]
    assert len(breaks) > 50
    assert all(start - end > HOUR for end, start in breaks)
    assert all(end - start <= 240 for (_, start), (end, _) in pairwise(breaks))
