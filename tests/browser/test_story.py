"""About me, the story so far and Settings, in the real page."""

from concurrent.futures import ThreadPoolExecutor

from playwright.sync_api import expect

from tests.support.browser import open_island
from tests.support.fake_ollama import fake_ollama
from tests.support.server import Server, bearer
from tests.support.story import tell_until_now

SIMPLE = "?debug&quality=simple"


def open_about_me(page):
    """Of whichever resident a tap finds. Gives its name."""
    for id in page.evaluate("village.actors().map(({ id }) => id)"):
        at = page.evaluate("id => village.locate(id)", id)
        page.mouse.click(at["x"], at["y"])
        if page.get_by_role("tab", name="About me").count():
            page.get_by_role("tab", name="About me").click()
            return page.locator(".card h2").inner_text()
        page.keyboard.press("Escape")
    raise AssertionError("No resident could be tapped.")


def test_an_owner_reads_a_mind_whispers_checks_the_model_and_starts_a_season(new_page, tmp_path):
    page = new_page(viewport={"width": 1000, "height": 700})
    with fake_ollama() as ollama:
        ollama.answer = lambda request: (404, "{}")
        server = Server(tmp_path, "--ollama", ollama.url)
        with ThreadPoolExecutor() as thread:  # Playwright has this one's event loop.
            thread.submit(tell_until_now, server.data, days=17).result()
        with server:
            open_island(page, server.link().replace("/#", f"/{SIMPLE}#"))
            page.keyboard.press("Escape")
            page.get_by_label("Read the story so far").press("Enter")
            page.get_by_role("tab", name="Tales").press("ArrowRight")
            page.get_by_role("button", name="Kai").press("Enter")
            story = server.http.get("/api/story", headers=bearer(server.key)).json()
            about = next(each for each in story["residents"] if each["who"] == "kai")
            expect(page.locator(".diary")).to_have_text(about["outlook"])
            expect(page.locator(".friendships button")).to_have_count(11)
            coolest = about["friendships"][-1]
            page.locator(f".friendships button[title$='{coolest['other']}' i]").click()
            expect(page.locator(".opinion")).to_contain_text(coolest["opinion"])

            page.get_by_label("Whisper a rumour").fill("Frank is <b>bold</b>")
            page.keyboard.press("Enter")
            expect(page.locator("form .problem")).to_contain_text("plain words")
            page.get_by_label("Whisper a rumour").fill("Frank has a pet moth")
            page.keyboard.press("Enter")
            page.get_by_text("See where it gets to").click()
            expect(page.locator(".scene").first).to_contain_text("Frank has a pet moth.")

            page.get_by_role("tab", name="Tales").click()
            page.get_by_text("The Lemon Cake Affair").click()
            expect(page.locator(".arc[open] .scene")).to_have_count(10)
            page.get_by_role("button", name="Start a new season").click()
            expect(page.locator(".card header")).to_contain_text("Season 2, day 1")

            page.get_by_text("Settings: model and souls").click()
            page.get_by_text("Check with a dream now").click()
            expect(page.locator(".card")).to_contain_text("failed at “Find the model”")


def test_the_exported_demo_has_about_me_and_offers_no_whisper(new_page, demo_url):
    page = new_page(viewport={"width": 1000, "height": 700})
    open_island(page, demo_url + SIMPLE)
    open_about_me(page)
    expect(page.locator(".dream")).to_contain_text("dream")
    expect(page.get_by_label("Whisper a rumour")).to_have_count(0)
