"""Real Chromium, and what tests do with the page."""

import functools
import threading
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from playwright.sync_api import expect, sync_playwright

from tests.support.processes import program

FLAGS = [
    *("--disable-background-networking", "--disable-component-update", "--disable-sync"),
    *("--disable-quic", "--no-first-run"),
    # Mesa's software renderer is twice as fast as Chromium's own, which is the fallback.
    *("--use-angle=gl-egl", "--ignore-gpu-blocklist", "--enable-unsafe-swiftshader"),
]
# From then on, `linked` is the number of shaders that the page has had to build.
COUNT_LINKS = """() => {
    window.linked = 0;
    const link = WebGL2RenderingContext.prototype.linkProgram;
    WebGL2RenderingContext.prototype.linkProgram = function (program) {
        linked++;
        return link.call(this, program);
    };
}"""
NO_WEBGL = """{
    const real = HTMLCanvasElement.prototype.getContext;
    HTMLCanvasElement.prototype.getContext = function (kind, options) {
        return kind === "2d" ? real.call(this, kind, options) : null;
    };
}"""
SCREENS = {
    "desktop": {"viewport": {"width": 1280, "height": 800}},
    "iphone": {"viewport": {"width": 393, "height": 852}, "is_mobile": True, "has_touch": True},
}
PATIENCE_MS = 60_000
expect.set_options(timeout=PATIENCE_MS)


@contextmanager
def chromium():
    path = program("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=FLAGS)
        try:
            yield browser
        finally:
            browser.close()


def wait_until(page, expression):
    """Playwright's own way to wait uses eval, which the page's content policy forbids."""
    for _ in range(PATIENCE_MS // 50):
        if page.evaluate(f"() => Boolean({expression})"):
            return
        page.wait_for_timeout(50)
    raise AssertionError(f"This never became true: {expression}")


def open_island(page, url):
    """Wait for the whole picture, drawing no more than it takes: in software a frame is slow."""
    page.goto(url)
    wait_until(page, "window.village")
    page.evaluate("village.hold()")
    wait_until(page, "village.ready || (village.stats().frames < 2 && village.draw())")


def touch(target):
    """A tap on a touch screen, and a click on any other."""
    if target.page.evaluate("navigator.maxTouchPoints"):
        target.tap()
    else:
        target.click()


def lose_context(page):
    page.evaluate(
        """() => {
            window.gl = document.querySelector("#theatre canvas").getContext("webgl2");
            window.loser = gl.getExtension("WEBGL_lose_context");
            loser.loseContext();
        }"""
    )
    wait_until(page, "gl.isContextLost()")


def restore_context(page):
    page.evaluate("loser.restoreContext()")
    wait_until(page, "!gl.isContextLost()")


class _QuietFiles(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@contextmanager
def file_server(folder):
    """Yields the address of a plain file server."""
    handler = functools.partial(_QuietFiles, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
