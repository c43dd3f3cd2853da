"""The soul editor, in the real page."""

import tomllib

from playwright.sync_api import expect

from tests.support.a11y import assert_accessible
from tests.support.browser import touch
from tests.support.fake_ollama import fake_ollama
from tests.support.server import Server

MARKUP = "<img src=x onerror=alert(1)><b>hi</b>"


def test_an_owner_alters_a_soul_meets_another_edit_and_restores_it(screen, tmp_path):
    def button(name):
        return card.get_by_role("button", name=name, exact=True)

    def field(name):
        return card.get_by_role("textbox", name=name, exact=True)

    with fake_ollama() as ollama, Server(tmp_path, "--ollama", ollama.url) as server:
        path, card = server.data / "souls/kai.toml", screen.locator(".card")
        screen.goto(f"{server.url}/#settings=souls&key={server.key}")
        touch(button("Kai"))
        field("Hope").fill("catch " * 11)
        expect(card).to_contain_text("Hope: 60 characters fit, and this has 65.")
        expect(button("Save")).to_be_disabled()
        assert_accessible(screen)

        for name in ("Voice", "Hope", "Secret", "Catchphrase 1", "Habit 1"):
            field(name).fill(MARKUP)
        touch(card.get_by_role("group", name="Wary of").get_by_role("button", name="Pip"))
        preview = card.get_by_role("region", name="Preview")
        expect(preview).to_contain_text("Of Pip")
        expect(preview.locator("q", has_text=MARKUP).first).to_be_visible()
        touch(button("Ask the model"))
        expect(preview).to_contain_text("What a lovely thought.")

        touch(card.get_by_role("tab", name="About me"))
        touch(card.get_by_role("tab", name="Soul"))
        expect(field("Voice")).to_have_value(MARKUP)
        with screen.expect_response("**/check"):
            field("Voice").fill(f"{MARKUP}!")

        path.parent.mkdir()
        path.write_text(
            theirs := '# Mine.\npronoun = "they"\ngoal = "<i>nap</i>"\nsecret = "None."\n'
        )
        touch(button("Save"))
        expect(card.get_by_role("alert")).to_contain_text("changed somewhere else")
        expect(card.locator(".clash")).to_contain_text(["<i>nap</i>", "None."])
        expect(field("Hope")).to_have_value(MARKUP)
        expect(card.get_by_role("radio", name="they")).to_be_checked()
        assert path.read_text() == theirs
        assert_accessible(screen)

        touch(card.get_by_role("group", name="Secret").get_by_text("Use that instead"))
        touch(button("Save"))
        expect(card).to_contain_text("Sewn in")
        saved = tomllib.loads(path.read_text())
        assert [saved[key] for key in ("pronoun", "goal", "secret")] == ["they", MARKUP, "None."]
        assert ("pip" in saved["wary_of"], path.read_text()[:7]) == (True, "# Mine.")
        touch(card.get_by_role("tab", name="About me"))
        expect(card).to_contain_text(f"Wants to {MARKUP}")
        expect(screen.locator("img[src=x]")).to_have_count(0)

        touch(card.get_by_role("tab", name="Soul"))
        expect(preview).to_contain_text("Of Pip")
        touch(button("Restore the original"))
        touch(button("Yes, restore it"))
        expect(card).to_contain_text("as first made")
        expect(field("Hope")).not_to_have_value(MARKUP)
        assert not path.exists()
