"""What the owner is told of each source is what its code makes."""

import ast
from contextlib import suppress
from pathlib import Path
from typing import get_args

from pydantic import ValidationError

import village_server
from village_server.config import Settings
from village_server.signals.kinds import Signal
from village_server.sources.ways_in import WAYS_IN
from village_server.world.privacy import data_account

PACKAGE = Path(village_server.__file__).parent
KINDS = get_args(Signal)
# Unless it is listed here, a source's code is the module or the package of its name.
CODE = {way: [f"sources/{way}.py", f"sources/{way}/*.py"] for way in WAYS_IN if way != "signals"}
CODE |= {
    "run": ["cli/run.py"],
    "report": ["cli/report.py", "sources/timers.py"],
    "hook": ["sources/crew.py", "sources/hook.py"],
    "storage": ["sources/parity.py"],
    "desk": ["desk/**/*.py"],
    "village": ["config.py", "world/live.py", "world/village.py"],
}
MADE_UP = ["sources/demo*.py", "sources/showcase*.py"]


def made_in(path):
    """The signals that a file builds: by their class, or as JSON with their `kind`."""
    names = set()
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Call):
            names.update(ast.unparse(node.func).split("."))
        elif isinstance(node, ast.keyword) and node.arg == "kind" and "cli" in path.parts:
            names.add(ast.unparse(node.value))
        elif isinstance(node, ast.Dict):
            pairs = zip(node.keys, node.values, strict=True)
            names.update(ast.unparse(v) for k, v in pairs if getattr(k, "value", "") == "kind")
    return {k for k in KINDS if {k.__name__, repr(k.model_fields["kind"].default)} & names}


def files(patterns):
    return {path for pattern in patterns for path in PACKAGE.glob(pattern)}


def test_each_source_lists_exactly_the_signals_that_its_code_makes():
    made = {way: set().union(*map(made_in, files(code))) for way, code in CODE.items()}
    assert made == {way: set(WAYS_IN[way].signals) for way in CODE}


def test_no_source_and_no_signal_is_left_out():
    accounted_for = files(MADE_UP).union(*map(files, CODE.values()))
    others = files(["sources/**/*.py", "cli/**/*.py", "api/*.py"]) - accounted_for
    assert [path for path in others if made_in(path)] == [], "list it in pushed.py or ways_in.py"
    assert {kind for way in WAYS_IN.values() for kind in way.signals} == set(KINDS)


def takes(setting, value):
    with suppress(ValidationError):
        return bool(Settings(**{setting: value}))
    return False


def test_every_address_in_the_settings_is_listed_without_its_secret():
    names = [
        name
        for name in Settings.model_fields
        if takes(name, "https://me:pass@a.test/b") and not takes(name, "plain")
    ]
    assert "ollama" in names
    given = {name: f"https://me:SECRET@{name}.test/SECRET" for name in names}
    account = data_account(Settings(docker=["nas=/run/docker.sock"], **given), None)
    assert {contact.address for contact in account.contacts} == {
        "unix:///run/docker.sock",
        *(f"https://{name}.test/…" for name in names),
    }, "list it in world/privacy.py"
    assert data_account(Settings(), None).contacts == []
