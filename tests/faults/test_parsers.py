"""Whatever a parser is given, it gives a result or one of our own errors.

For a long run with new examples, add `--hypothesis-profile long`.
"""

import json
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings

from tests.support.mutations import mutations
from tests.support.parsers import CLEAR_ERRORS, PARSERS
from tests.support.spans import request, span
from tests.support.world import row
from village_server.errors import VillageError
from village_server.signals.label import is_alias, to_label


@pytest.mark.parametrize("name", PARSERS)
def test_sound_input_is_read_and_mangled_input_is_read_or_clearly_refused(tmp_path, name):
    read, samples = PARSERS[name](tmp_path)
    for sample in samples:
        read(sample if isinstance(sample, str) else json.dumps(sample))

    @settings(max_examples=settings().max_examples // 2, suppress_health_check=list(HealthCheck))
    @given(mutations(samples))
    def check(text):
        with suppress(*CLEAR_ERRORS):
            read(text)

    check()


ACCENTS = "\N{COMBINING ACUTE ACCENT}\N{COMBINING DOT BELOW}" * 200_000
KEYS = {f"k{number}": "a" for number in range(20_000)}
# The long ones would take from seconds to hours, if the work grew with the square of their length.
REFUSED = {
    "a long dotted key": ("village_toml", "a." * 100_000 + "b = 1", "32 dotted parts"),
    "a deep list": ("village_toml", "hidden = " + "[" * 5_000, "too deep"),
    "a long number": ("soul_files", "voice = " + "9" * 5_000, "too long"),
    "many unknown keys": ("soul_files", "".join(f"k{n}=1\n" for n in range(25_000)), "line 1"),
    "many keys in a draft": ("soul_drafts", json.dumps(KEYS), "k0"),
    "many settings": ("changed_settings", json.dumps({"aliases": KEYS}), "at most 500"),
    "a whisper of dots": ("whispers", f"Frank{'.' * 900_000} is", "characters long"),
    "a whisper of accents": ("whispers", f"Frank{ACCENTS}", "characters long"),
    "a unit with no state": ("systemd", "Id=trim.timer\n\nId=trim.service", "not understood"),
}


@pytest.mark.parametrize(("name", "text", "says"), REFUSED.values(), ids=REFUSED)
def test_hostile_input_is_refused_with_its_cause(tmp_path, name, text, says):
    with pytest.raises(VillageError, match=says):
        PARSERS[name](tmp_path).read(text)


def test_a_name_of_endless_accents_gets_an_alias():
    assert is_alias(to_label(f"a{ACCENTS}"))


def test_a_container_with_a_blank_name_hides_no_other(tmp_path):
    roll_call, *_ = PARSERS["docker"](tmp_path).read(json.dumps([row(" "), row("app")]))
    assert roll_call.names == ("app",)


def test_a_friend_who_is_named_again_and_again_is_saved_once(tmp_path):
    PARSERS["soul_drafts"](tmp_path).read(json.dumps({"fond_of": ["nora"] * 20_000}))
    assert (tmp_path / "kai.toml").read_text().count("nora") == 1


def test_agents_at_the_end_of_a_long_chain_of_spans_are_counted(tmp_path):
    chain = [span(n, None, parent=n - 1) for n in range(2, 1_000)]
    agents = [span(n, "invoke_agent", parent=999) for n in range(1_000, 2_000)]
    sent = request(*agents, *chain, span(1, "invoke_agent"))
    assert PARSERS["traces"](tmp_path).read(json.dumps(sent))[0].subagents == 1_000
