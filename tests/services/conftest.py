import pytest

from tests.support.docker import running_daemon


@pytest.fixture(scope="session")
def shared_daemon():
    with running_daemon() as daemon:
        yield daemon


@pytest.fixture
def daemon(shared_daemon):
    yield shared_daemon
    if shared_daemon.process.poll() is not None:
        shared_daemon.start()
    shared_daemon.clear()
