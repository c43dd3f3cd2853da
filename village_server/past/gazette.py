"""The Village Gazette: one stretch of time, told by templates over names, states and counts."""

from collections.abc import Iterator
from typing import NamedTuple

from village_server.facts.marks import TABLES, What
from village_server.model import Model
from village_server.past.digest import Digest, Repeated
from village_server.past.marks import Happening
from village_server.past.reel import LEAD, Scene, reel, star_of
from village_server.story.state import Conversation
from village_server.story.terms import NIGHT_HOUR, SPEAKERS, Speaker
from village_server.words import duration_in_words
from village_server.world.village import Village

MOST_TROUBLES, MOST_NOTICES, MOST_JOBS = 8, 5, 6
HOUR, DAY = 3_600.0, 86_400.0
LONGEST_NIGHT = 16 * HOUR
BRIEF_DOWNTIME = 60.0  # A restart is owned up to, but it is not news.
MOST_UNSEEN = 0.02  # The share of a stretch that may be missing from a quiet or good one.
OF_A_RUN: tuple[What, ...] = ("failed", "undelivered")
GOES_ON: dict[What, str] = {
    **dict.fromkeys(OF_A_RUN, "Its latest run has not gone well."),
    "needs_you": "It is still waiting.",
    "overdue": "It has still not run.",
    "crashed": "It is still down.",
    "errors": "They still stand.",
}


class Report(Happening):
    sequel: str  # What came of it.
    starts: float | None  # From when to watch it, unless the journal begins later.


class JobTally(Model):
    name: str
    runs: int
    failures: int
    longest: float | None


class Gazette(Model):
    since: float
    until: float
    has_news: bool  # Whether anything happened that one who was away has missed.
    headline: str
    summary: str
    pictured: Speaker
    caveats: list[str]  # What the page cannot vouch for.
    troubles: list[Report]  # Those that still go on come first.
    more_troubles: int
    notices: list[Report]
    jobs: list[JobTally]
    more_jobs: int
    tokens: int
    overheard: Conversation | None
    reel: list[Scene]


class Trouble(NamedTuple):
    repeated: Repeated
    goes_on: bool


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _goes_on(village: Village, repeated: Repeated) -> bool:
    """As of now, whatever stretch the page is about."""
    mark = repeated.last
    view = village.tables[TABLES[mark.what]].get(mark.item)
    if mark.what in OF_A_RUN:
        return view is not None and view.failed
    if mark.what == "errors":
        return view is not None and bool(view.errors)
    return mark.ended is None


def _troubles(village: Village, digest: Digest) -> list[Trouble]:
    bad = [each for each in digest.marks if each.last.mood != "well"]
    told = {each.last.item for each in bad}
    earlier = [Repeated(mark, 1) for mark in digest.earlier if mark.item not in told]
    troubles = [Trouble(each, _goes_on(village, each)) for each in bad]
    for each in earlier:
        goes_on = _goes_on(village, each)
        # Nothing says when a disk's errors were cleared, or a job was removed.
        if goes_on or (each.last.what in OF_A_RUN and each.last.item in village.tables["jobs"]):
            troubles.append(Trouble(each, goes_on))
    return sorted(troubles, key=lambda trouble: not trouble.goes_on)


def _sequel(village: Village, digest: Digest, trouble: Trouble) -> Iterator[str]:
    (mark, times), goes_on = trouble
    if mark.began < digest.since:
        yield "It began earlier."
    if times > 1:
        yield "It happened twice." if times == 2 else f"It happened {times:,} times."
    if goes_on:
        yield GOES_ON.get(mark.what, "It is still so.")
    elif mark.what in OF_A_RUN and mark.item in village.tables["jobs"]:
        yield "It has run well since."
    elif mark.ended is not None and mark.ended > mark.began:
        lasted = duration_in_words(mark.ended - mark.began)
        yield f"{'The last time' if times > 1 else 'It'} lasted {lasted}."


def _report(village: Village, digest: Digest, repeated: Repeated, sequel: str = "") -> Report:
    mark = repeated.last
    starts = max(mark.began - LEAD, digest.earliest) if mark.began >= digest.earliest else None
    return Report(
        at=mark.began, text=mark.said(village.names), mood=mark.mood, sequel=sequel, starts=starts
    )


def _caveats(village: Village, digest: Digest, seconds_down: float) -> Iterator[str]:
    if village.setting.demo:
        yield "This is the demo, and its server is made up."
    if digest.earliest > digest.since:
        missing = duration_in_words(min(digest.earliest, digest.until) - digest.since)
        yield f"The journal holds nothing of the first {missing}."
    if digest.downtime:
        spells = "" if len(digest.downtime) == 1 else f", in {len(digest.downtime):,} spells"
        down = duration_in_words(seconds_down)
        yield f"The Village was not running for {down}{spells}. What was sent to it then is lost."
    if digest.is_being_indexed:
        yield "Older pages of the journal are still being read, so some news may be missing."


def _spell(village: Village, digest: Digest) -> str:
    now, length = village.clock.now(), digest.until - digest.since
    since_small_hours = (digest.until + now.local - now.wall - NIGHT_HOUR * HOUR) % DAY
    if since_small_hours < length <= LONGEST_NIGHT:
        return "night"
    return "day" if DAY / 2 <= length <= 1.5 * DAY else "spell"


def _summary(digest: Digest, troubles: list[Trouble], seconds_down: float) -> str:
    """It is all that the offer of an issue says, so it owns up to downtime too."""
    runs = sum(each.runs for each in digest.work)
    failures = sum(each.failures for each in digest.work)
    going_on = sum(trouble.goes_on for trouble in troubles)
    if not runs:
        work = "No job reported a run."
    elif failures:
        work = f"{_counted(runs, 'run')} ended, and {failures:,} went wrong."
    else:
        work = "One run ended, and it went well." if runs == 1 else f"All {runs:,} runs went well."
    if seconds_down > BRIEF_DOWNTIME:
        work = f"The Village was off for {duration_in_words(seconds_down)}. {work}"
    if not troubles:
        return f"{work} No trouble was reported."
    if not going_on:
        return f"{work} {_counted(len(troubles), 'trouble')} came and went."
    verb = "is" if going_on == 1 else "are"
    return f"{work} {_counted(going_on, 'trouble')} {verb} not over yet."


def _lead(village: Village, digest: Digest, lead: Repeated | None, unseen: float) -> str:
    spell = _spell(village, digest)
    if lead is not None:
        return lead.last.said(village.names)
    if digest.is_being_indexed:
        return "The news is still coming in"
    share = unseen / (digest.until - digest.since)
    if share > 1 / 2:
        return f"Not much of the {spell} was seen"
    if share > MOST_UNSEEN:
        return f"Part of the {spell} went unseen"
    return f"A good {spell}'s work" if digest.work else f"A quiet {spell}"


def _overheard(village: Village, digest: Digest) -> Conversation | None:
    """The latest small talk or news. Gossip, rumours and the arcs are not for printing."""
    if village.teller is None:
        return None
    now = village.clock.now()
    with village.teller.story(now) as story:
        by = (digest.until + now.local - now.wall) / HOUR - story.state.calendar.origin
        secrets = story.library.secrets.values()
        fit = [
            talk
            for talk in story.state.lately.values()
            if talk.topic in ("small_talk", "news")
            and talk.hour <= by
            and not any(secret.is_in(line.text) for secret in secrets for line in talk.lines)
        ]
    return max(fit, key=lambda talk: talk.number, default=None)


def gazette(village: Village, digest: Digest) -> Gazette:
    good = [each for each in digest.marks if each.last.mood == "well"]
    troubles = _troubles(village, digest)
    releases = [each for each in good if each.last.what == "release"]
    lead = next(iter([*(trouble.repeated for trouble in troubles), *releases]), None)
    star = star_of(village, lead.last) if lead else ""
    down = sum(gap.until - gap.since for gap in digest.downtime)
    unseen = down + max(0.0, digest.earliest - digest.since)
    jobs = village.tables["jobs"]
    work = sorted(
        (each for each in digest.work if each.job in jobs), key=lambda w: (-w.failures, -w.runs)
    )
    is_any_new = any(each.last.began >= digest.since for each in digest.marks)
    return Gazette(
        since=digest.since,
        until=digest.until,
        has_news=bool(digest.work) or is_any_new or down > BRIEF_DOWNTIME,
        headline=_lead(village, digest, lead, unseen),
        summary=_summary(digest, troubles, down),
        pictured=next((who for who in SPEAKERS if who == star), "less"),
        caveats=list(_caveats(village, digest, down)),
        troubles=[
            _report(village, digest, trouble.repeated, " ".join(_sequel(village, digest, trouble)))
            for trouble in troubles[:MOST_TROUBLES]
        ],
        more_troubles=len(troubles[MOST_TROUBLES:]),
        notices=[_report(village, digest, each) for each in good[:MOST_NOTICES]],
        jobs=[
            JobTally(
                name=village.names.shown(jobs[each.job].name),
                runs=each.runs,
                failures=each.failures,
                longest=each.longest,
            )
            for each in work[:MOST_JOBS]
        ],
        more_jobs=len(digest.work) - len(work[:MOST_JOBS]),
        tokens=round(sum(each.tokens for each in digest.work)),
        overheard=_overheard(village, digest),
        reel=reel(village, digest),
    )
