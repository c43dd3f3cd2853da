"""A village with its desk, with no server and a clock that is set by hand."""

from tests.support.world import Bench
from village_server.config import Settings
from village_server.desk import intake
from village_server.desk.desk import Desk
from village_server.desk.findings import Finding
from village_server.store.database import open_database
from village_server.store.journal import Journal
from village_server.store.keys import Keys


class DeskBench(Bench):
    def __init__(self, folder, **settings):
        self.database = open_database(folder)
        self.settings = Settings(data=folder, **settings)
        super().__init__(journal=Journal(self.database))
        self.desk = Desk(self.database, self.clock, self.village.record, self.settings)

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

    def timeline(self, number=1):
        return [entry.what for entry in self.desk.cases.record_of(number)]
