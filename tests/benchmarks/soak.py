"""Memory over a simulated month on the server, and over a whole season in the page."""

import gc
import heapq
import subprocess
import sys
from itertools import count

import psutil

from tests.benchmarks.page import WITHOUT_DRAWING
from tests.support.browser import chromium, file_server, open_island
from tests.support.busy import busy_script, crew
from tests.support.desk import DeskBench
from tests.support.processes import environment
from tests.support.server import VILLAGE
from tests.support.world import container
from village_server.signals.kinds import CaseMoved, ServiceRemoved
from village_server.store.story import StoredShelf
from village_server.world.telling.storyteller import Storyteller

HOUR, DAY = 3_600, 86_400
DAYS, SETTLED_BY = 30, 10
WATCHED_A_DAY, WATCHED_ON_END = 1_200, 15  # Seconds; and the day that is watched throughout.
PAGE_HOURS = 4
PLAY = """async (seconds) => {
    for (let second = 0; second < seconds; second++) {
        await village.step(1);
        village.draw();
    }
}"""


def _newcomers(at):
    """Containers and coding sessions that never come again, and so must be forgotten."""
    for number in count():
        at += 600
        gone = ServiceRemoved(name=f"once-{number - 3}", host="nas")
        yield at, [container(f"once-{number}"), gone, crew(100 + number, "prompted", at)]


def _play(bench, script, seconds):
    end = bench.clock.now().wall + seconds
    for at, signals in script:
        bench.wait(max(0, at - bench.clock.now().wall))
        bench.send(*(signal for signal in signals if not isinstance(signal, CaseMoved)))
        if at >= end:
            return


def server_soak(folder):
    bench, measured = DeskBench(folder), {}
    village, now = bench.village, bench.clock.now()
    village.teller = Storyteller(1, now, None, StoredShelf(bench.database))
    scripts = busy_script(1, now.wall), _newcomers(now.wall)
    script = heapq.merge(*scripts, key=lambda timed: timed[0])
    for day in range(1, DAYS + 1):
        village.open_show(str(day), lambda message: message.model_dump_json())
        village.count_stalkers(1)
        _play(bench, script, WATCHED_A_DAY)
        village.count_stalkers(-1)
        if day == WATCHED_ON_END:
            blocks = sys.getallocatedblocks()
            _play(bench, script, DAY - 2 * WATCHED_A_DAY)
            gc.collect()
            growth = 100 * (sys.getallocatedblocks() / blocks - 1)
            yield "Growth in objects over a day watched on end", growth, "%", 5
        village.close_show()
        _play(bench, script, now.wall + day * DAY - bench.clock.now().wall)
        gc.collect()
        measured[day] = psutil.Process().memory_info().rss / 2**20
    yield (
        f"Growth from day {SETTLED_BY} to day {DAYS}",
        measured[DAYS] - measured[SETTLED_BY],
        "MiB",
        3,
    )
    yield "Its database", (folder / "village.db").stat().st_size / 1e6, "MB", None


def page_soak(folder):
    export = [VILLAGE, "demo", "--export", folder / "site"]
    subprocess.run(export, check=True, env=environment(folder / "home"), capture_output=True)
    with file_server(folder / "site") as url, chromium() as browser:
        page = browser.new_page(viewport={"width": 640, "height": 360})
        tools = page.context.new_cdp_session(page)
        open_island(page, f"{url}/?debug&camera=stalker")
        page.evaluate(WITHOUT_DRAWING)
        hours = []
        for _ in range(PAGE_HOURS):
            page.evaluate(PLAY, HOUR)
            tools.send("HeapProfiler.collectGarbage")
            hours.append(tools.send("Runtime.getHeapUsage") | tools.send("Memory.getDOMCounters"))
    first, last = hours[0], hours[-1]
    for what, key in {"heap": "usedSize", "buffers": "backingStorageSize"}.items():
        yield f"The page's {what} after an hour", first[key] / 2**20, "MiB", None
        yield f"Its growth by hour {PAGE_HOURS}", (last[key] - first[key]) / 2**20, "MiB", 3
    yield "Growth in its elements", last["nodes"] - first["nodes"], "", 100
    yield "Growth in its listeners", last["jsEventListeners"] - first["jsEventListeners"], "", 20
