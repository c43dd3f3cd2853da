"""The soul editor's routes, on a real server with real files."""

import shutil
import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.fake_ollama import chat, good_reply
from tests.support.server import Server, bearer
from village_server.story.audition import scripted_samples
from village_server.story.content.reading import read_as
from village_server.story.content.souls import Soul, original
from village_server.story.terms import SPEAKERS
from village_server.world.telling.soul_file import SoulFile

COMMENTED = """# Kai, as Gran knew him.
Goal = 'To catch the pike.'  # At last.
quirks = [
  "Whittles",  # Badly.
  "Naps",
  # He really does.
  "Hums",  # Flat.
]
"""


@pytest.fixture(scope="module")
def running(tmp_path_factory, ollama):
    with Server(tmp_path_factory.mktemp("souls"), "--ollama", ollama.url) as server:
        yield server


class Editor:
    def __init__(self, server):
        self.server, self.folder = server, server.data / "souls"

    def get(self, path="souls/kai"):
        return self.server.http.get(f"/api/{path}", headers=bearer(self.server.key)).json()

    def post(self, path="", **body):
        headers = bearer(self.server.key)
        return self.server.http.post(f"/api/souls/kai{path}", json=body, headers=headers)

    def save(self, **changes):
        sheet = self.get()
        return self.post(soul=sheet["soul"] | changes, version=sheet["version"])

    def write(self, text, name="kai.toml"):
        self.folder.mkdir(exist_ok=True)
        (self.folder / name).write_bytes(text.encode())
        return self.folder / name

    def about(self):
        return next(each for each in self.get("story")["residents"] if each["who"] == "kai")


@pytest.fixture
def editor(running):
    shutil.rmtree(running.data / "souls", ignore_errors=True)
    return Editor(running)


def test_a_first_save_writes_only_what_changed_and_is_in_use_at_once(editor):
    def fondness():
        return next(f["fondness"] for f in editor.about()["friendships"] if f["other"] == "zelda")

    before = fondness()
    assert editor.save(goal="I want to win at boule!", fond_of=["zelda"]).status_code == 200
    written = tomllib.loads((editor.folder / "kai.toml").read_text())
    assert written == {"goal": "win at boule", "fond_of": ["zelda"]}
    assert (editor.about()["goal"], fondness() > before) == ("win at boule", True)


@pytest.mark.parametrize(("mark", "end"), [("", "\n"), ("\ufeff", "\r\n")])
def test_saving_keeps_the_files_name_comments_and_spelling(editor, mark, end):
    path = editor.write(mark + COMMENTED.replace("\n", end), "Kai.TOML")
    assert editor.save(quirks=["Whittles spoons", "Hums"], secret="Cannot swim.").is_success
    kept = COMMENTED.replace('"Whittles"', '"Whittles spoons"').replace('  "Naps",\n', "")
    assert path.read_bytes().decode() == f'{mark}{kept}secret = "Cannot swim."\n'.replace("\n", end)
    assert list(editor.folder.iterdir()) == [path]


def test_nothing_is_saved_or_restored_over_an_edit_that_was_not_seen(editor):
    seen = editor.get()
    path = editor.write(COMMENTED)
    assert editor.post(soul={"goal": "nap"}, version=seen["version"]).status_code == 409
    assert editor.post("/restore", version=seen["version"]).status_code == 409
    assert path.read_text() == COMMENTED

    restored = editor.post("/restore", version=editor.get()["version"]).json()
    assert (restored["soul"], restored["file"]) == (original("kai").model_dump(), None)
    assert (editor.folder / "kai.toml.set-aside").read_text() == COMMENTED
    assert (editor.about()["goal"], editor.get("story/settings")["faults"]) == (
        original("kai").goal,
        [],
    )


@pytest.mark.parametrize(
    ("fault", "keeps_comments"),
    [('pronoun = "it"', True), ("voice = “", False), ("gaol = 1", False)],
)
def test_a_faulty_file_shows_the_last_good_soul_and_is_mended(editor, fault, keeps_comments):
    editor.write(COMMENTED)
    editor.get()
    path = editor.write(COMMENTED + fault)
    sheet = editor.get()
    assert (sheet["soul"]["goal"], "line 9" in sheet["fault"]) == ("catch the pike", True)
    mended = editor.save().json()
    assert (mended["soul"], mended["fault"]) == (sheet["soul"], None)
    assert ("# Badly." in path.read_text()) == keeps_comments
    assert (editor.folder / "kai.toml.set-aside").read_text() == COMMENTED + fault


@pytest.mark.parametrize(
    ("soul", "flaw"),
    [
        ({"voice": "  "}, ["voice", None, "it cannot be left empty"]),
        ({"goal": "to ..."}, ["goal", None, "it needs some words"]),
        ({"quirks": ["a", "b" * 101]}, ["quirks", 1, "100 characters fit, and this has 101"]),
        (
            {"catchphrases": ["a"] * 9},
            ["catchphrases", None, "there is room for 8, and these are 9"],
        ),
    ],
)
def test_a_flaw_is_named_and_not_saved(editor, soul, flaw):
    assert [list(each.values()) for each in editor.post("/check", soul=soul).json()["flaws"]] == [
        flaw
    ]
    refused = editor.save(**soul)
    assert (refused.status_code, refused.json()["error"]) == (400, f"{flaw[0]}: {flaw[2]}.")
    assert not editor.folder.exists()


def test_a_preview_asks_the_model_without_the_secret_and_changes_no_memory(editor, ollama):
    story, calls = editor.get("story"), editor.get("story/settings")["muse"]["usage"]["calls"]
    soul = {"voice": "Talks like a pirate.", "secret": "Wears a toupee.", "goal": "find gold"}
    assert "find gold" in editor.post("/check", soul=soul).json()["samples"][0]["text"]
    assert editor.post("/audition", soul=soul).json()["lines"][0] == "What a lovely thought."
    prompt = ollama.requests[-1]["messages"][-1]["content"]
    assert ("pirate" in prompt, "toupee" in prompt) == (True, False)

    ollama.answer = lambda request: chat({"lines": ["Kai: See https://example.org."] * 3})
    refused = editor.post("/audition", soul={"voice": "Talks in links."})
    ollama.answer = lambda request: chat(good_reply(request))
    assert "a link" in refused.json()["error"]
    assert editor.get("story/settings")["muse"]["usage"]["calls"] == calls + 2
    assert (editor.get("story"), editor.folder.exists()) == (story, False)


def test_only_the_owners_own_page_may_read_or_change_a_soul(editor, running):
    view, body = bearer(running.add_key("view")), {"soul": {"goal": "nap"}, "version": "none"}
    assert running.http.get("/api/souls/kai", headers=view).status_code == 403
    for headers in (view, bearer(running.key) | {"Origin": "http://elsewhere.example"}):
        for path in ("", "/check", "/audition", "/restore"):
            reply = running.http.post(f"/api/souls/kai{path}", json=body, headers=headers)
            assert reply.status_code == 403
    assert "nobody's soul" in editor.get("souls/village")["error"]
    assert not editor.folder.exists()


@pytest.mark.parametrize("who", SPEAKERS)
def test_everyone_has_samples_for_any_friend_or_foe(who):
    for other in SPEAKERS:
        for feeling in ("fond_of", "wary_of"):
            soul = original(who).model_copy(update={"fond_of": [], "wary_of": [], feeling: [other]})
            assert len(scripted_samples(who, soul)) == 3 + (other != who)


WORDS = st.sampled_from(["Whittles", "Naps", "Hums"]) | st.text("a\"'\\#\n\x1b\u2028é🦫 ").map(
    "x{}".format
)


@settings(max_examples=40)
@given(quirks=st.lists(WORDS, max_size=8), voice=WORDS)
def test_whatever_is_saved_is_what_is_read_back(tmp_path_factory, quirks, voice):
    folder = tmp_path_factory.mktemp("soul")
    (folder / "kai.toml").write_text(COMMENTED)
    soul = Soul.model_validate({"quirks": quirks, "voice": voice}, context=original("kai"))
    file = SoulFile(folder, "kai")
    file.save(soul, file.version)
    assert read_as(Soul, file.path, context=original("kai")) == soul
    assert "# Kai, as Gran knew him." in file.path.read_text()
