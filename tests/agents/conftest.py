import pytest

from tests.support.agents import AgentBench, Callers


@pytest.fixture
def bench(tmp_path):
    bench = AgentBench(tmp_path, agents={"daily_tokens": 1_000, "personal_daily_tokens": 100})
    yield bench
    bench.database.close()


@pytest.fixture
def callers(server):
    return Callers(server)
