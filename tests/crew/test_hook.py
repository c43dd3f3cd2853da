"""The hook and its installer, run as an agent and an owner run them."""

import json
import socket
import subprocess
from pathlib import Path

import pytest

from tests.support.processes import eventually

MINE = {
    "model": "größer",
    "hooks": {"Stop": [{"matcher": "", "hooks": [{"type": "command", "command": "say done"}]}]},
}
PAYLOAD = {
    "session_id": "CANARY-session",
    "hook_event_name": "PreToolUse",
    "cwd": "/home/CANARY",
    "agent_type": "CANARY",
    "tool_name": "mcp__CANARY",
    "tool_use_id": "CANARY",
    "tool_input": {"command": "pytest CANARY", "content": "CANARY" * 300_000},
}


@pytest.fixture
def home(server):
    return Path(server.env["HOME"])


@pytest.fixture
def settings(home):
    (home / ".claude").mkdir()
    return home / ".claude/settings.json"


def fire(path, payload=PAYLOAD):
    command = json.loads(path.read_text())["hooks"]["PreToolUse"][-1]["hooks"][0]["command"]
    text = payload if isinstance(payload, str) else json.dumps(payload)
    done = subprocess.run(["sh", "-c", command], input=text, capture_output=True, text=True)
    return done.returncode, done.stdout, done.stderr


@pytest.mark.parametrize(
    ("agent", "file"), [("claude-code", ".claude/settings.json"), ("codex", ".codex/hooks.json")]
)
def test_an_installed_hook_reaches_the_village_in_silence(server, home, agent, file):
    key = server.add_key("crew")
    server.command("hook", "install", agent, "--yes", env=server.env | {"VILLAGE_KEY": key})
    assert fire(home / file) == (0, "", "")
    crew = [(agent.replace("-", "_"), "test", "working")]
    eventually(lambda: [(c["tool"], c["role"], c["state"]) for c in server.state()["crew"]], crew)
    assert key not in (home / file).read_text()
    (kept,) = home.glob(".config/village/*.json")
    assert kept.stat().st_mode & 0o777 == 0o600


def test_it_filters_before_sending_and_does_not_wait_for_the_answer(server, home, settings):
    server.command("hook", "install", "--yes")
    with socket.create_server(("127.0.0.1", 0)) as mute:
        url = f"http://127.0.0.1:{mute.getsockname()[1]}/sub/"
        next(home.glob(".config/village/*.json")).write_text(json.dumps({"url": url, "key": "k"}))
        assert fire(settings) == (0, "", "")
        connection, _ = mute.accept()  # The hook has returned, and its child is still there.
        with connection:
            sent = b""
            while not sent.endswith(b"}"):
                sent += connection.recv(10_000)
    assert sent.startswith(b"POST /sub/api/in/claude-code")
    assert (b"CANARY" in sent, b'"called"' in sent) == (False, True)


def test_it_exits_with_0_whatever_is_wrong(server, home, settings):
    server.command("hook", "install", "--yes")
    server.stop()
    outcomes = [fire(settings, payload) for payload in (PAYLOAD, "", "not json", "[]")]
    for path in sorted((home / ".config/village").iterdir()):
        path.unlink()
        outcomes.append(fire(settings))
    assert set(outcomes) == {(0, "", "")}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_install_shows_the_change_backs_up_and_is_undone_by_remove(server, settings, encoding):
    original = json.dumps(MINE, ensure_ascii=False, indent=4).replace("\n", "\r\n").encode(encoding)
    settings.write_bytes(original)
    declined = server.command("hook", "install", input="n\n")
    assert ("village-hook.py" in declined.stdout, settings.read_bytes()) == (True, original)

    server.command("hook", "install", input="y\n")
    server.command("hook", "install", "--yes")
    installed = json.loads(settings.read_text())
    assert (installed["model"], len(installed["hooks"]["Stop"])) == ("größer", 2)
    assert [path.read_bytes() for path in settings.parent.glob("*.backup")] == [original]

    server.command("hook", "remove", "--yes")
    assert settings.read_bytes().strip() == original.removeprefix(b"\xef\xbb\xbf")
    assert server.key.encode() not in server.everything_written()


def test_taking_the_hook_out_of_one_file_leaves_it_working_in_another(server, home, settings):
    for command in (["install"], ["install", "--settings", home / "p.json"]):
        server.command("hook", *command, "--yes")
    server.command("hook", "remove", "--settings", home / "p.json", "--yes")
    fire(settings)
    eventually(lambda: len(server.state()["crew"]), 1)


def test_a_linked_file_stays_a_link(server, home, settings):
    (home / "dotfile").write_text("{}")
    settings.symlink_to(home / "dotfile")
    server.command("hook", "install", "--yes")
    assert (settings.is_symlink(), "hooks" in (home / "dotfile").read_text()) == (True, True)


@pytest.mark.parametrize(
    "text",
    [
        '{"a": 1,}',
        "// note\n{}",
        "[]",
        '{"hooks": {"Stop": 1}}',
        '{"a": 1, "a": 2}',
        '{"disableAllHooks": true}',
    ],
)
def test_a_file_that_cannot_be_parsed_is_refused_and_left_alone(server, settings, text):
    settings.write_text(text)
    done = server.command("hook", "install", "--yes")
    assert (done.returncode, "Nothing was changed" in done.stderr) == (1, True)
    assert [path.read_text() for path in settings.parent.iterdir()] == [text]


def test_a_key_of_the_wrong_scope_installs_nothing(server, settings):
    env = server.env | {"VILLAGE_KEY": server.add_key("jobs")}
    done = server.command("hook", "install", "--yes", env=env)
    assert ("scope crew" in done.stderr, settings.exists()) == (True, False)
