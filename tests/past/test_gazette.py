import pytest

from tests.support.night import HOUR, LENGTH, a_night, live_through
from tests.support.world import NOON, container
from village_server.clock import ScriptedClock
from village_server.past.digest import digest
from village_server.past.gazette import gazette
from village_server.past.replay import Replay
from village_server.past.timeline import timeline
from village_server.signals import kinds
from village_server.store.journal import Journal, fold_until
from village_server.world.telling.storyteller import Storyteller
from village_server.world.village import Village

DUSK = NOON + 9 * HOUR


def village_after(database, batches, **options):
    village = Village(ScriptedClock(DUSK), journal=Journal(database), **options)
    live_through(village, [*sorted(batches, key=lambda batch: batch[0]), (LENGTH + 1, [])])
    return village


def issue_of(village, since=0):
    return gazette(village, digest(DUSK + since, DUSK + LENGTH, village.journal.database))


def _backup(at, ok):
    return at, [kinds.RunEnded(name="backup", ok=ok)]


def test_the_timeline_has_runs_trouble_and_downtime(database):
    village = village_after(database, a_night())
    line = timeline(village.names, DUSK, DUSK + LENGTH, database)
    assert sum(bar.runs for bar in line.bars) == 30
    assert [(bar.gravest.at - DUSK, bar.gravest.text) for bar in line.bars if bar.gravest] == [
        (2 * HOUR, "nightly-backup failed"),
        (4 * HOUR, "jellyfin crashed"),
        (8 * HOUR, "Released: Brighter lamps"),
    ]
    hours = [
        [((each.since - DUSK) / HOUR, (each.until - DUSK) / HOUR) for each in stretches]
        for stretches in (line.troubled, line.downtime)
    ]
    assert hours == [[(4, 4.5)], [(6, 7)]]


def test_it_tells_what_went_wrong_and_what_came_of_it(database):
    issue = issue_of(village_after(database, a_night()))
    assert (issue.headline, issue.pictured) == ("jellyfin crashed", "zelda")
    assert issue.summary == (
        "The Village was off for 60 min. 30 runs ended, and 1 went wrong. 2 troubles came and went."
    )
    assert [(each.text, each.sequel) for each in issue.troubles] == [
        ("jellyfin crashed", "It lasted 30 min."),
        ("nightly-backup failed", "It has run well since."),
    ]
    assert issue.caveats[0].startswith("The Village was not running for 60 min.")
    assert (issue.jobs[0].name, issue.jobs[0].runs, issue.tokens) == ("nightly-backup", 2, 32_400)


@pytest.mark.parametrize(
    ("batches", "headline", "has_news"),
    [
        ([], "A quiet night", False),
        ([_backup(5 * HOUR, ok=True)], "A good night's work", True),
        ([(5, [container(state="crashed")])], "app crashed", False),
        ([_backup(5, ok=False)], "backup failed", False),
        (
            [(HOUR, [kinds.VillageStopped()]), (9 * HOUR, [kinds.VillageStarted()])],
            "Not much of the night was seen",
            True,
        ),
        (
            [(HOUR, [kinds.VillageStopped()]), (3 * HOUR, [kinds.VillageStarted()])],
            "Part of the night went unseen",
            True,
        ),
        ([_backup(5, ok=False), _backup(30, ok=True)], "A quiet night", False),
        ([_backup(5, ok=False), _backup(LENGTH + 0.5, ok=True)], "backup failed", False),
    ],
)
def test_a_night_is_called_quiet_only_if_it_was(database, batches, headline, has_news):
    issue = issue_of(village_after(database, [(0, [kinds.VillageStarted()]), *batches]), since=60)
    assert (issue.headline, issue.has_news) == (headline, has_news)


def test_a_night_that_the_machine_slept_through_was_not_seen(database):
    village = Village(ScriptedClock(DUSK), journal=Journal(database))
    live_through(village, [(0, [kinds.VillageStarted()]), _backup(HOUR, ok=True)])
    village.clock.start += 9 * HOUR  # Asleep, only the wall clock runs on.
    village.open_show("morning", lambda message: None)
    issue = issue_of(village)
    assert issue.headline == "Not much of the night was seen"
    assert issue.summary.startswith("The Village was off for 9 h.")


def test_a_night_is_not_called_quiet_before_its_journal_is_read(database):
    village = village_after(database, [(0, [kinds.VillageStarted()])])
    database.execute("INSERT INTO unindexed VALUES (1)")
    assert issue_of(village).headline == "The news is still coming in"


def test_the_story_item_is_never_gossip_or_a_secret(database):
    teller = Storyteller(1, ScriptedClock(DUSK).now())
    village = village_after(database, a_night(), teller=teller)
    with teller.story(village.clock.now()) as story:
        talks, secret = story.state.lately, next(iter(story.library.secrets.values()))
    printed = issue_of(village).overheard
    slot = next(slot for slot, talk in talks.items() if talk == printed)
    telltale = printed.lines[0].model_copy(update={"text": f"About that {secret.words[0]}."})
    for change in ({"topic": "gossip"}, {"lines": [telltale]}):
        talks[slot] = printed.model_copy(update=change)
        assert issue_of(village).overheard.id != printed.id


def test_the_reel_is_under_a_minute_however_much_went_wrong(database):
    failures = [(60 * n, [kinds.RunEnded(name=f"job {n}", ok=False)]) for n in range(1, 50)]
    reel = issue_of(village_after(database, [*a_night(), *failures])).reel
    assert 40 < sum(scene.seconds for scene in reel) <= 50
    assert [scene.at for scene in reel] == sorted(scene.at for scene in reel)
    assert {"jellyfin crashed", "Released: Brighter lamps"} <= {scene.text for scene in reel}


def test_the_director_films_each_scenes_star(database):
    village = village_after(database, a_night())
    scenes = issue_of(village).reel
    assert [scene.star for scene in scenes] == [
        "chesterfield",
        "zelda",
        "frank",
        "less",
        "chesterfield",
    ]
    for scene in scenes[:4]:
        replay = Replay(village, scene.starts, *fold_until(database, scene.starts))
        replay.film(scene.star)
        replay.village.open_show("reel", lambda message: None)
        while replay.village.clock.now().wall < scene.at + 3:
            wake = min(replay.take_next(), replay.village.seconds_to_wake())
            village.clock.stage += wake + 0.001
            replay.village.advance()
        snapshot = replay.village.snapshot()
        assert snapshot.shots[-1].subject == scene.star
        assert snapshot.shots[-1].settles < snapshot.now.stage
        assert any(cue.kind == "say" and cue.actor == scene.star for cue in snapshot.cues)
