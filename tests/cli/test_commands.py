import json
import re
import subprocess

import httpx

from tests.support.fake_engine import FakeEngine
from tests.support.processes import environment, eventually, free_port, stop
from tests.support.server import VILLAGE, Server, bearer
from tests.support.world import row


def test_a_key_is_printed_alone_and_works_at_once(server):
    data = ("--data", server.data)
    key = server.command("key", "add", "phone", "--scope", "view", *data).stdout
    assert re.fullmatch(r"vk_[0-9a-f]{40}\n", key)
    assert server.http.get("/api/state", headers=bearer(key.strip())).status_code == 200
    listed = server.command("key", "list", *data).stdout
    assert re.search(r"phone +view", listed)
    assert "vk_" not in listed
    again = server.command("key", "add", "phone", "--scope", "owner", *data)
    assert (again.returncode, again.stdout, "already" in again.stderr) == (1, "", True)
    assert server.command("key", "revoke", "nobody", *data).returncode == 1


def test_status_puts_trouble_first_and_has_the_state_as_json(server):
    assert "Nothing is connected" in server.command("status").stdout
    server.send(
        {"kind": "service", "name": "alpha", "state": "up"},
        {"kind": "service", "name": "omega", "state": "crashed"},
        {"kind": "run_ended", "name": "backup", "ok": False, "exit_code": 2},
    )
    text = server.command("status").stdout
    assert re.search(r"crashed +omega.*up +alpha.*failed +backup.*exit code 2", text, re.DOTALL)
    assert json.loads(server.command("status", "--json").stdout) == server.state()
    server.stop()
    down = server.command("status")
    assert (down.returncode, "No village answers" in down.stderr) == (1, True)


def test_check_reads_each_source_and_gives_remedies(server):
    with FakeEngine([row("app")]) as engine:
        good = server.command("check", "--docker", engine.url)
        bad = server.command("check", "--docker", f"nas=tcp://127.0.0.1:{free_port()}")
    assert (good.returncode, "Docker API 1.53, containers: 1" in good.stdout) == (0, True)
    assert (bad.returncode, "FAIL Source nas: nothing answers" in bad.stdout) == (1, True)


def test_check_finds_a_damaged_database_a_foreign_address_and_tls_on_a_plain_port(server, tmp_path):
    (tmp_path / "village.db").write_bytes(b"not a database" * 100)
    (tmp_path / "village.toml").write_text('host = "192.0.2.1"')
    tls = f"https://127.0.0.1:{server.port}"
    found = server.command("check", "--data", tmp_path, "--docker", tls).stdout
    assert re.search("FAIL Address.*FAIL Data folder.*restore.*tcp:// or https://", found, re.S)
    assert "FAIL" not in server.command("check", "--data", server.data).stdout


def test_listing_keys_in_a_mistyped_folder_makes_no_village_there(server, tmp_path):
    listed = server.command("key", "list", "--data", tmp_path / "typo")
    assert ("no village in" in listed.stderr, (tmp_path / "typo").exists()) == (True, False)


def test_no_sender_can_speak_for_a_watched_host(tmp_path):
    with FakeEngine([row("app")]) as engine, Server(tmp_path, "--docker", engine.url) as server:
        eventually(lambda: server.state_of("services", "app"), "up")
        for fields in ({"kind": "service_removed"}, {"kind": "service", "state": "crashed"}):
            signal = {"name": "app", "host": "docker"} | fields
            reply = server.http.post("/api/signals", json=signal, headers=bearer(server.key))
            assert (reply.status_code, server.state_of("services", "app")) == (409, "up")


def test_a_second_server_is_told_what_is_in_its_way(server, tmp_path):
    same_folder = server.command("serve", "--port", "0", "--data", server.data)
    same_port = server.command("serve", "--port", str(server.port), "--data", tmp_path / "other")
    assert "Another Village" in same_folder.stderr
    assert "Address already in use" in same_port.stderr


def test_the_config_file_reaches_the_facts(tmp_path):
    config = tmp_path / "village.toml"
    config.write_text('[buildings]\n"10.0.0.9" = "mill"\n[residents]\nbackup = "robot"')
    with Server(tmp_path, "--config", config) as server:
        server.send({"kind": "service", "name": "10.0.0.9", "state": "up"})
        server.ping("backup")
        state = server.state()
    assert (state["services"][0]["building"], state["jobs"][0]["resident"]) == ("mill", None)


def test_the_demo_needs_no_key_takes_no_writes_and_stores_nothing(tmp_path):
    command = [VILLAGE, "demo", "--port", "0", "--seed", "2"]
    with subprocess.Popen(command, env=environment(tmp_path), stdout=subprocess.PIPE) as demo:
        url = next(line for line in demo.stdout if b"http" in line).strip().decode()
        with httpx.Client(base_url=url, trust_env=False, timeout=30) as http:
            state, ping = http.get("api/state").json(), http.get("ping/any/backup")
        stop(demo)
    assert len({service["building"] for service in state["services"]}) == 14
    assert [(source["kind"], source["state"]) for source in state["sources"]] == [("demo", "ok")]
    assert ping.status_code == 403
    assert list(tmp_path.iterdir()) == []


def test_an_export_does_not_write_into_somebody_elses_folder(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    env = environment(tmp_path / "home")
    done = subprocess.run([VILLAGE, "demo", "--export", tmp_path], env=env, capture_output=True)
    assert (done.returncode, (tmp_path / "index.html").read_text()) == (1, "mine")
