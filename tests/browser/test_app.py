"""The installed app: keys and pairing, sheets, the cached shell, and new versions."""

import io
import re

import pytest
import segno
from PIL import Image
from playwright.sync_api import expect

from tests.support.a11y import assert_accessible
from tests.support.browser import NO_WEBGL, SCREENS, touch, wait_until
from tests.support.server import bearer

MARKUP = "<img src=x onerror=alert(1)>"
SQUARES = """path => {
    const side = path.ownerSVGElement.viewBox.baseVal.width - 8;
    const row = (y) => Array.from({ length: side }, (_, x) =>
        Number(path.isPointInStroke(new DOMPoint(x + 0.5, y + 0.5))));
    return Array.from({ length: side }, (_, y) => row(y));
}"""
NOTE_THE_MIST = """addEventListener("pagehide", () => {
    sessionStorage.mist = document.querySelector(".mist").dataset.state;
})"""
SET_HIDDEN = """hidden => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def new_phone(new_page, **options):
    phone = new_page(**SCREENS["iphone"], **options)
    phone.add_init_script(NO_WEBGL)
    return phone


def test_a_key_is_made_watched_and_revoked_and_a_phone_is_paired(server, screen, new_page):
    screen.goto(f"{server.url}/#key={server.key}&settings=keys")
    keys = screen.get_by_role("region", name="Keys")
    keys.get_by_label("Name").fill(MARKUP)
    touch(button(keys, "Make the key"))
    key = keys.locator(".ticket code").inner_text()
    server.http.get(f"/ping/{key}/backup").raise_for_status()
    server.http.get("/api/state", headers=bearer(key))
    touch(button(keys, "Done"))
    keys.get_by_label("Name").fill(MARKUP)
    touch(button(keys, "Make the key"))
    expect(keys.get_by_role("alert")).to_contain_text("already a key")
    sender = keys.get_by_role("listitem").filter(has_text=MARKUP)
    expect(sender).to_contain_text(re.compile("Last report .*Refused .* the scope view"))
    touch(button(sender, f"Revoke {MARKUP}"))
    assert_accessible(screen)
    touch(button(sender, "Revoke now"))
    expect(sender).to_have_count(0)
    assert server.http.get(f"/ping/{key}/backup").status_code == 401

    screen.goto(f"{server.url}/#settings=devices")
    devices = screen.get_by_role("region", name="Devices")
    devices.get_by_label("Address").fill("http://village.test")
    touch(button(devices, "Pair to view only"))
    link = devices.locator(".ticket .command code").inner_text()
    drawn = devices.locator(".qr path").evaluate(SQUARES)
    assert drawn == [list(row) for row in segno.make_qr(link, error="m").matrix]
    assert_accessible(screen)

    # As its proxy, our own server gives the phone an address that is plain HTTP and not loopback.
    phone = new_phone(new_page, proxy={"server": server.url})
    phone.goto(f"{link}&settings=app")
    expect(phone.get_by_role("region", name="Settings")).to_contain_text("for the owner alone")
    assert not phone.evaluate("isSecureContext")
    phone.context.clear_cookies()  # As in a Home Screen app.
    phone.goto(link)
    expect(phone.get_by_role("alert")).to_contain_text("used up")
    assert_accessible(phone)
    phone.get_by_label("Pairing code").fill(devices.locator(".code").inner_text().lower())
    touch(button(phone, "Pair"))
    expect(phone.get_by_role("region", name="Sign in again")).to_have_count(0)

    touch(button(devices, "Done"))
    viewers = devices.get_by_role("listitem").filter(has_text="view")
    expect(viewers).to_have_count(2)
    touch(viewers.first.get_by_role("button"))
    touch(button(viewers.first, "Sign out now"))
    expect(viewers).to_have_count(1)
    assert phone.evaluate("fetch('api/state').then(reply => reply.status)") == 401


def test_plain_http_says_what_needs_https_and_a_card_is_a_sheet(server, new_page):
    phone = new_phone(new_page, proxy={"server": server.url})
    device = phone.context.new_cdp_session(phone)
    device.send("Emulation.setSafeAreaInsetsOverride", {"insets": {"top": 59, "bottom": 34}})
    phone.goto(f"http://village.test/#key={server.key}")
    sheet = phone.get_by_role("region", name="All quiet so far")
    grip = button(sheet, "Enlarge")

    def drag(part, down):
        box = part.bounding_box()
        for kind, by in [("touchStart", 0), ("touchMove", down / 2), ("touchMove", down)]:
            points = [{"x": box["x"] + 20, "y": box["y"] + 20 + by}]
            device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    expect(grip).to_have_attribute("aria-pressed", "false")
    assert_accessible(phone)
    body = sheet.locator(".card-body").bounding_box()
    assert round(body["y"] + body["height"]) == 852 - 34
    drag(grip, -120)
    expect(grip).to_have_attribute("aria-pressed", "true")
    assert sheet.bounding_box() == {"x": 0, "y": 59, "width": 393, "height": 852 - 59}
    drag(sheet.locator(".card-body"), 120)
    expect(grip).to_have_attribute("aria-pressed", "false")
    drag(sheet.locator("header"), 120)
    expect(sheet).to_have_count(0)

    phone.goto("http://village.test/#settings=app")
    rows = phone.get_by_role("region", name="Home Screen app").locator(".row .state")
    expect(rows).to_have_text(["works", "needs HTTPS", "needs HTTPS", "needs HTTPS"])
    assert_accessible(phone)


def test_the_shell_opens_offline_and_keeps_no_data(server, screen):
    server.send({"kind": "service", "name": "plex", "state": "crashed"})
    screen.goto(f"{server.url}/#key={server.key}")
    trouble = screen.get_by_label("Summary").get_by_role("button", name="plex crashed")
    expect(trouble).to_be_visible()
    screen.evaluate("navigator.serviceWorker.ready")
    device = screen.context.new_cdp_session(screen)
    assert device.send("Page.getAppManifest")["errors"] == []
    for icon in server.http.get("/manifest.webmanifest").json()["icons"]:
        width, height = Image.open(io.BytesIO(server.http.get(icon["src"]).content)).size
        assert icon["sizes"] == f"{width}x{height}"

    screen.reload()
    expect(trouble).to_be_visible()
    server.kill()
    device.send("Network.clearBrowserCache")
    screen.reload()
    notice = screen.get_by_role("region", name="The island is out of reach")
    expect(notice).to_be_visible()
    wait_until(screen, "document.querySelector('.portrait').naturalWidth")
    assert "plex" not in screen.content()
    assert_accessible(screen)
    kept = screen.evaluate(
        """async () => {
            const cache = await caches.open((await caches.keys())[0]);
            return (await cache.keys()).map(({ url }) => new URL(url).pathname);
        }"""
    )
    assert [path for path in kept if not path.startswith("/assets/")] == ["/"]

    # The picture's code could not be fetched, so the page begins again once it can.
    with screen.expect_event("load"):
        server.start()
    expect(trouble).to_be_visible()


@pytest.mark.parametrize("size", SCREENS)
def test_a_new_version_waits_for_typing_and_makes_no_loop(server, new_page, size):
    page = new_page(**SCREENS[size], service_workers="block")
    page.add_init_script(NO_WEBGL)
    page.clock.install()
    page.goto(f"{server.url}/#key={server.key}&settings=keys")
    page.get_by_role("region", name="Keys").get_by_label("Name").fill("half a na")
    page.evaluate("document.activeElement.blur()")

    def announce_a_version_that_never_comes(route):
        if route.request.is_navigation_request():
            route.continue_()
        else:
            route.fulfill(body='<html data-build="newer">')

    def come_to_the_front():
        page.evaluate(SET_HIDDEN, True)
        with page.expect_request("**/api/stream"), page.expect_request_finished(is_the_page):
            page.evaluate(SET_HIDDEN, False)
        page.evaluate("fetch('healthz')")  # By its end, the page has read the earlier answer.
        page.clock.run_for(3_000)

    def is_the_page(request):
        return request.url == f"{server.url}/"

    page.route(f"{server.url}/", announce_a_version_that_never_comes)
    come_to_the_front()
    expect(page.locator(".mist")).to_have_count(0)
    expect(page.get_by_label("Name", exact=True)).to_have_value("half a na")

    page.evaluate(NOTE_THE_MIST)
    with page.expect_event("load"):
        touch(button(page, "Close"))
    assert page.evaluate("sessionStorage.mist") == "rolling"
    come_to_the_front()
    with page.expect_event("load"):
        page.clock.fast_forward("01:00")
    page.evaluate("window.isSamePage = true")
    come_to_the_front()
    page.clock.fast_forward("10:00")
    page.clock.run_for(3_000)
    expect(page.locator(".mist")).to_have_count(0)
    assert page.evaluate("window.isSamePage")
