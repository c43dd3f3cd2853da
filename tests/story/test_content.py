"""The shipped souls and scripts, and an owner's edits."""

import json
import re
import tomllib
from itertools import combinations

import jsonschema
import pytest

from tests.support.processes import ROOT
from tests.support.story import Tale
from village_server.errors import VillageError
from village_server.story.content.arcs import Arc
from village_server.story.content.library import the_library
from village_server.story.content.reading import read_as
from village_server.story.content.souls import original, read_edits
from village_server.story.terms import SPEAKERS
from village_server.story.wording import SLOT, fill, retell

NORA = (ROOT / "souls/nora.toml").read_text()
LETTERS = (ROOT / "seasons/arcs/letters.toml").read_text()
FILES = {
    "soul": [ROOT / f"souls/{who}.toml" for who in SPEAKERS],
    "lines": sorted(ROOT.glob("souls/talk/*")),
    "sketches": sorted(ROOT.glob("souls/sketches/*")),
    "news": [ROOT / "souls/news.toml"],
    "arc": sorted(ROOT.glob("seasons/arcs/*")),
}


@pytest.mark.parametrize("kind", FILES)
def test_every_file_suits_its_published_schema(kind):
    schema = json.loads((ROOT / f"docs/schemas/{kind}.json").read_text())
    validator = jsonschema.Draft202012Validator(schema)
    assert not validator.is_valid({"nonsense": 1})
    for path in FILES[kind]:
        validator.validate(tomllib.loads(path.read_text()))


def test_there_are_lines_enough_and_sketches_for_every_pair():
    library = the_library()
    assert len(set(library.lines())) >= 1_500
    lacking = [pair for pair in combinations(SPEAKERS, 2) if not library.sketches_for(*pair)]
    assert not lacking, "write a sketch for each, in souls/sketches/"
    listed = sum(len(tomllib.loads(path.read_text())["sketch"]) for path in FILES["sketches"])
    assert len(library.sketches) == listed


def test_everyone_has_the_same_moves_with_the_same_slots_and_an_opinion_of_each_other():
    def moves_of(who):
        moves = dict(the_library().moves[who].root)
        for other in set(SPEAKERS) - {who}:
            for opinion in (f"warm_{other}", f"cool_{other}"):
                assert moves.pop(opinion, None), f"add {opinion} to souls/talk/{who}.toml"
        return {
            move: {frozenset({slot["name"] for slot in SLOT.finditer(x)} - {"you"}) for x in lines}
            for move, lines in moves.items()
        }

    assert all(len(slots) == 1 for slots in moves_of("nora").values())
    assert [who for who in SPEAKERS if moves_of(who) != moves_of("nora")] == []


@pytest.mark.parametrize(
    ("teller", "listeners", "said"),
    [
        ("kai", ["pip"], "Linda and I lost my rod, and you found me"),
        ("pip", ["kai"], "you and Linda lost your rod, and I found you"),
        ("nora", ["less"], "Kai and Linda lost his rod, and Pip found Kai"),
    ],
)
def test_a_clause_is_told_from_the_tellers_side(teller, listeners, said):
    clause = "{kai} and {linda} lost {kai's} rod, and {pip} found {kai/me}"
    assert retell(clause, lambda who: original(who).pronoun, teller, listeners) == said


def test_what_fills_a_slot_stays_text():
    slots = {"goal": r"fill {you} with \1", "you": "Pip"}
    assert fill("{goal}, {you}.", slots) == r"Fill {you} with \1, Pip."


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("nora.toml", b"\xef\xbb\xbf" + NORA.encode()),
        ("nora.toml", NORA.replace("\n", "\r\n").encode()),
        ("Nora.TOML", NORA.replace("voice =", "Voice =").replace('"pip"', '" Pip"').encode()),
        (
            "nora.toml",
            NORA.replace('"chick"', '"The chicks"').replace("and sunny", "and  sunny").encode(),
        ),
    ],
)
def test_a_soul_as_people_save_it_reads_the_same(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    (tmp_path / "._nora.toml").write_bytes(b"\0")
    edited = {}
    assert (read_edits(tmp_path, edited), edited) == ([], {"nora": original("nora")})


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("voice =", "voise =", "line 2: voise: unknown field"),
        ('"she"', '"it"', "line 1: pronoun: Input should be 'he', 'she' or 'they'"),
        ('"zelda"', '"zorro"', "line 12: wary_of.0: Input should be 'nora'"),
        ("a whole verse", "ever " * 20, "line 8: goal: String should have at most 60"),
        ('["Must dash!"]', '"Must dash!"', "line 10: catchphrases: Input should be a valid list"),
        ('verse"', "verse", r"not valid TOML: .*line 8"),
        ('"she"', "\u201cshe\u201d", "line 1.*Use straight quotes"),
        ("goal =", 'GOAL = "win"\ngoal =', "goal is given twice"),
        ("Brisk", "x" * 300_000, "over the limit of 256 kB"),
    ],
    ids=lambda text: text[:20],
)
def test_a_faulty_soul_gives_its_line_and_reason_and_the_last_good_one_stays(
    tmp_path, old, new, fault
):
    path, edited = tmp_path / "nora.toml", {}
    path.write_text(NORA.replace("Hums", "Yodels"))
    read_edits(tmp_path, edited)
    path.write_text(NORA.replace(old, new))
    (found,) = read_edits(tmp_path, edited)
    assert re.search(fault, found)
    assert edited["nora"].quirks[1].startswith("Yodels")
    path.unlink()
    assert (read_edits(tmp_path, edited), edited) == ([], {})


def test_a_misnamed_file_is_named_and_a_backup_is_not(tmp_path):
    for name in ("nora.toml.txt", "norah.toml", "nora.toml~", "nora.toml.bak"):
        (tmp_path / name).write_text(NORA)
    hidden_ending, nobodys = read_edits(tmp_path, {})
    assert "Rename it to nora.toml" in hidden_ending
    assert "norah.toml is nobody's soul" in nobodys


@pytest.mark.parametrize("goal", ["sail to Peru", "To sail to Peru", "I want to sail to Peru."])
def test_a_file_needs_only_what_it_changes_and_that_shows_at_once(tmp_path, goal):
    tale = Tale(souls=tmp_path)
    (tmp_path / "kai.toml").write_text(f'goal = "{goal}"\nfond_of = ["zelda"]')
    kai = next(each for each in tale.so_far().residents if each.who == "kai")
    assert (kai.goal, kai.quirks) == ("sail to Peru", original("kai").quirks)
    assert kai.friendships[0].other == "zelda"


def test_an_edited_soul_shows_in_the_story(tmp_path):
    (tmp_path / "nora.toml").write_text(NORA.replace("hold tree pose", "café-yodel"))
    tale = Tale(souls=tmp_path)
    outlooks = [tale.tell(1) and tale.state.minds["nora"].outlook for _ in range(10)]
    assert "café-yodel for a whole verse" in "".join(outlooks)


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ('known_by = ["frank"]', 'known_by = ["pip"]', "frank cannot bring up the secret"),
        ("It's love, dear.", "Frank wrote the lot.", "speaks of the secret"),
        (
            '"hazel: Read it out!',
            '"hazle: Read it out!',
            r'line \d+: beats.0.lines.1: write "speaker',
        ),
        ('step = "tension"', "", "a recap, a tension and a reveal"),
        ('waits_for = "heavy_mail"', "", "both waits_for and instead"),
    ],
)
def test_an_arc_that_does_not_hold_together_is_refused(tmp_path, old, new, fault):
    assert old in LETTERS
    (tmp_path / "arc.toml").write_text(LETTERS.replace(old, new))
    with pytest.raises(VillageError, match=fault):
        read_as(Arc, tmp_path / "arc.toml")
