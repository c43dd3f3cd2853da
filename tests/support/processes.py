"""Starting real programs for a test: on loopback, with a throw-away home."""

import os
import shutil
import socket
import subprocess
import time
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
_UNPACKED = [ROOT / ".cache/services" / folder for folder in ("usr/sbin", "usr/bin", "bin")]
SEARCH_PATH = os.pathsep.join([*map(str, _UNPACKED), os.environ["PATH"]])


def unavailable(reason):
    """In CI a missing service is a failure, so that nothing goes untested in silence."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def program(*names):
    for name in names:
        if found := shutil.which(name, path=SEARCH_PATH):
            return found
    return unavailable(f"{names[0]} is not installed; see docs/development.md")


def environment(home, **more):
    home.mkdir(parents=True, exist_ok=True)
    return {"PATH": SEARCH_PATH, "HOME": str(home), "LANG": "C.UTF-8", **more}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def eventually(read, expected=True, patience=40):
    """Wait for `read()` to give `expected`. The limit is only there to end a test that is stuck."""
    give_up = time.monotonic() + patience
    while (value := read()) != expected and time.monotonic() < give_up:
        time.sleep(0.02)
    assert value == expected


def stop(process):
    process.terminate()
    try:
        process.wait(20)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()
        raise
