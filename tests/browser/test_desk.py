"""Needs you in the real page. It works without the picture, which is slow to draw here."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import NO_WEBGL
from tests.support.server import bearer

MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture
def page(new_page):
    page = new_page()
    page.add_init_script(NO_WEBGL)
    return page


def report(server, errors):
    finding = {"fingerprint": "logs:web:errors", "title": MARKUP, "facts": {"errors": errors}}
    server.http.post("/api/in/findings", json=finding, headers=bearer(server.key))


def test_a_link_outlasts_signing_in_and_the_case_is_settled_by_keyboard(server, page):
    report(server, errors=2)
    page.goto(f"{server.url}/#case=1")
    page.get_by_label("Key").fill(server.key)
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name=MARKUP)).to_be_visible()

    for _ in range(3):  # Back, close, and the note.
        page.keyboard.press("Tab")
    page.keyboard.type("On Saturday")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.get_by_role("region", name="Needs you")).to_contain_text("Acknowledged")
    expect(page.locator(".needs-you")).to_have_count(0)
    assert page.url.endswith("#needs-you")

    report(server, errors=12)
    page.get_by_role("button", name="Needs you 1").click()
    page.locator(".slips button").click()
    expect(page.get_by_label("Timeline").locator("li")).to_contain_text(
        ["errors: from 2 to 12", "On Saturday", "Opened"]
    )
    page.get_by_role("button", name="Won't do").click()
    page.get_by_text("Closed").click()
    expect(page.locator("details .row")).to_contain_text("Won't do")


def test_a_viewer_is_shown_the_number_and_offered_the_way_in(server, page):
    report(server, errors=2)
    page.goto(f"{server.url}/#key={server.add_key('view')}&case=1")
    expect(page.get_by_role("region", name="Case 1")).to_contain_text("for the owner alone")
    assert "onerror" not in page.content()
    page.get_by_role("button", name="Sign in as the owner").click()
    page.get_by_label("Key").fill(server.key)
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name=MARKUP)).to_be_visible()
