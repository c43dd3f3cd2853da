"""The story's figures, and those of the small test model."""

import asyncio
import statistics
import subprocess
import time
from collections import Counter

from tests.support.ollama import MODEL, real_ollama
from tests.support.processes import environment
from tests.support.server import VILLAGE, Server, bearer
from tests.support.story import DAY, Tale, tell_until_now
from village_server.story.model.prompts import for_conversation
from village_server.story.model.refusals import RefusedError
from village_server.story.model.replies import read_conversation
from village_server.world.telling.ollama import Ollama

CONVERSATIONS = 54  # Three days'.


def story(folder):
    for days, target in ((16, 5), (365, None)):
        command = [VILLAGE, "season", "record", "--days", str(days), "--out", folder / str(days)]
        began = time.perf_counter()
        subprocess.run(command, check=True, capture_output=True, env=environment(folder / "home"))
        yield f"Season of {days} days, recorded", time.perf_counter() - began, "s", target
    server = Server(folder)
    tell_until_now(server.data, days=100)
    with server:
        replies = [server.http.get("/api/story", headers=bearer(server.key)) for _ in range(30)]
    times = [1000 * reply.elapsed.total_seconds() for reply in replies]
    yield "/api/story after 100 days, first", times[0], "ms", None
    yield "/api/story after 100 days, median", statistics.median(times), "ms", None


def model(folder):
    tale, times, refusals = Tale(seed=11), [], Counter()
    tale.tell(7)
    with real_ollama(folder) as url:
        while len(times) < CONVERSATIONS:
            tale.clock.stage += DAY
            for script in tale.story.meetings(tale.clock.now()):
                prompt, draft, began = for_conversation(script), None, time.perf_counter()
                try:
                    reply = asyncio.run(Ollama(url, MODEL).ask(prompt))
                    draft = read_conversation(script, prompt, reply)
                except RefusedError as error:
                    refusals[error.reason] += 1
                times.append(time.perf_counter() - began)
                tale.story.commit(script, draft)
    for reason, count in refusals.items():
        yield reason[:40], count, "replies", None
    yield f"{MODEL}: replies refused", 100 * refusals.total() / len(times), "%", 5
    yield f"{MODEL}: a conversation, median", statistics.median(times), "s", None
