"""The stage's figures, and the hook's."""

import json
import statistics
import subprocess
import time
from pathlib import Path

from tests.benchmarks.server import share_of_a_core
from tests.benchmarks.wire import Caller, Watcher
from tests.support.busy import busy_script
from tests.support.server import Server
from tests.support.world import NOON
from village_server.clock import ScriptedClock
from village_server.world.demo import recorded_demo
from village_server.world.recording import Recording
from village_server.world.telling.storyteller import Storyteller
from village_server.world.village import Village

HOUR, DAY = 3_600, 86_400


def simulated(recording, seconds):
    """Seconds of processor time and bytes of stream, for so much stage time."""
    began, size = time.process_time(), 0
    for end in range(60, seconds + 1, 60):
        size += sum(len(message.model_dump_json()) + 8 for message in recording.play_until(end))
    return time.process_time() - began, size


def longest_stall(server):
    """The slowest reply on another connection, from 500 starts until the robots are all out."""
    burst = [{"kind": "run_started", "name": f"chore {number}"} for number in range(500)]
    with Watcher(server):
        caller = Caller(server)
        caller.call("POST", "/api/signals", {"kind": "job_removed", "name": "warm-up"})
        calls = [caller.call("POST", "/api/signals", burst)]
        while calls[-1][1] < calls[0][0] + 10:
            calls.append(caller.call("GET", "/healthz"))
    return max(done - sent for sent, done in calls)


def stage(folder):
    seconds, _ = simulated(recorded_demo(7, ScriptedClock(NOON)), DAY)
    yield "A day of the demo, simulated", seconds, "s", 60
    clock = ScriptedClock(NOON)
    village = Village(clock, 7, teller=Storyteller(7, clock.now()))
    seconds, size = simulated(Recording(village, clock, busy_script(7, NOON)), 2 * HOUR)
    yield "Full stage, simulated", 100 * seconds / (2 * HOUR), "% of a core", 3
    yield "Full stage, stream to a viewer", size / (2 * HOUR) / 1000, "kB/s", 2
    with Server(folder) as server:
        yield "500 jobs at once, longest stall", 1000 * longest_stall(server), "ms", 100
        with Watcher(server):
            yield "Watched, with those 500 running", share_of_a_core(server, 30), "% of a core", 3


def hook(folder):
    """From starting the installed command in a shell until it has exited and closed its pipes."""
    with Server(folder) as server:
        server.command("hook", "install", "--yes")
        hooks = json.loads(Path(server.env["HOME"], ".claude/settings.json").read_text())["hooks"]
        command = ["sh", "-c", hooks["Stop"][0]["hooks"][0]["command"]]
        for name, size in [("1 kB", 1_000), ("1 MB", 1_000_000)]:
            payload = {"session_id": "a", "hook_event_name": "PostToolUse", "output": "x" * size}
            text, times = json.dumps(payload).encode(), []
            for _ in range(30):
                began = time.perf_counter()
                subprocess.run(command, input=text, capture_output=True, check=True)
                times.append(time.perf_counter() - began)
                time.sleep(0.1)
            yield f"Hook, {name} payload, median", 1000 * statistics.median(times), "ms", 35
        assert server.state()["crew"]
