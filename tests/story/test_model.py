"""A model's part in the story, against a server that misbehaves in every way."""

import asyncio
import json
import re
from contextlib import closing
from functools import partial

import pytest

from tests.support.fake_ollama import chat, fake_ollama, good_reply
from tests.support.processes import free_port
from tests.support.story import DAY, Tale
from tests.support.world import NOON, container
from village_server.clock import ScriptedClock
from village_server.signals.kinds import MilestoneReached, RunEnded, RunProgress, RunStarted
from village_server.store.database import open_database
from village_server.store.story import StoredShelf
from village_server.story.content.library import the_library
from village_server.story.content.souls import original
from village_server.story.feelings import MOST_NUDGE
from village_server.story.lines import lines_of
from village_server.story.model.checks import looks_like_code, strangers_in
from village_server.story.model.prompts import for_conversation
from village_server.story.model.replies import read_conversation
from village_server.story.terms import SPEAKERS
from village_server.world.recording import Recording
from village_server.world.telling.muse import Muse
from village_server.world.telling.ollama import Ollama
from village_server.world.village import Village


@pytest.fixture
def ollama():
    with fake_ollama() as server:
        yield server


@pytest.fixture
def shelf(tmp_path):
    with closing(open_database(tmp_path)) as database:
        yield StoredShelf(database)


def tale_with(url, shelf, calls=200, timeout=30):
    clock = ScriptedClock(NOON)
    muse = Muse(Ollama(url, "gemma", timeout).ask, "gemma", calls, shelf, clock)
    return Tale(clock=clock, shelf=shelf, muse=muse)


async def watch(tale, seconds, script=(), waits=True):
    """The lines that a viewer sees, and when. If it `waits`, time stands still for the model."""
    village = Village(tale.clock, teller=tale.teller)
    recording, muse, seen = Recording(village, tale.clock, iter(script)), tale.teller.muse, []
    serving = asyncio.create_task(muse.run()) if muse and not waits else None
    for second in range(int(tale.clock.stage) + 1, int(tale.clock.stage) + seconds):
        cues = [cue for m in recording.play_until(second) for cue in getattr(m, "cues", [])]
        seen += [(cue.start, cue.remark) for cue in cues if getattr(cue, "tone", "") == "talk"]
        await (muse.drain() if muse and waits else asyncio.sleep(0.002))
    if serving:
        serving.cancel()
    village.close_show()
    return seen


def saying(words):
    def answer(request):
        reply = good_reply(request)
        if "dream" in reply:
            return chat(reply | {"dream": f"I dreamt, and then: {words}"})
        reply["lines"][-1] = f"{reply['lines'][-1].partition(' ')[0]} {words}"
        return chat(reply)

    return answer


def changed(**fields):
    return lambda request: chat(good_reply(request) | fields)


BAD = {
    "link": (saying("Zqx, see https://example.org/x now."), "check_words"),
    "bare link": (saying("Do visit zqx.com today."), "check_words"),
    "markup": (saying("Oh <b>zqx</b> there."), "check_words"),
    "code": (saying("Just run rm -rf zqx today."), "check_words"),
    "figure": (saying("It took 47 zqx minutes."), "check_words"),
    "stranger": (saying("I had it from Zqxavier."), "check_words"),
    "stranger first": (saying("Zqxavier told me so."), "check_words"),
    "stranger called": (saying("Bob, come and see zqx."), "check_words"),
    "secret": (saying("Frank wrote the lot, zqx."), "check_words"),
    "too long": (saying("zqx and on " * 40), "check_words"),
    "other speaker": (changed(lines=["Zqx: Hello there."] * 3, dream=None), "read_reply"),
    "other nudges": (
        changed(nudges={"zqx": {"mood": 1, "fondness": 1, "trust": 1}}, outlook=1),
        "read_reply",
    ),
    "cut off": (lambda request: chat(json.dumps(good_reply(request))[:-9]), "read_reply"),
    "empty": (lambda request: chat(""), "read_reply"),
    "404": (lambda request: (404, '{"error": "zqx not found"}'), "find_model"),
    "500": (lambda request: (500, "zqx"), "answer"),
    "a web page": (lambda request: (200, "<html>zqx"), "answer"),
    "other JSON": (lambda request: (200, '["zqx"]'), "answer"),
}


@pytest.mark.parametrize(("answer", "step"), BAD.values(), ids=BAD)
def test_a_bad_reply_is_neither_shown_nor_saved_and_the_dream_names_the_step(
    ollama, shelf, answer, step
):
    ollama.answer = answer
    tale = tale_with(ollama.url, shelf)
    seen = asyncio.run(watch(tale, 60))
    scripted = asyncio.run(watch(Tale(clock=ScriptedClock(NOON)), 60))
    assert [text for _, text in seen[:3]] == [text for _, text in scripted[:3]] != []
    assert seen[0][0] < scripted[0][0] + 3
    tale.teller.dream("kai", tale.clock.now(), is_a_check=True)
    asyncio.run(tale.teller.muse.drain())
    assert tale.teller.muse.health().usage.dream.failed == step
    assert len(ollama.requests) >= 2
    assert tale.state.minds["kai"].night_by == "template"
    assert not [row for row in shelf.load() if b"zqx" in row[2].lower()]


def test_a_good_reply_is_played_and_its_dream_is_kept_apart(ollama, shelf):
    tale = tale_with(ollama.url, shelf)
    seen = asyncio.run(watch(tale, 500))
    assert "What a lovely thought." in [text for _, text in seen]
    talk = asyncio.run(tale.told(2))
    assert {each.by for each in talk} == {"model"}
    assert {mind.dream for mind in tale.state.minds.values()} == {"I dreamt of a velvet kettle."}
    assert {name for name, _, value in shelf.load() if b"velvet kettle" in value} == {"minds"}
    assert "velvet kettle" not in json.dumps(ollama.requests)
    assert len({(r["model"], json.dumps(r["options"])) for r in ollama.requests}) == 1


def test_a_scene_plays_on_time_if_the_model_says_nothing_at_all(ollama, shelf):
    ollama.answer = lambda request: None
    tale = tale_with(ollama.url, shelf)
    seen = asyncio.run(watch(tale, 130, waits=False))
    assert len(ollama.requests) >= 1
    assert 45 < seen[0][0] < 125
    assert "in time" in tale.teller.muse.health().usage.last_failure.reason
    assert {each.by for each in tale.state.lately.values()} == {"template"}


def test_a_hanging_model_times_out(ollama, shelf):
    ollama.answer = lambda request: None
    tale = tale_with(ollama.url, shelf, timeout=0.2)
    tale.teller.dream("kai", tale.clock.now())
    asyncio.run(tale.teller.muse.drain())
    assert tale.teller.muse.health().usage.dream.reason.startswith("No answer came")


@pytest.mark.parametrize("huge", [10**14, -(10**30)])
def test_no_feeling_moves_past_its_cap(shelf, huge):
    tale = Tale(clock=ScriptedClock(NOON))
    script = tale.story.plan(tale.clock.now(), busy=())
    prompt, (one, other, *_) = for_conversation(script), script.speakers
    reply = good_reply({"format": prompt.schema, "messages": [{"content": prompt.user}]})
    reply["nudges"] = {
        key: {"mood": huge, "fondness": huge, "trust": huge} for key in script.speakers
    }
    before, cheer = tale.state.feelings[one][other], tale.state.minds[one].cheer
    tale.story.commit(script, read_conversation(script, prompt, json.dumps(reply)))
    after, most = tale.state.feelings[one][other], MOST_NUDGE if huge > 0 else -MOST_NUDGE
    moved = after.fondness - before.fondness, after.trust - before.trust
    assert moved == pytest.approx((most, most))
    assert abs(tale.state.minds[one].cheer - cheer) <= MOST_NUDGE + 1e-9


def converse(tale, script):
    prompt, muse = for_conversation(script), tale.teller.muse
    request = muse.converse(prompt, partial(read_conversation, script, prompt))
    asyncio.run(muse.drain())
    return request.reply


def test_a_reply_is_cached_across_a_restart(ollama, shelf):
    tales = [tale_with(ollama.url, shelf) for _ in range(2)]
    first, second = (converse(tale, tale.story.plan(tale.clock.now(), ())) for tale in tales)
    assert (first == second, first is not None, len(ollama.requests)) == (True, True, 1)


def test_calls_stop_at_the_daily_cap_even_across_a_restart_and_resume_the_next_day(ollama, shelf):
    for _ in range(2):
        tale = tale_with(ollama.url, shelf, calls=3)
        for who in SPEAKERS:
            tale.teller.dream(who, tale.clock.now())
        asyncio.run(tale.teller.muse.drain())
    assert (len(ollama.requests), tale.teller.muse.health().usage.dream.failed) == (3, "daily_cap")
    tale.clock.stage += DAY
    tale.teller.dream("kai", tale.clock.now())
    asyncio.run(tale.teller.muse.drain())
    assert len(ollama.requests) == 4


def test_a_model_that_is_down_is_left_alone_for_longer_each_time(shelf):
    tale, rests = tale_with(f"http://127.0.0.1:{free_port()}", shelf), []
    for _ in range(5):
        for who in SPEAKERS:
            tale.teller.dream(who, tale.clock.now())
        asyncio.run(tale.teller.muse.drain())
        rests.append((health := tale.teller.muse.health()).rests_for)
        tale.clock.stage += health.rests_for
    assert (rests, health.usage.calls) == ([30, 120, 600, 1_800, 1_800], 5)
    assert health.usage.dream.failed == "connect"


def test_requests_go_one_at_a_time(shelf):
    in_flight = []

    async def ask(prompt):
        in_flight.append(len(asyncio.all_tasks()))
        await asyncio.sleep(0.001)
        return ""

    clock = ScriptedClock(NOON)
    tale = Tale(clock=clock, muse=Muse(ask, "gemma", 200, shelf, clock))
    for who in SPEAKERS:
        tale.teller.dream(who, clock.now())
    asyncio.run(tale.teller.muse.drain())
    assert in_flight == [2] * len(SPEAKERS)  # The queue's own task, and this request's.


def test_no_prompt_holds_a_name_or_figure_from_telemetry_or_a_souls_secret(ollama, shelf):
    def work():
        for minute in range(0, 40, 8):
            at, jobs = NOON + minute * 60, ["zqx-mail", "zqx-media", "zqx-health", "zqx-chat"]
            down = container("zqx-jellyfin", "crashed", host="zqx-host", exit_code=137)
            yield at, [down, *(RunStarted(name=job) for job in jobs)]
            yield at + 1, [RunProgress(name=job, tool_calls=73, tokens=91_919) for job in jobs]
            yield at + 2, [RunEnded(name=job, ok=True, duration=4_242) for job in jobs]
            yield at + 3, [container("zqx-jellyfin", host="zqx-host")]
            yield at + 4, [MilestoneReached(what="release", title="Zqx 7.7")]

    tale = tale_with(ollama.url, shelf)
    asyncio.run(watch(tale, 1_200, work()))
    asyncio.run(tale.told(1, news=0))
    prompts = [message["content"] for r in ollama.requests for message in r["messages"]]
    heard = [news.phrase for news in the_library().news.values() if news.phrase in "".join(prompts)]
    assert len(heard) >= 3, "the work must have reached the model, as its fixed phrases"
    assert [text for text in prompts if re.search(r"(?i)zqx|jellyfin|\d", text)] == []
    assert not any(original(who).secret in text for who in SPEAKERS for text in prompts)
    assert not [row for row in shelf.load() if b"zqx" in row[2].lower()]


def test_the_checks_pass_nearly_all_speech_that_they_have_not_seen():
    """The remarks in `souls/lines/` are no part of the checks' vocabulary."""
    moves = [lines_of(who) for who in SPEAKERS]
    lines = [line for each in moves for move in each.root for line in each.suited(move, {})]
    refused = [
        line for line in lines if looks_like_code(line) or strangers_in(line, the_library(), ())
    ]
    assert len(refused) < 0.015 * len(lines), refused
