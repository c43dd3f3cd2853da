import pytest
from starlette.exceptions import HTTPException
from starlette.requests import Request

from village_server import limits
from village_server.api import gate as gate_module
from village_server.api.gate import Gate
from village_server.config import ProxySettings
from village_server.store.database import open_database
from village_server.store.keys import COOKIE_SECONDS, LINK_SECONDS, Grant, Keys


@pytest.fixture
def keys(tmp_path):
    database = open_database(tmp_path)
    yield Keys(database)
    database.close()


def test_each_key_has_its_own_allowance_each_second(keys, monkeypatch):
    gate, request = Gate(keys), Request({"type": "http", "headers": []})
    busy, quiet = keys.add("busy", "jobs", 0), keys.add("quiet", "jobs", 0)
    monkeypatch.setattr(gate_module.time, "monotonic", lambda: 5.0)
    for _ in range(limits.REQUESTS_PER_SECOND):
        gate.admit(request, "jobs", key=busy)
    with pytest.raises(HTTPException, match=r"429.*1,000 requests"):
        gate.admit(request, "jobs", key=busy)
    assert gate.admit(request, "jobs", key=quiet).key_name == "quiet"
    monkeypatch.setattr(gate_module.time, "monotonic", lambda: 6.0)
    assert gate.admit(request, "jobs", key=busy).key_name == "busy"


def test_links_and_cookies_expire_and_cannot_stand_in_for_each_other(keys):
    link, cookie = keys.new_link(now=0), keys.new_cookie(Grant(None, "view"), now=0)
    assert keys.check_cookie(link, now=1) is keys.use_link(cookie, now=1) is None
    assert keys.check_key(link) is keys.check_key(cookie) is None
    assert (
        keys.use_link(link, now=LINK_SECONDS) is keys.check_cookie(cookie, COOKIE_SECONDS) is None
    )
    assert keys.use_link(link, now=1).scope == "owner"
    assert keys.check_cookie(cookie, now=1).scope == "view"


@pytest.mark.parametrize(
    ("peer", "scope"), [("::ffff:10.0.0.2", "owner"), ("::ffff:10.0.0.3", None)]
)
def test_a_proxy_is_known_by_its_ipv4_address_on_a_socket_of_both_families(keys, peer, scope):
    gate = Gate(keys, proxy=ProxySettings(header="User", peers=["10.0.0.2"], owners=["admin"]))
    request = Request({"type": "http", "headers": [(b"user", b"admin")], "client": (peer, 1)})
    assert getattr(gate.grant_of(request), "scope", None) == scope
