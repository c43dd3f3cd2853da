"""The page through real nginx, with its default buffering, under a sub-path."""

import re
import sqlite3
import subprocess
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.support.browser import NO_WEBGL, open_island, wait_until
from tests.support.processes import environment, eventually, free_port, is_listening, program, stop
from tests.support.server import changed
from village_server.stage.parts.residents import RESIDENTS

pytestmark = pytest.mark.services

CONFIG = """
daemon off;
master_process off;
pid {folder}/nginx.pid;
events {{}}
http {{
    access_log off;
    client_body_temp_path {folder}; proxy_temp_path {folder}; fastcgi_temp_path {folder};
    uwsgi_temp_path {folder}; scgi_temp_path {folder};
    server {{
        listen 127.0.0.1:{port};
        location /home/village/ {{ proxy_pass {upstream}/; }}
        location /guarded/ {{
            auth_basic village;
            auth_basic_user_file {folder}/users;
            proxy_set_header Remote-User $remote_user;
            proxy_bind 127.0.0.2;
            proxy_pass {upstream}/;
        }}
        location / {{ return 404; }}
    }}
}}
"""
NAS = {"kind": "service", "name": "nas", "state": "up", "building": "storehouse"}


@pytest.fixture
def url(server, tmp_path):
    port, folder = free_port(), tmp_path / "nginx"
    env = environment(folder)
    (folder / "nginx.conf").write_text(CONFIG.format(folder=folder, port=port, upstream=server.url))
    (folder / "users").write_text("ada:{PLAIN}a\nguest:{PLAIN}g\n")
    command = [program("nginx"), "-p", folder, "-e", folder / "log", "-c", folder / "nginx.conf"]
    nginx = subprocess.Popen(command, env=env)
    eventually(lambda: is_listening(port))
    yield f"http://127.0.0.1:{port}/home/village/"
    stop(nginx)


def test_each_message_comes_through_on_its_own(server, url):
    with server.stream(url=f"{url}api/stream") as messages:
        next(messages)
        jobs = (job for message in messages for job in changed(message, "jobs"))
        for verb, state in [("start", "running"), ("fail", "failed")]:
            server.http.get(f"{url}ping/{server.key}/backup/{verb}").raise_for_status()
            assert next(jobs)["state"] == state


def test_the_page_recovers_from_a_502_a_restart_and_an_expired_cookie(server, url, page):
    replies = []
    page.on("response", lambda response: replies.append((response.url, response.status)))
    server.send(NAS)
    open_island(page, f"{url}?debug&quality=simple#{server.link().partition('#')[2]}")
    stale = page.get_by_role("status")
    assert "key=" not in page.url
    assert [cookie["path"] for cookie in page.context.cookies()] == ["/home/village/api"]
    assert all(address.startswith(url) and status < 400 for address, status in replies)

    server.kill()
    expect(stale).to_contain_text(re.compile(r"No connection.*stood ([3-9]|\d\d) s ago"))
    assert (f"{url}api/stream", 502) in replies
    assert page.evaluate("village.buildings()") == {"storehouse": "unknown"}

    server.start()
    server.send(NAS | {"state": "crashed"})
    wait_until(page, "village.buildings().storehouse === 'down'")
    expect(stale).to_have_count(0)
    assert len(page.evaluate("village.actors()")) == len(RESIDENTS)

    with closing(sqlite3.connect(server.data / "village.db")) as database, database:
        database.execute("UPDATE sessions SET expires = 0")
    expect(stale).to_contain_text(re.compile(r"Signed out.*stood \d+ s ago"))
    server.send(NAS)
    page.get_by_label("Key").fill(server.add_key("view"))
    page.get_by_role("button", name="Sign in").click()
    wait_until(page, "village.buildings().storehouse === 'fine'")
    expect(stale).to_have_count(0)


def test_the_proxy_signs_people_in_once_it_is_trusted(server, url, new_page):
    guarded, claim = url.replace("home/village", "guarded"), {"Remote-User": "ada"}

    def asked(address, auth=None):
        reply = server.http.get(f"{address}api/session", auth=auth, headers=claim)
        return reply.json().get("scope")

    assert asked(guarded, ("ada", "a")) is None
    trust = 'header = "Remote-User"\npeers = ["127.0.0.2"]\nowners = ["ada"]\nviewers = ["*"]'
    (server.data / "village.toml").write_text(f"[proxy]\n{trust}")
    server.stop()
    server.start()
    assert [asked(guarded, ("ada", "a")), asked(guarded, ("guest", "g"))] == ["owner", "view"]
    assert asked("/") is None

    page = new_page(http_credentials={"username": "ada", "password": "a"})
    page.add_init_script(NO_WEBGL)
    page.goto(f"{guarded}#settings=wall")
    page.get_by_role("region", name="Wall display").get_by_label("Name").fill("hall")
    page.keyboard.press("Enter")
    page.goto(page.locator(".ticket > .command code").inner_text())
    expect(page.get_by_label("Summary")).to_contain_text("Live.")
    assert page.context.cookies() == []

    assert page.evaluate("navigator.serviceWorker.ready.then(({ scope }) => scope)") == guarded
    server.kill()
    page.reload()
    expect(page.get_by_role("region", name="The island is out of reach")).to_be_visible()
