"""Opens the contact-sheet page in a headless browser."""

import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import urlparse

from playwright.sync_api import Error, Page, Route, sync_playwright

from blender.project import CACHE, WEB, BuildError, node_tool

SITE = CACHE / "cast" / "sheet"
# Software rendering, so that the pictures do not depend on the machine's graphics card.
FLAGS = [
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]


def serve(route: Route) -> None:
    """Answers the page's requests from disk, so that no server is needed."""
    path = SITE / urlparse(route.request.url).path[1:]
    if path.is_file():
        route.fulfill(path=path)
    else:
        route.fulfill(status=404)


@contextmanager
def open_studio() -> Iterator[Page]:
    config = "src/sheet/vite.config.ts"
    subprocess.run(
        [node_tool("vite"), "build", "-c", config, "--outDir", SITE], cwd=WEB, check=True
    )
    with sync_playwright() as playwright:
        try:
            browser = playwright.chromium.launch(
                executable_path=shutil.which("chromium"), args=FLAGS
            )
            page = browser.new_page()
            page.on("console", lambda note: print(note.text) if note.type == "error" else None)
            page.route("**/*", serve)
            page.goto("http://localhost/sheet.html?driven")
            yield page
        except Error as error:
            raise BuildError(error.message.splitlines()[0]) from error
