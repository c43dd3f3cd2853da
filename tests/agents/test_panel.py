"""Review plan in the real page, on a phone and by keyboard, without the picture."""

import pytest
from playwright.sync_api import expect

from tests.support.agents import a_step
from tests.support.browser import NO_WEBGL

MARKUP = "<img src=x onerror=alert(1)>"
LONG_COMMAND = f"docker  restart --time 5 {'x' * 300}"


@pytest.fixture
def panel(new_page, callers):
    page = new_page(viewport={"width": 360, "height": 700})
    page.add_init_script(NO_WEBGL)
    callers.report(personal=True)
    page.goto(f"{callers.server.url}/#case=1")
    page.get_by_label("Key").fill(callers.server.key)
    page.keyboard.press("Enter")
    return page.locator(".plan")


def press(panel, name):
    """Reach a button by Tab alone."""
    button, keyboard = panel.get_by_role("button", name=name), panel.page.keyboard
    expect(button).to_be_visible()
    for _ in range(6):
        if button.evaluate("button => button === document.activeElement"):
            return keyboard.press("Enter")
        keyboard.press("Tab")
    raise AssertionError(f"Tab does not lead to {name}")


def test_consent_change_approve_and_abort(panel, callers):
    assert callers.ask("investigator", "gate").json()["case"] is None
    expect(panel.page.locator(".headline")).to_have_text("1 open case")
    press(panel, "Let the agents see it")
    expect(panel.get_by_role("status")).to_have_text("Waiting for the investigator.")

    callers.post_plan(summary=MARKUP, steps=[a_step(command=LONG_COMMAND)])
    expect(panel).to_contain_text(MARKUP)
    assert panel.locator("code").inner_text() == LONG_COMMAND
    assert panel.evaluate("panel => panel.scrollWidth <= panel.clientWidth")
    press(panel, "Change")
    expect(panel.get_by_label("What should change?")).to_be_focused()
    press(panel, "Send back")
    expect(panel.get_by_role("alert")).to_have_text("Say what should change.")
    panel.get_by_label("What should change?").fill("Wait until night")
    press(panel, "Send back")
    expect(panel).to_contain_text("You asked: Wait until night")

    callers.post_plan(steps=[a_step(), a_step(what="Restart it again")])
    panel.get_by_label("Is anyone watching?").fill("Only me")
    callers.report(errors=500, personal=True)
    expect(panel).to_contain_text("The facts have changed")
    press(panel, "Approve")
    expect(panel.get_by_role("status")).to_contain_text("Approved")
    assert callers.ask("executor", "claim", case=1).json()["answers"] == ["Only me"]

    expect(panel.get_by_role("status")).to_contain_text("is carrying out")
    # A step makes a new version, of which the stream says nothing.
    version = callers.review()["version"]
    callers.ask(
        "executor", "step", case=1, version=version, step=1, outcome="done"
    ).raise_for_status()
    press(panel, "Abort")
    expect(panel).to_contain_text("no agent knows of it")
    assert callers.ask("executor", "read", case=1).status_code == 404
