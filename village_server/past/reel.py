"""Picks the few moments that make a reel of under a minute."""

from collections.abc import Iterator
from itertools import zip_longest

from village_server.facts.casting import keepers
from village_server.facts.marks import TABLES
from village_server.facts.views import JobView
from village_server.past.digest import Digest
from village_server.past.marks import Happening, Mark
from village_server.stage.news import CRIER
from village_server.stage.parts.duties import actor_for
from village_server.stage.parts.long_walk import WALKER
from village_server.stage.parts.yard import FOREMAN
from village_server.words import duration_in_words
from village_server.world.village import Village

# The rest of the minute is for getting from one scene to the next.
MOST_SECONDS = 50.0
SCENE_SECONDS, LEAD = 8.0, 2.5
# How long before it each starts, and how long it lasts. After a release, Less need not run first.
TIMINGS = {"release": (-0.1, 18.0), "order": (LEAD, 12.0)}
MOST_TROUBLES_FIRST = 3  # After so many, good news and work get their turn.
# A failed job and the case that it opens are one story.
LEAST_APART = 20.0


class Scene(Happening):
    starts: float
    seconds: float
    star: str  # The actor that the director keeps to. Empty leaves the choice to the director.


def star_of(village: Village, mark: Mark) -> str:
    table = TABLES[mark.what]
    if table == "jobs":
        return _worker(village, mark.item)
    if table == "services" and (service := village.tables[table].get(mark.item)):
        return keepers().get(service.site, CRIER)
    if table == "milestones" and mark.what != "release":
        return FOREMAN
    return WALKER if table == "storage" else CRIER


def _worker(village: Village, id: str) -> str:
    job = village.tables["jobs"].get(id)
    shown = job and village.names.view("jobs", job)
    return actor_for(shown) if isinstance(shown, JobView) else ""


def _scene(about: Happening, star: str, what: str = "") -> Scene:
    lead, seconds = TIMINGS.get(what, (LEAD, SCENE_SECONDS))
    return Scene(**dict(about), starts=about.at - lead, seconds=seconds, star=star)


def _of_marks(village: Village, digest: Digest, is_good: bool) -> Iterator[Scene]:
    seen = set()
    for mark, _ in digest.marks:
        item = TABLES[mark.what], mark.item
        is_new = mark.began >= digest.since and item not in seen
        # A machine that goes quiet gives nobody anything to do or say.
        if is_new and (mark.mood == "well") == is_good and mark.what != "quiet":
            seen.add(item)
            about = Happening(at=mark.began, text=mark.said(village.names), mood=mark.mood)
            yield _scene(about, star_of(village, mark), mark.what)


def _of_work(village: Village, digest: Digest) -> Iterator[Scene]:
    for work in digest.work:
        if work.went_well and (job := village.tables["jobs"].get(work.job)):
            took = "" if work.longest is None else f" in {duration_in_words(work.longest)}"
            text = f"{village.names.shown(job.name)} finished{took}"
            yield _scene(Happening(at=work.ended, text=text, mood="well"), _worker(village, job.id))


def _by_merit(village: Village, digest: Digest) -> Iterator[Scene]:
    troubles = _of_marks(village, digest, is_good=False)
    for _, scene in zip(range(MOST_TROUBLES_FIRST), troubles, strict=False):
        yield scene
    turns = zip_longest(_of_marks(village, digest, True), _of_work(village, digest), troubles)
    yield from (scene for turn in turns for scene in turn if scene)


def reel(village: Village, digest: Digest) -> list[Scene]:
    chosen: list[Scene] = []
    left = MOST_SECONDS
    for scene in _by_merit(village, digest):
        # A scheduler's own records tell of runs that the Village was not there to see.
        was_missed = any(gap.since <= scene.at <= gap.until for gap in digest.downtime)
        is_apart = all(abs(scene.at - other.at) > LEAST_APART for other in chosen)
        if scene.starts >= digest.earliest and is_apart and not was_missed:
            if scene.seconds <= left:
                chosen.append(scene)
                left -= scene.seconds
            if left < SCENE_SECONDS:
                break
    return sorted(chosen, key=lambda scene: scene.at)
