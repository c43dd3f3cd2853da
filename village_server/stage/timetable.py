"""Who is up and about, where, and in what weather. The story needs no more of the stage."""

from village_server.clock import Now
from village_server.sky.almanac import sun_height
from village_server.sky.place import Place, place_by_offset
from village_server.sky.weather import drizzle_at, mist_at
from village_server.stage.cast import the_cast, turn_of
from village_server.story.moment import Surroundings
from village_server.story.terms import CHICKS, NEST, SPEAKERS, Speaker, Venue, Weather

WORTH_A_REMARK = 0.4


def surroundings(seed: int, place: Place | None, now: Now) -> Surroundings:
    turns = {who: turn_of(who, seed, now) for who in SPEAKERS if who != CHICKS}
    whereabouts: dict[Speaker, Venue] = {
        who: the_cast().pastimes[turn.pastime].venue for who, turn in turns.items() if turn.pastime
    }
    if "nora" in whereabouts:
        whereabouts[CHICKS] = NEST
    return Surroundings(_weather(seed, place, now), whereabouts)


def _weather(seed: int, place: Place | None, now: Now) -> Weather:
    place = (place or place_by_offset(now.utc_offset)).rounded()
    if drizzle_at(seed, now.wall) > WORTH_A_REMARK:
        return "drizzle"
    mist = mist_at(seed, place, now.calendar, sun_height(place, now.calendar))
    return "mist" if mist > WORTH_A_REMARK else "fine"
