"""A village with its desk, with no server and a clock that is set by hand."""

from zoneinfo import ZoneInfo

from tests.support.world import Bench
from village_server.config import Settings
from village_server.desk import intake, owner
from village_server.desk.findings import Finding
from village_server.signals.kinds import VillageStarted, VillageStopped
from village_server.store.database import open_database
from village_server.store.journal import Journal
from village_server.store.keys import Keys
from village_server.world.desk import open_desk
from village_server.world.village import Village

ZONE = ZoneInfo("Europe/Berlin")


class DeskBench(Bench):
    def __init__(self, folder, **settings):
        self.database = open_database(folder)
        self.settings = Settings(data=folder, **settings)
        super().__init__(journal=Journal(self.database))
        self.desk, self.watch = open_desk(self.database, self.village, self.settings, lambda: ZONE)

    def restart(self, away=0, is_killed=False, jump=0, **settings):
        sources = [(s.health.source, s.health.name) for s in self.village.facts.sources.values()]
        self.send(VillageStarted(sources=sources) if is_killed else VillageStopped())
        self.clock.stage += away
        self.clock.start += jump
        self.settings = Settings(**self.settings.model_dump(exclude_unset=True) | settings)
        self.village = Village(self.clock, journal=Journal(self.database))
        self.desk, self.watch = open_desk(self.database, self.village, self.settings, lambda: ZONE)
        self.send(VillageStarted(sources=sources))
        self.wait(0)

    def wait(self, seconds):
        """Let time pass, waking for each deadline as the live driver does."""
        end = self.clock.stage + seconds
        while True:
            step = min(self.village.seconds_to_wake(), self.desk.seconds_to_wake())
            if self.clock.stage + step > end:
                break
            self.clock.stage += step + 0.001 if step else 0
            self.village.advance()
            self.desk.advance()
        self.clock.stage = max(end, self.clock.stage)

    def add_key(self, scope):
        return Keys(self.database).add(scope, scope, now=0)

    def report(self, fingerprint="logs:nas:errors", **fields):
        return intake.report(self.desk, Finding(fingerprint=fingerprint, **fields))

    def cases(self):
        return self.desk.cases.select("ORDER BY number")

    def titles(self):
        return [case.title for case in self.cases()]

    def open_titles(self):
        return [case.title for case in self.cases() if case.state != "closed"]

    def act(self, number, action):
        version = self.desk.cases.get(number).version
        owner.act(self.desk, number, owner.Act(action=action, version=version))

    def timeline(self, number=1):
        return [entry.what for entry in self.desk.cases.record_of(number)]
