"""The page as its owner uses it."""

import math

from playwright.sync_api import expect

from tests.support.browser import open_island, wait_until

SIMPLE = "?debug&quality=simple"


def open_live(page, server):
    open_island(page, f"{server.url}/{SIMPLE}#key={server.key}")


def tap(page, id):
    page.evaluate("village.draw()")
    page.mouse.click(**page.evaluate("id => village.locate(id)", id))


def spread(page):
    """How far apart two buildings are on screen, and at what slope."""
    page.evaluate("village.draw()")
    a, b = (page.evaluate("id => village.locate(id)", id) for id in ("post_office", "cinema"))
    return math.hypot(b["x"] - a["x"], b["y"] - a["y"]), b["y"] - a["y"]


def test_first_run_is_quiet_with_commands_that_work_and_a_demo(new_page, server):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    open_island(page, server.link().replace("#", f"{SIMPLE}#"))
    card = page.get_by_role("region", name="All quiet so far")
    expect(card).to_be_visible()
    assert page.evaluate("village.buildings()") == {}
    expect(page.locator(".tag:not(.zzz)")).to_have_count(0)

    card.get_by_role("link", name="Watch the demo").click()
    expect(page.get_by_role("navigation", name="Summary")).to_contain_text("This server is made up")
    page.get_by_role("link", name="Back to mine").click()
    wait_until(page, "window.village?.ready")
    page.evaluate("village.hold()")

    for way in ("Jobs send animals", "pings Healthchecks", "Any other service"):
        section = page.locator("details", has_text=way)
        section.locator("summary").click()
        section.get_by_role("button", name="Copy").click()
        expect(section.get_by_role("button")).to_have_text("Copied")
        server.shell(page.evaluate("navigator.clipboard.readText()").replace("sleep 60", "true"))
    state = server.state()
    assert [job["name"] for job in state["jobs"]] == ["mail-digest", "nightly-backup"]
    assert [service["building"] for service in state["services"]] == ["storehouse"]


def test_signing_in_by_form(page, server):
    page.goto(f"{server.url}/{SIMPLE}")
    for key, problem in [("vk_wrong", "not known"), (server.add_key("jobs"), "scope view")]:
        page.get_by_label("Key").fill(key)
        page.get_by_role("button", name="Sign in").click()
        expect(page.get_by_role("alert")).to_contain_text(problem)
    page.get_by_label("Key").fill(f" {server.link()} ")
    page.keyboard.press("Enter")
    expect(page.get_by_role("region", name="All quiet so far")).to_be_visible()


def test_a_job_starts_and_its_animal_says_so_walks_to_work_and_has_a_card(page, server):
    server.ping("other")
    open_live(page, server)
    server.send({"kind": "run_progress", "name": "Mum's mail & post", "tokens": 12_345})
    wait_until(page, "(village.draw(), document.querySelector('.bubble'))")
    expect(page.locator(".bubble .fact")).to_have_text("Mum's mail & post has started.")
    expect(page.locator(".bubble .who")).to_have_text("Nora")
    wait_until(page, "village.actors().find(({ id }) => id === 'nora').activity === 'sort'")
    tap(page, "nora")
    card = page.get_by_role("region", name="Nora")
    for text in ("At work at the post office", "Running for", "12,345", "From a signal"):
        expect(card).to_contain_text(text)
    page.evaluate("village.draw()")
    shot = page.evaluate("village.shot()")
    # On a live stage somebody may be walking by, so `clear` is asked only of a tape.
    assert (shot["subject"], shot["onScreen"]) == ("nora", True)
    page.keyboard.press("Escape")
    expect(card).to_have_count(0)


def test_trouble_is_named_in_the_corner_and_leads_to_its_building(page, server):
    server.send({"kind": "service", "name": "plex", "state": "up", "building": "cinema"})
    open_live(page, server)
    server.send({"kind": "service", "name": "plex", "state": "crashed", "building": "cinema"})
    page.get_by_role("button", name="plex crashed").click()
    expect(page.get_by_role("region", name="Cinema")).to_contain_text("plex")
    expect(page).to_have_title("(1) The Village")
    assert page.evaluate("village.buildings()") == {"cinema": "down"}


def test_dragging_orbits_and_opens_no_card(page, demo_url):
    open_island(page, demo_url + SIMPLE)
    _, level = spread(page)
    page.mouse.move(480, 480)
    page.mouse.down()
    page.mouse.move(560, 480)
    page.mouse.up()
    assert abs(spread(page)[1] - level) > 20
    expect(page.locator(".card")).to_have_count(0)
    page.get_by_role("button", name="Show the whole island").click()
    assert abs(spread(page)[1] - level) < 1


def test_pinching_zooms_on_a_phone(new_page, demo_url):
    page = new_page(viewport={"width": 390, "height": 760}, has_touch=True, is_mobile=True)
    open_island(page, demo_url + SIMPLE)
    before, _ = spread(page)
    touch = page.context.new_cdp_session(page)
    for kind, gap in [("touchStart", 30), ("touchMove", 60), ("touchMove", 120)]:
        fingers = [{"x": 195 + side * gap, "y": 600, "id": side + 1} for side in (-1, 1)]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
        spread(page)  # The camera takes one move a frame.
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert spread(page)[0] > 2 * before
    expect(page.locator(".card")).to_have_count(0)


def set_hidden(page, hidden):
    page.evaluate(
        """value => {
            Object.defineProperty(document, "hidden", { value, configurable: true });
            document.dispatchEvent(new Event("visibilitychange"));
        }""",
        hidden,
    )


def test_a_hidden_page_is_no_viewer_and_comes_back_up_to_date(page, server):
    open_live(page, server)
    with page.expect_event("requestfailed", lambda request: "api/stream" in request.url):
        set_hidden(page, True)
    server.ping("backup/fail")
    set_hidden(page, False)
    expect(page.get_by_role("button", name="backup failed").first).to_be_visible()


def test_old_facts_do_not_pass_for_live_while_a_new_connection_hangs(page, server):
    server.send({"kind": "service", "name": "plex", "state": "up", "building": "cinema"})
    open_live(page, server)
    page.clock.install()
    page.route("**/api/stream", lambda route: None)
    set_hidden(page, False)
    page.clock.run_for(2_000)
    assert "Last seen: 1 service up" in page.get_by_role("navigation", name="Summary").inner_text()
    assert page.evaluate("village.buildings()") == {"cinema": "unknown"}


def test_a_burst_of_trouble_leaves_the_island_in_view_on_a_phone(new_page, server):
    page = new_page(viewport={"width": 390, "height": 760})
    server.ping("other")
    open_live(page, server)
    for name in ("mail", "backup", "dns", "security", "media"):
        server.ping(f"{name}/fail")
    expect(page.get_by_role("navigation", name="Summary")).to_contain_text("and 4 more")
    wait_until(page, "(village.draw(), document.querySelector('.bubble.trouble'))")
    assert page.locator(".bubble").count() == 1
    page.get_by_role("button", name="and 4 more").click()
    expect(
        page.get_by_role("table", name="Wrong or waiting").get_by_role("rowheader")
    ).to_have_count(5)


def test_the_probe_is_only_there_with_debug(page, demo_url):
    page.goto(f"{demo_url}?quality=simple")
    expect(page.locator("canvas")).to_be_visible()
    expect(page.get_by_role("navigation", name="Summary")).to_contain_text("Demo")
    assert page.evaluate("typeof village") == "undefined"
