import pytest

from tests.hermes.homes import FakeHome


@pytest.fixture
def home(tmp_path):
    return FakeHome(tmp_path / "hermes")
