"""The register, with as many services and jobs as a village may hold."""

import random
import time

from playwright.sync_api import expect

from tests.support.browser import NO_WEBGL, SCREENS, chromium
from tests.support.server import Server
from village_server import limits

PAINTED = "() => new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"
CHANGES = 200


def _service(number, state="up"):
    name = f"{random.Random(number).choice(['web', 'mail', 'plex', 'db'])} {number}"
    return {"kind": "service", "name": name, "state": state, "valid_for": 1e6}


def register(folder):
    """Processor time of the page's own thread, so that a busy machine matters less."""
    with Server(folder) as server, chromium() as browser:
        server.send(*map(_service, range(limits.SERVICES)))
        server.send(
            *({"kind": "run_ended", "name": f"job {n}", "ok": True} for n in range(limits.JOBS))
        )
        page = browser.new_page(**SCREENS["desktop"])
        page.add_init_script(NO_WEBGL)
        page.goto(f"{server.url}/#key={server.key}")
        tab = page.get_by_role("list", name="Tables").get_by_role("button", name="Services")
        tab.click()
        meter = page.context.new_cdp_session(page)
        meter.send("Performance.enable", {"timeDomain": "threadTicks"})

        def spent():
            page.evaluate(PAINTED)
            metrics = meter.send("Performance.getMetrics")["metrics"]
            return 1000 * next(each["value"] for each in metrics if each["name"] == "TaskDuration")

        def cost(action, *arguments):
            before = spent()
            action(*arguments)
            return spent() - before

        def storm():
            for number in range(CHANGES):
                server.send(_service(number, "crashed"))
                time.sleep(0.02)
            expect(page.locator(".has-trouble .tally")).to_have_text(str(CHANGES))

        sorts = []
        for title in ("Name", "Name", "Building", "State"):
            page.get_by_role("table").get_by_role("button", name=title, exact=True).focus()
            sorts.append(cost(page.keyboard.press, "Enter"))
        yield "Sorting 5,000 rows, worst", max(sorts), "ms", 100

        page.get_by_role("searchbox").focus()
        keys = [*"mail 12", *["Backspace"] * 7]
        yield (
            "A key in the search, worst",
            max(cost(page.keyboard.press, key) for key in keys),
            "ms",
            100,
        )
        yield "Each of a storm of changes, whole page", cost(storm) / CHANGES, "ms", 10
