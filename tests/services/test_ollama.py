"""Real Ollama, with the small test model. What it says is up to chance, so only shapes are held."""

import asyncio
import json

import pytest

from tests.support.ollama import MODEL, real_ollama
from tests.support.story import Tale
from village_server.story.model.prompts import for_conversation, label, turns
from village_server.story.model.refusals import RefusedError
from village_server.world.telling import ollama
from village_server.world.telling.ollama import Ollama

pytestmark = pytest.mark.services


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    with real_ollama(tmp_path_factory.mktemp("ollama")) as url:
        yield url


def test_ollama_holds_its_model_to_our_schema(url, monkeypatch):
    monkeypatch.setitem(ollama.OPTIONS, "seed", 1)
    tale = Tale()
    script = tale.story.plan(tale.clock.now(), busy=())
    reply = json.loads(asyncio.run(Ollama(url, MODEL, timeout=300).ask(for_conversation(script))))
    assert [line.partition(" ")[0] + " " for line in reply["lines"]] == list(
        map(label, turns(script))
    )
    assert reply["nudges"].keys() == set(script.speakers)
    assert {abs(n) for nudge in reply["nudges"].values() for n in nudge.values()} <= {0, 1, 2}


def test_a_model_that_is_not_there_is_named_with_its_remedy(url):
    asyncio.run(Ollama(url, MODEL).find_model())
    script = (tale := Tale()).story.plan(tale.clock.now(), busy=())
    for attempt in (Ollama.find_model, lambda absent: absent.ask(for_conversation(script))):
        with pytest.raises(RefusedError, match="ollama pull gemma4:e4b") as refused:
            asyncio.run(attempt(Ollama(url, "gemma4:e4b")))
        assert refused.value.step == "find_model"
