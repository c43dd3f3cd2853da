"""Every page, without WebGL: from asking until it shows and has no more to fetch."""

import re
import time
from functools import partial

from tests.support.browser import NO_WEBGL, SCREENS, chromium
from tests.support.processes import ROOT

ROUNDS = 3
# `shown` ends once something matches, nothing is being fetched, and two frames have been drawn.
WATCH = """{
    let fetching = 0;
    const counted = (real) => function (...given) {
        fetching++;
        return real.apply(this, given).finally(() => fetching--);
    };
    window.fetch = counted(fetch);
    Response.prototype.json = counted(Response.prototype.json);
    window.shown = async (selector) => {
        const giveUp = performance.now() + 20000;
        for (let calm = 0; calm < 2; ) {
            await new Promise(requestAnimationFrame);
            calm = document.querySelector(selector) && !fetching ? calm + 1 : 0;
            if (performance.now() > giveUp) throw new Error(`Nothing shows as ${selector}`);
        }
    };
}"""
SECTIONS = re.findall(
    r'(?m)^  \["(\w+)",', (ROOT / "village_web/src/ui/settings/sections.ts").read_text()
)
# Each has its fragment, and what shows that it is there.
LINKED = {
    "needs-you": ".card",
    "case=1": ".card [aria-label=Timeline] li",
    "gazette": ".card article",
} | {f"settings={id}": ".card.settings .leaf" for id in SECTIONS}
IN_THE_MENU = {"Connect a source": ".card", "Shortcuts": ".card", "Time machine": ".dock"}
CARDS = {"Jobs": "a job's card", "Buildings": "a building's card", "Residents": "a resident's card"}


def until(page, selector, act):
    began = time.perf_counter()
    act()
    page.evaluate("selector => shown(selector)", selector)
    return time.perf_counter() - began


def pressing(page, button, selector):
    button.wait_for()
    return until(page, selector, lambda: button.dispatch_event("click"))


def close_card(page):
    until(page, "body:not(:has(.card))", lambda: page.keyboard.press("Escape"))


def tabs_in(page, card):
    for tab in page.locator(".card").get_by_role("tab").all()[1:]:
        yield f"{card}, {tab.inner_text()}", pressing(page, tab, ".card")


def tour(page, server):
    yield "sign-in", until(page, "form input", lambda: page.goto(server.url))
    page.goto("about:blank")
    yield (
        "first load",
        until(page, "main table", lambda: page.goto(f"{server.url}/#key={server.key}")),
    )
    for tab in page.get_by_role("list", name="Tables").get_by_role("button").all()[1:]:
        title = re.match(r"[A-Za-z ]+", tab.inner_text())[0].strip()
        yield f"register, {title}", pressing(page, tab, "main")
        if title in CARDS:
            yield CARDS[title], pressing(page, page.locator("main tbody button").first, ".card")
            yield from tabs_in(page, CARDS[title])
            close_card(page)
    yield "story", pressing(page, page.get_by_label("Read the story so far"), ".card [role=tab]")
    yield from tabs_in(page, "story")
    for fragment, selector in LINKED.items():
        close_card(page)
        follow = partial(page.evaluate, "fragment => { location.hash = fragment }", fragment)
        yield f"#{fragment}", until(page, selector, follow)
    for label, selector in IN_THE_MENU.items():
        close_card(page)
        page.get_by_label("More", exact=True).click()
        yield label, pressing(page, page.locator(".menu").get_by_text(label), selector)
    wall = f"{server.url}/?wall#key={server.add_key('view', f'wall-{time.time_ns() % 10**6}')}"
    yield "wall", until(page, ".wall .clock", lambda: page.goto(wall))


def page_times(server):
    with chromium() as browser:
        for _ in range(ROUNDS):
            with browser.new_context(**SCREENS["desktop"]) as context:
                context.add_init_script(NO_WEBGL + WATCH)
                yield from ((f"Page: {what}", s) for what, s in tour(context.new_page(), server))
