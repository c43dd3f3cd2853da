"""What a visitor is told of a recorded season: its days, and what changed on each."""

from collections.abc import Iterator, Sequence

from village_server.story.content.library import the_library
from village_server.story.recorded import Season
from village_server.story.terms import DAY, Speaker
from village_server.story.views import AboutMe
from village_server.stream.tape import BenchScene, DayGuide, Drift, SeasonGuide

DRIFTS_SHOWN = 2  # Of each direction.
LEAST_DRIFT = 0.5


def _fondness(residents: Sequence[AboutMe]) -> dict[tuple[Speaker, Speaker], float]:
    return {
        (about.who, each.other): each.fondness for about in residents for each in about.friendships
    }


def _drifts(before: Sequence[AboutMe], after: Sequence[AboutMe]) -> Iterator[Drift]:
    """The pairs whose fondness for each other has moved most, either way."""
    old, new = _fondness(before), _fondness(after)
    moved = {
        (one, other): (new[one, other] - old[one, other] + new[other, one] - old[other, one]) / 2
        for one, other in old
        if one < other
    }
    ranked = sorted(moved, key=lambda pair: -moved[pair])
    for pair in (*ranked[:DRIFTS_SHOWN], *ranked[-DRIFTS_SHOWN:]):
        if abs(moved[pair]) >= LEAST_DRIFT:
            yield Drift(between=pair, is_closer=moved[pair] > 0)


def guide_to(
    season: Season, days: int, day_seconds: float, first_hour: float, bench: list[BenchScene]
) -> SeasonGuide:
    arcs, held = the_library().arcs, season.held_by(days * DAY)
    guides = [
        DayGuide(
            begins=max(0, (day.day - 1 - first_hour / DAY) * day_seconds),
            opens=(day.day - 1) * day_seconds,
            reveals=[
                arcs[each.arc].title
                for each in held
                if each.arc and each.step == "reveal" and each.day == day.day
            ],
            drifts=list(_drifts(day.waking, day.residents)),
        )
        for day in season.days[:days]
    ]
    by_model = sum(each.by == "model" for each in held)
    return SeasonGuide(days=guides, conversations=len(held), by_model=by_model, bench=bench)
