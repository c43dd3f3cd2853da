import pytest
from hypothesis import settings

pytest.register_assert_rewrite("tests.support")

from tests.support.server import Server  # noqa: E402

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.register_profile("long", max_examples=1_000, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path) as running:
        yield running


@pytest.fixture(scope="module")
def browser():
    # One a module: Playwright keeps an event loop running, which other tests cannot share.
    from tests.support.browser import chromium

    with chromium() as launched:
        yield launched


@pytest.fixture
def new_page(browser):
    """Makes pages, and fails the test on any script error or breach of the content policy."""
    from tests.support.browser import PATIENCE_MS

    contexts, errors = [], []

    def on_console(message):
        if "Content Security Policy" in message.text:
            errors.append(message.text)

    def make(**options):
        context = browser.new_context(**{"viewport": {"width": 960, "height": 600}} | options)
        context.set_default_timeout(PATIENCE_MS)
        contexts.append(context)
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", on_console)
        return page

    yield make
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def page(new_page):
    return new_page()
