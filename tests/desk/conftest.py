import pytest

from tests.desk.jobs import Hermes
from tests.support.desk import DeskBench


@pytest.fixture
def bench(tmp_path):
    bench = DeskBench(tmp_path)
    yield bench
    bench.database.close()


@pytest.fixture
def hermes(bench, tmp_path):
    return Hermes(bench, tmp_path / "hermes")
