"""deploy/traefik.yaml in real Traefik, before a forward-auth server that knows one cookie."""

import subprocess
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx
import pytest
from playwright.sync_api import expect

from tests.support.browser import NO_WEBGL
from tests.support.processes import ROOT, environment, eventually, free_port, program, stop
from tests.support.server import Server, bearer, changed

pytestmark = pytest.mark.services

TRUST = '[proxy]\nheader = "Remote-User"\npeers = ["127.0.0.1"]\nowners = ["admin"]\n'


class Doorman(BaseHTTPRequestHandler):
    def log_message(self, *arguments):
        pass

    def do_GET(self):
        is_known = "sso=good" in self.headers.get("Cookie", "")
        self.send_response(200 if is_known else 302)
        self.send_header(*(("Remote-User", "admin") if is_known else ("Location", "/sign-in")))
        self.end_headers()


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("village"))
    (server.data / "village.toml").write_text(TRUST)
    with server:
        yield server


@pytest.fixture(scope="module")
def url(server):
    port, routes = free_port(), server.folder / "routes.yaml"
    url = f"http://127.0.0.1:{port}"
    with ThreadingHTTPServer(("127.0.0.1", 0), Doorman) as doorman:
        threading.Thread(target=doorman.serve_forever, daemon=True).start()
        shipped = (ROOT / "deploy/traefik.yaml").read_text()
        shipped = shipped.replace("auth:9091", f"127.0.0.1:{doorman.server_port}")
        shipped = shipped.replace("http://village:8420", server.url)
        routes.write_text(shipped.replace("village.example.com", "127.0.0.1"))
        flags = [f"--entrypoints.web.address=127.0.0.1:{port}", "--global.checknewversion=false"]
        command = [program("traefik"), *flags, f"--providers.file.filename={routes}"]
        traefik = subprocess.Popen(command, env=environment(server.folder / "traefik"))

        def is_routing():
            try:
                return server.http.get(f"{url}/healthz").is_success
            except httpx.TransportError:
                return False

        eventually(is_routing)
        yield url
        stop(traefik)
        doorman.shutdown()


def test_senders_pass_the_sign_in_with_their_keys_and_nobody_else_does(server, url):
    def post(path, body, **headers):
        return server.http.post(url + path, json=body, headers=headers).status_code

    sent = {
        "/api/signals": [{"kind": "run_started", "name": "brief"}],
        "/api/in/findings": {"fingerprint": "logs:nas:errors"},
        "/v1/traces": {},
    }
    for path, body in sent.items():
        assert post(path, body, **bearer(server.key)) // 100 == 2
        assert post(path, body, **{"Remote-User": "admin"}) == 401
    assert post("/api/agents/gate", {}, **bearer(server.add_key("investigator"))) == 200
    assert post(f"/ping/{server.key}/backup", {}) == 200
    through = server.env | {"VILLAGE_URL": url, "VILLAGE_KEY": server.key}
    assert "backup" in server.command("status", env=through).stdout
    for path in ("/", "/api/cases", "/api/stream"):
        assert server.http.get(url + path, headers={"Remote-User": "admin"}).status_code == 302


def test_replies_are_compressed_and_the_stream_is_not_held_back(server, url):
    server.send(*({"kind": "service", "name": f"app-{n}", "state": "up"} for n in range(50)))
    state = server.http.get(f"{url}/api/state", headers=bearer(server.key))
    assert state.headers["content-encoding"] == "gzip"
    server.http.cookies.set("sso", "good")
    with server.stream(url=f"{url}/api/stream") as messages:
        next(messages)
        jobs = (job for message in messages for job in changed(message, "jobs"))
        for verb, state in [("start", "running"), ("fail", "failed")]:
            server.ping(f"sync/{verb}")
            assert next(job for job in jobs if job["name"] == "sync")["state"] == state
    server.http.cookies.clear()


def test_whoever_the_proxy_has_signed_in_needs_no_key(server, url, page):
    finding = {"fingerprint": "logs:pi:errors", "title": "Errors on the Pi"}
    server.http.post("/api/in/findings", json=finding, headers=bearer(server.key))
    page.add_init_script(NO_WEBGL)
    page.context.add_cookies([{"name": "sso", "value": "good", "url": url}])
    page.goto(f"{url}/#needs-you")
    page.get_by_role("button", name="Errors on the Pi").first.click()
    page.get_by_role("button", name="Won't do").click()
    page.get_by_text("Closed").click()
    expect(page.locator("details .row")).to_contain_text("Won't do")
