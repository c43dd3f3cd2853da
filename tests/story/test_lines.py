import random
from itertools import pairwise
from typing import get_args

import pytest

from village_server.errors import VillageError
from village_server.stage.cast import the_cast
from village_server.story.lines import Dealer, lines_of, read_lines
from village_server.vocabulary import Resident

TAPPED = {"tapped_working", "tapped_idle"}
JOB_HOLDER = {
    *("job_started", "job_finished", "job_failed", "job_lost", "source_lost", "source_back"),
    *("service_down", "service_unhealthy", "service_recovered"),
    *("tapped_asleep", *TAPPED),
}
RESIDENT = JOB_HOLDER | {"woken"}
CASE_ROBOT = TAPPED | {"case_taken", "plan_posted", "self_destruct"}
WORKSHOP = TAPPED | {"shop_talk", "high_load", "tests_passed", "tests_failed", "opinion"}
GNOME = WORKSHOP | {"crew_started", "crew_waiting"}
OCCASIONS = {
    **dict.fromkeys(get_args(Resident), RESIDENT),
    "less": RESIDENT | {"release", "needs_you", "parity_tenth", "scheduler_stopped"},
    "chesterfield": RESIDENT | {"parity_started", "parity_finished", "parity_errors", "detour"},
    "zelda": RESIDENT | {"theft"},
    "pip": RESIDENT | {"cry"},
    "chick": TAPPED | {"peep"},
    "worker": JOB_HOLDER | {"self_destruct"},
    **dict.fromkeys(("investigator", "executor", "verifier"), CASE_ROBOT),
    **dict.fromkeys(("gnome_rust", "gnome_teal", "gnome_mustard", "gnome_plum"), GNOME),
    "gnome_green": GNOME | {"merge"},
    "foreman": WORKSHOP | {"order", "received", "merge"},
}


@pytest.mark.parametrize("speaker", sorted({*OCCASIONS, *the_cast().cast}))
def test_everyone_has_lines_for_their_occasions(speaker):
    lacking = OCCASIONS[speaker] - set(lines_of(speaker).root)
    assert not lacking, f"add them to souls/lines/{speaker}.toml"


def test_every_line_is_dealt_before_any_comes_round_again():
    dealer, lines = Dealer(random.Random(1)), lines_of("pip").suited("job_started", {"time": "day"})
    dealt = [dealer.deal("pip", "job_started", {"time": "day"}) for _ in range(len(lines) * 30)]
    assert sorted(dealt[: len(lines)]) == sorted(lines)
    assert all(a != b for a, b in pairwise(dealt))


def test_a_condition_holds_a_line_back(tmp_path):
    path = tmp_path / "fox.toml"
    path.write_text('hello = ["Hi.", { text = "Evening.", when = { time = "evening" } }]')
    assert read_lines(path).suited("hello", {"time": "day"}) == ["Hi."]
    assert read_lines(path).suited("hello", {"time": "evening"}) == ["Hi.", "Evening."]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('hello = ["Hi."\nbye = 1', "line 2"),
        ('hello = [{ txt = "Hi." }]', "hello.0"),
        ('hello = [{ text = "Hi.", when = { time = "day" } }]', "a line with no condition"),
    ],
)
def test_a_faulty_file_names_the_cause(tmp_path, text, cause):
    path = tmp_path / "fox.toml"
    path.write_text(text)
    with pytest.raises(VillageError, match=cause):
        read_lines(path)
