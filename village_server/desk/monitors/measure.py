"""One quantity of a job's runs, and when a run has far too much of it."""

from dataclasses import dataclass, field
from statistics import median

FEWEST, KEPT = 3, 20
TIMES_USUAL = 4.0
TIMES_SECOND_HIGHEST = 1.5


@dataclass(slots=True)
class Measure:
    past: list[float] = field(default_factory=list)
    latest: float | None = None  # Of the present or last run.
    odd: float | None = None  # Of the run before, if that was far too much.

    def usual(self) -> float | None:
        return median(self.past) if len(self.past) >= FEWEST else None

    def limit(self, least_excess: float) -> float | None:
        """A peak that has come twice, as a weekly full backup does, is the job's own way."""
        usual = self.usual()
        if usual is None:
            return None
        second_highest = sorted(self.past)[-2]
        return max(TIMES_USUAL * usual, TIMES_SECOND_HIGHEST * second_highest, usual + least_excess)

    def excess(self, least_excess: float, is_final: bool) -> float | None:
        """The latest if it is too much. Until a run has ended well within it, the one before."""
        limit = self.limit(least_excess)
        if limit is not None and self.latest is not None and self.latest > limit:
            return self.latest
        return None if is_final and self.latest is not None else self.odd

    def begin_run(self, least_excess: float) -> None:
        """An unbroken run of excesses is never learned, or it would soon pass for usual."""
        if self.latest is None:
            return
        odd = self.excess(least_excess, is_final=True)
        if odd is None:
            self.past = [*self.past, *filter(None, [self.odd]), self.latest][-KEPT:]
        self.latest, self.odd = None, odd
