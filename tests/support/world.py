"""Small villages for tests, with no server and a clock that is set by hand."""

import hashlib

from village_server.clock import ScriptedClock
from village_server.signals.kinds import Container, SourceHealth
from village_server.sources.docker.readings import Row
from village_server.sources.docker.tracker import Tracker
from village_server.world.village import Village

NOON = 1_800_014_400.0  # 15 January 2027, 12:00 UTC.


class Bench:
    """A village, its clock, and short ways to read it."""

    def __init__(self, **options):
        self.clock = ScriptedClock(NOON)
        self.village = Village(self.clock, **options)

    def send(self, *signals):
        self.village.record(signals)

    def wait(self, seconds):
        self.clock.stage += seconds

    def item(self, table, name):
        items = getattr(self.village.state(), table)
        return next((item for item in items if name in (item.id, getattr(item, "name", 0))), None)

    def job(self, name="backup"):
        return self.item("jobs", name)

    def service(self, name="app"):
        return self.item("services", name)

    def see(self, *rows):
        """Take in a Docker list."""
        tracker = Tracker("nas")
        tracker.take_list(map(Row.model_validate, rows), self.clock.now().wall)
        self.send(*tracker.news(), SourceHealth(source="docker", name="nas"))


def container(name="app", state="up", **fields):
    return Container(
        **{"host": "nas", "instance": 1, "stack": name} | fields, name=name, state=state
    )


def id_of(name):
    return hashlib.sha256(name.encode()).hexdigest()


def row(name, image="unheard-of", status="Up 3 hours", project=None, labels=None, **fields):
    """One container as Docker lists it."""
    labels = (labels or {}) | ({"com.docker.compose.project": project} if project else {})
    listed = {"Id": id_of(name), "Names": [f"/{name}"], "Image": image, "Status": status}
    return listed | {"Labels": labels or None} | fields
