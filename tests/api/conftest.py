import pytest

from tests.support.fake_ollama import fake_ollama


@pytest.fixture(scope="module")
def ollama():
    with fake_ollama() as server:
        yield server
