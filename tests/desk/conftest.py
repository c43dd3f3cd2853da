import pytest

from tests.support.desk import DeskBench


@pytest.fixture
def bench(tmp_path):
    bench = DeskBench(tmp_path)
    yield bench
    bench.database.close()
