"""Where your data goes."""

from playwright.sync_api import expect

from tests.support.a11y import assert_accessible
from tests.support.browser import touch
from tests.support.fake_ollama import fake_ollama
from tests.support.processes import eventually
from tests.support.server import Server, bearer


def test_the_owner_sees_what_is_kept_who_is_contacted_the_stream_and_the_prompt(screen, tmp_path):
    with fake_ollama() as ollama, Server(tmp_path, "--ollama", ollama.url) as server:
        refused = server.http.get("/api/privacy", headers=bearer(server.add_key("view")))
        assert refused.status_code == 403
        screen.goto(f"{server.url}/#settings=data&key={server.key}")
        section = screen.get_by_role("region", name="Where your data goes")

        touch(section.locator("summary", has_text="Pings"))
        kept = section.get_by_role("table", name="Kept as run_ended").filter(visible=True)
        expect(kept.get_by_role("row", name="duration")).to_contain_text("seconds")
        assert_accessible(screen)

        touch(section.get_by_role("tab", name="Contacts"))
        expect(section.locator(".contact code")).to_have_text([ollama.url])

        screen.keyboard.press("ArrowRight")
        stream = section.get_by_role("region", name="The stream")
        expect(stream).to_contain_text('"type":"snapshot"')
        server.ping("first", content="CANARY")
        expect(stream).to_contain_text('"name":"first"')
        touch(section.get_by_role("button", name="Pause"))
        server.ping("second")
        expect(screen.get_by_role("main")).to_contain_text("second")
        expect(stream).not_to_contain_text('"name":"second"')
        touch(section.get_by_role("button", name="Go on"))
        expect(stream).to_contain_text('"name":"second"')
        expect(stream).not_to_contain_text("CANARY")
        assert_accessible(screen)

        server.http.post("/api/story/check", headers=bearer(server.key))
        eventually(lambda: len(ollama.requests) > 0)
        screen.reload()
        touch(section.get_by_role("tab", name="Prompt"))
        expect(section).to_contain_text("word for word")
        shown = section.locator(".letter").all_text_contents()[:2]
        eventually(
            lambda: shown in [[m["content"] for m in r["messages"]] for r in ollama.requests]
        )
