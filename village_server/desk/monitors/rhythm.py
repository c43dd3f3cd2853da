"""A job's rhythm, learned from its runs. In doubt it expects too late, and never too soon."""

from dataclasses import dataclass, field
from datetime import date, datetime, timedelta, tzinfo
from statistics import median
from typing import NamedTuple

from village_server.facts.jobs import GRACE

HOUR, DAY = 3_600.0, 86_400.0
FEWEST_GAPS, GAPS_KEPT, DAYS_KEPT = 5, 12, 15
TOLERANCE, REGULAR_SHARE = 0.1, 0.6  # So many of the gaps must be so near their median.
GRACE_SHARE = 0.25
WEEKEND = (5, 6)
LONGEST_WEEKEND = 4.5 * DAY


class Expectation(NamedTuple):
    earliest: float  # The run could come from this moment on.
    due: float
    grace: float


@dataclass(slots=True)
class Rhythm:
    last_at: float | None = None
    unbroken: float = 0.0  # For how long every run has been heard,
    known_for: float = 0.0  # and the most that this has been.
    gaps: list[float] = field(default_factory=list)
    # For each of the last days on which it ran: its longest gap, and its longest that was on time.
    longest: dict[date, tuple[float, float]] = field(default_factory=dict)
    weekdays: set[int] = field(default_factory=set)

    def learn(self, at: float, zone: tzinfo, is_gap_true: bool) -> None:
        day, last = datetime.fromtimestamp(at, zone).date(), self.last_at
        if last is not None and at > last and is_gap_true:
            expected = self.expect(last, zone)
            was_late = expected is not None and at >= expected.due + expected.grace
            gap = at - last
            if gap < LONGEST_WEEKEND:
                gap -= DAY * self._days_off(last, at, zone, with_end=False)
            of_all, on_time = self.longest.pop(day, (0.0, 0.0))
            self.longest[day] = max(of_all, gap), on_time if was_late else max(on_time, gap)
            self.longest = dict(list(self.longest.items())[-DAYS_KEPT:])
            self.gaps = [*self.gaps, gap][-GAPS_KEPT:]
            self.unbroken += gap
        else:
            self.unbroken = 0.0
        self.weekdays.add(day.weekday())
        self.last_at, self.known_for = at, max(self.known_for, self.unbroken)

    def expect(self, since: float, zone: tzinfo) -> Expectation | None:
        if self.known_for < HOUR or not self._is_regular():
            return None
        # It may yet turn out to rest at night.
        gap = self._longest_gap() if self.known_for > DAY else max(self._longest_gap(), DAY)
        due = since + gap
        while gap < LONGEST_WEEKEND and due < (later := self._past_days_off(since, gap, due, zone)):
            due = later
        grace = max(GRACE, GRACE_SHARE * gap)
        if _offset(since, zone) != _offset(due + grace + HOUR, zone):
            grace += HOUR
        return Expectation(since + (1 - TOLERANCE) * min(self.gaps), due, grace)

    def _is_regular(self) -> bool:
        if len(self.gaps) < FEWEST_GAPS:
            return False
        usual = median(self.gaps)
        near = sum(abs(gap - usual) <= TOLERANCE * usual for gap in self.gaps)
        return near >= REGULAR_SHARE * len(self.gaps)

    def _longest_gap(self) -> float:
        """One late run teaches nothing, and a second like it does."""
        second_longest = sorted(of_all for of_all, _ in self.longest.values())[-2:-1]
        on_time = (on_time for _, on_time in self.longest.values())
        return max(median(self.gaps), *second_longest, *on_time)

    def _past_days_off(self, since: float, gap: float, due: float, zone: tzinfo) -> float:
        return since + gap + DAY * self._days_off(since, due, zone, with_end=True)

    def _days_off(self, start: float, end: float, zone: tzinfo, with_end: bool) -> int:
        """The Saturdays and Sundays from `start` on, if it has never been seen to run on one."""
        first, last = (datetime.fromtimestamp(at, zone).date() for at in (start, end))
        days = (first + timedelta(n) for n in range((last - first).days + with_end))
        return sum(day.weekday() in WEEKEND and day.weekday() not in self.weekdays for day in days)


def _offset(at: float, zone: tzinfo) -> timedelta | None:
    return datetime.fromtimestamp(at, zone).utcoffset()
