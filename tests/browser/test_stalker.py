"""Stalker mode in the page."""

import math

import pytest
from playwright.sync_api import expect

from tests.support import film
from tests.support.browser import file_server, open_island, wait_until
from village_server.cli.demo import write_site

SMALL = {"width": 480, "height": 300}
MINUTES = 3


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("film")
    write_site(folder)
    messages = film.record(folder, 1, MINUTES)
    with file_server(folder) as url:
        yield f"{url}/?debug&camera=stalker", messages


def shots_in(messages):
    return [shot for message in messages for shot in getattr(message, "shots", [])]


def test_on_a_phone_events_are_framed_in_time_and_the_lens_touches_nothing(new_page, site):
    url, messages = site
    page = new_page(viewport={"width": 180, "height": 390})
    open_island(page, url)
    seen = film.watch(page, messages, 60 * MINUTES)
    assert len(seen["events"]) >= 3
    assert max(film.delays(seen["events"])) < 2.5
    assert seen["frames"]["good"] > 0.98 * seen["frames"]["held"] > 1000
    assert seen["frames"]["behind"] < 0.05 * seen["frames"]["held"]
    assert [fault for fault in seen["faults"] if fault["what"] == "touch"] == []

    # The judge can tell when all is not well.
    assert page.evaluate("village.touches([-1, 2, -9.2])") == "town_hall"
    assert page.evaluate("village.touches([-1, 5, -14], [-1, 5, 0])") == "town_hall"
    page.keyboard.press("c")
    page.evaluate("village.look([-1, 0.5, -14], [-1, 1, 0], 90), village.step(0)")
    assert page.evaluate("village.sees('less').clear") is False


def test_with_reduced_motion_nothing_flies_and_a_wave_is_a_nod(new_page, site):
    url, messages = site
    flight = next(
        shot
        for shot in shots_in(messages)
        if shot.move == "crane" and shot.settles > shot.keys[0][0] + 2
    )
    noticed = film.noticed(shots_in(messages))[0]
    seen = {}
    for motion in ("no-preference", "reduce"):
        page = new_page(viewport=SMALL, reduced_motion=motion)
        open_island(page, f"{url}&quality=simple")
        page.evaluate("time => village.seek(time)", flight.keys[0][0] - 0.2)
        before = page.evaluate("village.shot().lens")
        page.evaluate("time => village.step(time)", (flight.settles - flight.keys[0][0]) / 2 + 0.2)
        aloft = page.evaluate("village.shot()")
        page.evaluate("time => village.seek(time)", noticed.notice.at + 1)
        page.evaluate("village.step(0)")
        seen[motion] = (
            aloft["moving"],
            math.dist(aloft["lens"], before) > 2,
            page.evaluate("village.shot().gesture"),
        )
    wave = "jump_wave" if noticed.notice.hops else "wave"
    assert seen == {"no-preference": (True, True, wave), "reduce": (False, False, "nod")}


@pytest.mark.parametrize("viewport", [SMALL, {"width": 180, "height": 390}])
def test_with_reduced_motion_an_order_is_two_stills_and_its_tube_is_in_sight(
    new_page, tmp_path, viewport
):
    write_site(tmp_path)
    cues = (
        cue
        for message in film.record(tmp_path, 1, 1, "order")
        for cue in getattr(message, "cues", [])
    )
    parachute = next(cue for cue in cues if cue.kind == "effect" and cue.name == "parachute")
    with file_server(tmp_path) as url:
        page = new_page(viewport=viewport, reduced_motion="reduce")
        open_island(page, f"{url}/?debug&camera=stalker&quality=simple")
        frames = page.evaluate(
            """async (time) => {
                const frames = [];
                await village.seek(time);
                await village.step(0);
                while (village.shot().id === (frames[0] ?? village.shot()).id) {
                    frames.push({ ...village.shot(), foreman: village.sees("foreman") });
                    await village.step(0.2);
                }
                return frames;
            }""",
            parachute.start + 0.1,
        )
    for subject in ("parachute", "foreman"):
        still = [frame for frame in frames if frame["subject"] == subject]
        assert len(still) > 10
        assert max(math.dist(frame["lens"], still[0]["lens"]) for frame in still) < 0.01
        assert all(frame["onScreen"] and frame["foreman"]["onScreen"] for frame in still)


def test_the_press_that_ends_the_film_selects_nobody(new_page, site):
    url, messages = site
    page = new_page(viewport=SMALL)
    open_island(page, f"{url}&quality=simple")
    page.evaluate("document.querySelector('.tuning').hidden = true")
    page.evaluate("time => village.seek(time)", film.noticed(shots_in(messages))[0].notice.at)
    page.evaluate("village.step(0), village.draw()")
    middle = SMALL["width"] / 2, SMALL["height"] / 2
    page.mouse.click(*middle)
    expect(page.get_by_role("button", name="Follow the action")).to_have_attribute(
        "aria-pressed", "false"
    )
    assert page.locator(".card").count() == 0
    page.mouse.click(*middle)
    expect(page.locator(".card")).to_be_visible()


@pytest.mark.parametrize("size", [(390, 664), (667, 375)])
def test_on_a_phone_the_button_goes_on_to_the_next_thing(new_page, server, size):
    page = new_page(viewport={"width": size[0], "height": size[1]}, reduced_motion="reduce")
    server.send({"kind": "run_started", "name": "mail-digest"})
    server.send({"kind": "run_ended", "name": "mail-digest", "ok": False})
    open_island(page, f"{server.url}/?debug&quality=simple#key={server.key}")
    page.evaluate("document.querySelector('.tuning').hidden = true")
    button, card = page.get_by_role("button", name="Go to what needs you"), page.locator(".card")
    for text in ("Case 1", "Nora", "Case 1"):
        button.click()
        expect(card).to_contain_text(text)
    page.keyboard.press("Escape")
    button.click()
    expect(card).to_contain_text("Nora")
    expect(card).not_to_contain_text("Case 1")


def test_live_the_button_starts_the_film_and_a_touch_or_the_owners_key_ends_it(new_page, server):
    page = new_page(viewport=SMALL, reduced_motion="reduce")
    page.goto(f"{server.url}/?debug&quality=simple#key={server.key}")
    server.send({"kind": "run_started", "name": "mail-digest"})
    wait_until(page, "window.village?.ready")
    page.keyboard.press("Escape")
    page.evaluate(
        """() => new MutationObserver((changes) => {
            const added = changes.flatMap(({ addedNodes }) => [...addedNodes]);
            window.dissolved ||= added.some(({ className }) => className === "dissolving");
        }).observe(document.getElementById("theatre"), { childList: true })"""
    )
    button = page.get_by_role("button", name="Follow the action")
    button.click()
    wait_until(page, "village.shot().kind && window.dissolved")

    server.send({"kind": "run_ended", "name": "mail-digest", "ok": False})
    expect(page.locator(".stalker-card")).to_contain_text("Nora")
    expect(page.get_by_role("table", name="Candidates")).to_contain_text("trouble")
    before, after = page.evaluate(
        """() => {
            const before = village.shot();
            document.querySelector("#theatre canvas").dispatchEvent(new WheelEvent("wheel"));
            village.draw();
            return [before, village.shot()];
        }"""
    )
    assert (before["id"][:4], after["id"]) == ("shot", "free")
    assert math.dist(before["lens"], after["lens"]) < 0.5
    expect(button).to_have_attribute("aria-pressed", "false")

    page.keyboard.press("c")
    wait_until(page, "village.shot().kind")
    page.keyboard.press("n")  # The failure has become a case, and cases come first.
    expect(page.locator(".card")).to_contain_text("Case 1")
    page.get_by_role("button", name="Go to what needs you").dispatch_event("click")
    wait_until(page, "village.shot().id === 'follow' && village.shot().subject === 'nora'")
