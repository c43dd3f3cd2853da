"""Sound in the real page: silent until asked for, and only while the island is watched."""

from playwright.sync_api import expect

from tests.support.browser import open_island, wait_until

SIMPLE = "?debug&quality=simple"
# Keeps every context that is made, and taps whatever is sent to the speakers.
EAVESDROP = """
    window.contexts = [];
    window.AudioContext = class extends AudioContext {
        constructor() {
            super();
            this.tap = this.createAnalyser();
            contexts.push(this);
        }
    };
    const connect = AudioNode.prototype.connect;
    AudioNode.prototype.connect = function (target) {
        if (target === this.context.destination) connect.call(this, this.context.tap);
        return connect.call(this, target);
    };
    window.isHeard = () => {
        const samples = new Float32Array(2048);
        contexts.at(-1).tap.getFloatTimeDomainData(samples);
        return samples.some((sample) => Math.abs(sample) > 0.001);
    };
"""
HIDE = """(value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def visit(page, url):
    page.add_init_script(EAVESDROP)
    open_island(page, url)
    return page.get_by_role("button", name="Sound")


def wait_for_sound(page):
    wait_until(page, "contexts.at(-1).state === 'running' && (village.draw(), isHeard())")


def test_nothing_is_made_or_fetched_until_the_button_is_pressed(page, demo_url):
    fetched = []
    page.on("request", lambda request: "/speaker-" in request.url and fetched.append(request))
    button = visit(page, demo_url + SIMPLE)
    page.get_by_role("button", name="Show the whole island").click()
    expect(button).to_have_attribute("aria-pressed", "false")
    assert (page.evaluate("contexts.length"), len(fetched)) == (0, 0)

    for times in (1, 2):
        button.click()
        expect(button).to_have_attribute("aria-pressed", "true")
        wait_for_sound(page)
        assert (page.evaluate("contexts.length"), len(fetched)) == (times, 1)
        button.click()
        wait_until(page, "contexts.at(-1).state === 'closed'")


def test_it_stops_while_hidden_and_resumes_after_an_interruption(page, demo_url):
    visit(page, demo_url + SIMPLE).click()
    wait_for_sound(page)
    page.evaluate(HIDE, True)
    wait_until(page, "contexts[0].state === 'suspended'")
    page.evaluate(HIDE, False)
    wait_for_sound(page)
    page.evaluate("contexts[0].suspend()")
    wait_for_sound(page)


def test_it_stops_when_the_server_goes(page, server):
    visit(page, f"{server.url}/{SIMPLE}#key={server.key}").click()
    wait_for_sound(page)
    server.stop()
    wait_until(page, "contexts[0].state === 'suspended'")


def test_the_button_lets_go_if_the_code_cannot_be_fetched(page, demo_url):
    page.route("**/speaker-*.js", lambda route: route.abort())
    button = visit(page, demo_url + SIMPLE)
    button.click()
    wait_until(page, "contexts[0].state === 'closed'")
    expect(button).to_have_attribute("aria-pressed", "false")
