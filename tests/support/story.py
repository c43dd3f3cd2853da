"""Stories for tests, told on a clock that is set by hand."""

import asyncio
import time
from contextlib import closing

from village_server.clock import ScriptedClock, utc_offset_at
from village_server.store.database import open_database
from village_server.store.story import StoredShelf
from village_server.world.telling.season import FIRST_MIDNIGHT, tell_days
from village_server.world.telling.storyteller import Storyteller

DAY = 86_400


class Tale:
    def __init__(self, seed=1, clock=None, **options):
        self.seed, self.clock = seed, clock or ScriptedClock(FIRST_MIDNIGHT)
        self.teller = Storyteller(seed, self.clock.now(), **options)
        with self.teller.story(self.clock.now()) as story:
            self.story, self.state = story, story.state

    async def told(self, days, **options):
        told = tell_days(self.teller, self.clock, days, self.seed, **options)
        return [conversation async for day in told for conversation in day.conversations]

    def tell(self, days, **options):
        return asyncio.run(self.told(days, **options))

    def so_far(self):
        return self.teller.so_far(self.clock.now())


def tell_until_now(data, days):
    """Give a data folder a story that has been running for so long."""
    clock = ScriptedClock(time.time() - days * DAY, utc_offset=utc_offset_at(time.time()))
    with closing(open_database(data)) as database:
        Tale(clock=clock, shelf=StoredShelf(database)).tell(days)
