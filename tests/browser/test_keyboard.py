"""The page by keyboard alone, and as axe-core finds it."""

import math
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from tests.support.a11y import assert_accessible
from tests.support.agents import Callers
from tests.support.browser import open_island, wait_until
from tests.support.server import Server

PLEX = {"kind": "service", "name": "plex", "state": "up", "building": "cinema"}


def tab_to(target, key="Tab"):
    expect(target).to_be_visible()
    for _ in range(30):
        if target.evaluate("target => target === document.activeElement"):
            return target.page.keyboard.press("Enter")
        target.page.keyboard.press(key)
    raise AssertionError(f"Tab does not lead to {target}")


def card(page, title):
    opened = page.get_by_role("region", name=title, exact=True)
    expect(opened).to_be_focused()
    return opened


@pytest.fixture
def at_night(tmp_path):
    server = Server(tmp_path)
    hours_west = (datetime.now(UTC).hour - 1 + 12) % 24 - 12
    server.env["TZ"] = f"Etc/GMT{hours_west:+d}"
    with server:
        yield server


def test_keys_move_the_camera_and_reach_buildings_and_sleepers(page, at_night):
    def view():
        page.evaluate("village.draw()")
        a, b = (page.evaluate("id => village.locate(id)", id) for id in ("post_office", "cinema"))
        return {
            "x": a["x"],
            "size": math.hypot(b["x"] - a["x"], b["y"] - a["y"]),
            "tilt": b["y"] - a["y"],
        }

    at_night.send(PLEX)
    page.set_viewport_size({"width": 480, "height": 360})
    open_island(page, f"{at_night.url}/?debug&quality=simple#key={at_night.key}")
    press, whole = page.keyboard.press, view()
    for key, measure, sign in [
        ("ArrowRight", "tilt", None),
        ("+", "size", 1),
        ("Shift+ArrowLeft", "x", 1),
    ]:
        press(key)
        change = view()[measure] - whole[measure]
        assert (change * sign if sign else abs(change)) > 3
        press("0")
    assert view() == pytest.approx(whole, abs=1)

    press("Tab")
    skip = page.get_by_role("button", name="Skip to the register")
    expect(skip).to_be_focused()
    press("Enter")
    register = page.get_by_role("main", name="The register")
    expect(register).to_be_focused()
    row = register.get_by_role("button", name="plex")
    tab_to(row)
    card(page, "Cinema")
    press("b")
    card(page, "Mill")
    press("Escape")
    expect(row).to_be_focused()
    press("Escape")
    expect(register).to_have_count(0)
    expect(skip).to_be_focused()

    press("z")
    sleeper = page.locator(".card")
    expect(sleeper).to_be_focused()
    tab_to(sleeper.get_by_role("button", name="Wake"))
    expect(sleeper.get_by_role("button", name="is up")).to_be_focused()
    press("Escape")

    press("?")
    card(page, "Shortcuts").get_by_label("Use letters").press("Space")
    press("Escape")
    press("b")
    tab_to(page.locator(".legend summary"))
    expect(page.locator(".card")).to_have_count(0)
    tab_to(page.get_by_role("button", name="Follow the action"), "Shift+Tab")
    wait_until(page, "(village.draw(), document.querySelector('.stalker-card'))")
    assert_accessible(page)


def test_each_card_is_reached_by_keys_and_axe_finds_no_fault(screen, server):
    def visit(control, title):
        tab_to(control)
        opened = card(screen, title)
        assert_accessible(screen)
        return opened

    def close_to(control):
        screen.keyboard.press("Escape")
        expect(control).to_be_focused()

    screen.goto(server.url)
    screen.get_by_label("Key").fill(server.key)
    assert_accessible(screen)
    screen.keyboard.press("Enter")
    card(screen, "All quiet so far")
    assert_accessible(screen)
    screen.keyboard.press("Escape")

    callers = Callers(server)
    callers.ask("investigator", "gate")
    callers.report(title="Errors in the log")
    callers.post_plan()
    server.send(*(PLEX | {"name": f"plex {number}"} for number in range(30)))
    for name, title in [
        ("Read the story so far", "The story so far"),
        ("Open the case desk", "Needs you"),
    ]:
        button = screen.get_by_role("button", name=name)
        visit(button, title)
        close_to(button)
    for search, name, title in [
        ("case 1", "Case 1", "Errors in the log"),
        ("plex 12", "plex 12", "Cinema"),
        ("nora", "Nora", "Nora"),
    ]:
        screen.keyboard.press("/")
        expect(screen.get_by_role("searchbox")).to_be_focused()
        screen.keyboard.press("Control+A")
        screen.keyboard.type(search)
        row = screen.get_by_role("main").get_by_role("button", name=name, exact=True)
        opened = visit(row, title)
        if name == "Nora":
            tab_to(opened.get_by_role("tab", name="Now"))
            screen.keyboard.press("ArrowRight")
            expect(opened.locator(".friendships")).to_be_visible()
            assert_accessible(screen)
        close_to(row)
