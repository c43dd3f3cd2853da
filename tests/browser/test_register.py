"""The register, which is the whole page where there is no WebGL."""

from playwright.sync_api import expect

from tests.support.a11y import assert_accessible
from tests.support.browser import NO_WEBGL, touch

MARKUP = "<img src=x onerror=alert(1)>"


def service(name, state="up"):
    return {"kind": "service", "name": name, "state": state, "building": "cinema"}


def turn_to(page, title):
    touch(page.get_by_role("list", name="Tables").get_by_role("button", name=title))
    return page.get_by_role("table", name=title)


def test_searching_sorting_paging_and_a_jobs_history(screen, server):
    server.send(*(service(f"web {number}") for number in range(1, 61)), service("Café", "crashed"))
    for seconds, ok in [(4, True), (90, False), (6, True)]:
        server.send({"kind": "run_ended", "name": "backup", "ok": ok, "duration": seconds})
    screen.goto(f"{server.url}/#key={server.key}")
    register = screen.get_by_role("main", name="The register")
    expect(register.get_by_role("table", name="Wrong or waiting")).to_contain_text("Café")
    expect(register.get_by_role("table", name="Residents")).to_be_visible()
    assert_accessible(screen)

    services = turn_to(screen, "Services")
    names = services.get_by_role("rowheader")
    expect(names).to_have_text(["Café", *(f"web {number}" for number in range(1, 50))])
    touch(register.get_by_role("button", name="Next page"))
    expect(names.last).to_have_text("web 60")
    for direction in ("ascending", "descending"):
        touch(services.get_by_role("button", name="Name"))
        expect(services.locator("[aria-sort]")).to_have_attribute("aria-sort", direction)
    expect(names.first).to_have_text("web 60")

    search = register.get_by_role("searchbox")
    search.fill("CINEMA cafe")
    expect(names).to_have_text(["Café"])
    search.fill(MARKUP)
    expect(register).to_contain_text(f"No entry has “{MARKUP}”")
    search.press("Escape")

    jobs = turn_to(screen, "Jobs")
    summary = "3 runs, 1 failed. Usually 6.0 s, at most 1 min 30 s."
    expect(jobs.get_by_role("img", name=summary)).to_be_visible()
    touch(jobs.get_by_role("button", name="backup"))
    card = screen.get_by_role("region", name="backup")
    touch(card.get_by_text("Each run"))
    server.ping("backup/fail")
    outcomes = card.get_by_role("table").locator("td:first-of-type")
    expect(outcomes).to_have_text(["failed", "succeeded", "failed", "succeeded"])
    assert_accessible(screen)


def test_news_is_one_sentence_and_moves_no_row_under_focus_or_pointer(page, server):
    server.send(*map(service, "abcdef"))
    page.add_init_script(NO_WEBGL)
    page.goto(f"{server.url}/#key={server.key}")
    services = turn_to(page, "Services")
    names, chosen = (
        services.get_by_role("rowheader"),
        services.get_by_role("button", name="b", exact=True),
    )
    chosen.focus()

    server.send({"kind": "service_removed", "name": "b"})
    for name in "cdef":
        server.send(service(name, "crashed"))
    expect(services.locator(".standing")).to_have_text(["up", "gone", *["crashed"] * 4])
    expect(names).to_have_text(list("abcdef"))
    expect(chosen).to_be_focused()
    expect(page.locator("#announcer")).to_have_text(
        "4 new troubles: c crashed, d crashed and 2 more."
    )

    offer = page.get_by_role("button", name="Show what has changed")
    offer.focus()
    server.send(service("a", "paused"))
    expect(services.locator(".standing").first).to_have_text("paused")
    expect(offer).to_be_focused()
    page.keyboard.press("Enter")
    expect(names).to_have_text(list("cdefa"))
    names.first.hover()
    server.send(service("c"))
    expect(services.locator(".standing").first).to_have_text("up")
    expect(names).to_have_text(list("cdefa"))
    page.mouse.move(0, 0)
    expect(names).to_have_text(list("defca"))


def test_on_a_tape_it_asks_for_nothing_but_the_exports_files(screen, demo_url):
    replies = []
    screen.on("response", lambda reply: replies.append(reply))
    screen.goto(demo_url)
    expect(turn_to(screen, "Buildings")).to_contain_text("Cinema")
    expect(turn_to(screen, "Jobs").get_by_role("img").first).to_be_visible()
    assert [r.url for r in replies if not (r.ok and r.url.startswith(demo_url))] == []
