"""The time machine, the reel and the Gazette, over a night that the server has in its journal."""

import re
import time
from datetime import datetime

import pytest
from playwright.sync_api import expect

from tests.support.a11y import assert_accessible
from tests.support.browser import touch, wait_until
from tests.support.night import HOUR, write_night
from tests.support.server import Server

NEVER_LOADS = {"body": "await new Promise(() => {})", "content_type": "text/javascript"}


@pytest.fixture(scope="module")
def night(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("night"))
    server.began = write_night(server.data, time.time() - 5)
    with server:
        yield server


def press(within, name):
    touch(within.get_by_role("button", name=name))


def drag(page, start, end):
    if not page.evaluate("navigator.maxTouchPoints"):
        page.mouse.move(**start)
        page.mouse.down()
        page.mouse.move(**end, steps=3)
        page.mouse.up()
    else:
        # A finger that rests before it lifts starts no fling, which would swallow the next tap.
        finger, began = page.context.new_cdp_session(page), time.time() - 1
        steps = [("touchStart", [start]), ("touchMove", [end]), ("touchEnd", [])]
        for number, (kind, points) in enumerate(steps):
            event = {"type": kind, "touchPoints": points, "timestamp": began + number / 2}
            finger.send("Input.dispatchTouchEvent", event)


def test_scrubbing_shows_the_past_and_never_hides_the_present(screen, night):
    screen.goto(f"{night.url}/#key={night.key}")
    press(screen, "More")
    press(screen, "Time machine")
    dock = screen.get_by_role("region", name="Time machine")
    track, then = dock.get_by_role("slider"), dock.locator(".then")
    expect(track).to_have_attribute("aria-valuetext", "Now")
    expect(track).to_be_focused()
    assert_accessible(screen)

    def point_at(hours):
        box, ago = track.bounding_box(), time.time() - night.began - hours * HOUR
        return {"x": box["x"] + box["width"] * (1 - ago / (24 * HOUR)), "y": box["y"] + 30}

    def hours_shown():
        shown = datetime.fromisoformat(dock.locator("time").get_attribute("datetime"))
        return (shown.timestamp() - night.began) / HOUR

    drag(screen, point_at(9.9), point_at(6.5))
    expect(then).to_contain_text("The Village was not running")
    assert hours_shown() == pytest.approx(6.5, abs=0.2)
    expect(dock).to_contain_text("The past")

    press(dock, "Previous mark")
    press(dock, re.compile("^Hour"))
    expect(dock.locator(".pin")).to_have_count(1)
    track.focus()
    screen.keyboard.press("PageUp")
    expect(then).to_have_text("Then: nightly-backup failed, and 1 more")
    assert hours_shown() == pytest.approx(4 + 1 / 6, abs=0.02)
    register = screen.get_by_role("main", name="The register")
    expect(register.get_by_role("row", name="jellyfin").first).to_contain_text("crashed")
    assert_accessible(screen)

    # Trouble that comes up meanwhile is shown as being of now.
    job = f"today-{screen.viewport_size['width']}"
    night.send({"kind": "run_ended", "name": job, "ok": False})
    expect(dock.get_by_role("button", name="Back to now")).to_contain_text("Needs you")
    expect(screen.get_by_role("navigation", name="Summary")).to_contain_text(job)
    expect(screen.locator(".signboard")).to_be_in_viewport(ratio=1)
    expect(register).not_to_contain_text(job)

    # The owner's case can be settled only in the present.
    number = night.state()["cases"][-1]["number"]
    screen.evaluate(f"location.hash = 'case={number}'")
    card = screen.locator(".card")
    expect(card).to_contain_text("Go back to now")
    expect(card.locator(".choices")).to_have_count(0)
    assert_accessible(screen)
    press(dock, "Back to now")
    expect(card.locator(".choices button").first).to_be_visible()
    press(card, "Close")
    expect(register).to_contain_text(job)
    screen.keyboard.press("Escape")
    expect(dock).to_have_count(0)
    night.send({"kind": "run_ended", "name": job, "ok": True})


def test_one_who_was_away_is_offered_the_reel_and_the_gazette(screen, night):
    # A picture that never arrives costs nothing, and the reel is offered as if it would.
    screen.route("**/theatre-*.js", lambda route: route.fulfill(**NEVER_LOADS))
    offer = screen.get_by_role("region", name="While you were away")
    seen = "localStorage['village.seen /']"

    screen.goto(f"{night.url}/#key={night.key}")
    wait_until(screen, seen)
    expect(offer).to_have_count(0)
    screen.evaluate(f"{seen} = {night.began + 30}")
    screen.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(offer).to_contain_text(re.compile(r"10 h.*off for 6\d min. 3\d runs ended"))
    screen.reload()  # It stands until it is answered.
    expect(offer).to_be_visible()
    assert_accessible(screen)

    with screen.expect_request(re.compile("star=chesterfield")):
        press(offer, "Watch the reel")
    assert float(screen.evaluate(seen)) > night.began + 10 * HOUR
    dock = screen.get_by_role("region", name="Time machine")
    expect(dock).to_contain_text(re.compile("The past.*nightly-backup failed"))
    press(dock, "Next scene")
    expect(dock).not_to_contain_text("nightly-backup failed")
    assert_accessible(screen)
    # Scenes also end by themselves, so there is no telling how many are left.
    skip = "document.querySelector('[aria-label=\"Next scene\"]')?.click()"
    wait_until(screen, f"({skip}, document.querySelector('.gazette'))")

    gazette = screen.get_by_role("region", name="The Village Gazette")
    expect(gazette).to_contain_text("jellyfin crashed. It lasted 30 min.")
    expect(gazette).to_contain_text("The Village was not running for 60 min")
    expect(gazette).to_contain_text("Overheard")
    expect(dock).to_have_count(0)
    assert_accessible(screen)
    with screen.expect_request(re.compile("stream.at=")) as asked:
        press(gazette, "Watch: nightly-backup failed")
    assert float(re.search(r"at=([\d.]+)", asked.value.url)[1]) < night.began + 2 * HOUR - 2
    expect(dock).to_contain_text("Then: nightly-backup failed")  # It has played on.
