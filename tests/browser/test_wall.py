"""The wall display, on its own and in a dashboard's frame."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.a11y import assert_accessible
from tests.support.browser import NO_WEBGL, SCREENS, file_server, touch, wait_until
from tests.support.server import Server, bearer

# A headless browser has no screen to keep awake.
COUNT_WAKE_LOCKS = "window.locks = 0; navigator.wakeLock.request = async () => locks++"
DIMNESS = "getComputedStyle(document.querySelector('.wall'), '::before').opacity"


def test_a_link_is_made_shown_with_no_cookie_and_revoked(server, screen):
    screen.goto(f"{server.url}/#key={server.key}&settings=wall")
    section = screen.get_by_role("region", name="Wall display")
    section.get_by_label("Name").fill("kitchen")
    touch(section.get_by_role("button", name="Make a view-only link"))
    link = section.locator(".ticket > .command code").inner_text()
    assert_accessible(screen)

    screen.context.clear_cookies()
    screen.add_init_script(COUNT_WAKE_LOCKS)
    with server.stream() as messages:
        now = next(messages)["now"]
    hour = int(now["calendar"] + now["utc_offset"]) // 3600
    with screen.expect_response("**/api/camera*") as booking:
        screen.goto(link.replace("?wall", f"?wall&dim={(hour - 2) % 24}-{(hour + 3) % 24}"))
    assert booking.value.ok
    assert screen.url.endswith(link.partition("#")[2])  # So a reload has the key too.
    summary = screen.get_by_label("Summary")
    expect(summary).to_contain_text(re.compile(r"Live. Heard \d+ s ago\s*Needs you 0"))
    wait_until(screen, f"{DIMNESS} === '0.7' && locks === 1")
    assert screen.context.cookies() == []

    finding = {"fingerprint": "logs:web:errors"}
    server.http.post("/api/in/findings", json=finding, headers=bearer(server.key))
    expect(summary).to_contain_text("Needs you 1")
    expect(screen.locator("a, button, input")).to_have_count(0)
    assert_accessible(screen)

    server.http.post("/api/keys/revoke", json={"name": "kitchen"}, headers=bearer(server.key))
    screen.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(screen.get_by_role("region", name="This link no longer works")).to_be_visible()
    expect(summary).to_contain_text(re.compile(r"Signed out.*stood \d+ s ago"))
    assert screen.evaluate("locks") == 2
    assert_accessible(screen)


@pytest.mark.parametrize("size", SCREENS)
def test_only_a_named_dashboard_may_frame_it(tmp_path, browser, size):
    server = Server(tmp_path)
    link = f"{server.url}/?wall#key={server.add_key('view')}"
    (tmp_path / "index.html").write_text(f'<iframe src="{link}" width=600 height=400></iframe>')
    with file_server(tmp_path) as same_site, browser.new_context(**SCREENS[size]) as context:
        another_site = same_site.replace("127.0.0.1", "localhost")
        (server.data / "village.toml").write_text(f'embed = ["{another_site}/"]')
        context.add_init_script(NO_WEBGL)
        page = context.new_page()
        with server:
            page.goto(another_site)
            expect(page.frame_locator("iframe").get_by_label("Summary")).to_contain_text("Live.")
            with page.expect_console_message(lambda message: "frame-ancestors" in message.text):
                page.goto(same_site)
            expect(page.frame_locator("iframe").get_by_label("Summary")).to_have_count(0)
