"""Every command, from its launch until it has ended well."""

import shlex
import subprocess
import time
from types import SimpleNamespace

import click

from tests.benchmarks.server import seconds_to_ready
from tests.storage.outputs import md_pass, mdstat
from tests.support.processes import free_port, stop
from tests.support.server import VILLAGE
from village_server.cli.commands import village

ROUNDS = 3
UNTIMED = {
    "serve": "its launch heads the table",
    "agents setup": "nearly all its time is Hermes's own",
    "agents dispatch": "it only starts `agents work`",
    "agents work": "it waits for Hermes and a model",
    "report timers": "it needs a running systemd",
}
# Each has its further words. They run in the village's folder.
COMMANDS = {
    "status": "",
    "run": "wrapped -- true",
    "check": "--data data {sources}",
    "key add": "spare --scope view --data data",
    "key list": "--data data",
    "key revoke": "spare --data data",
    "backup": "backup{round}.zip --data data",
    "restore": "backup{round}.zip --data restored{round}",
    "report load": "--once",
    "report order": "Shelves",
    "report tests": "passed",
    "report merge": "Shelves",
    "report release": "Shelves",
    "report storage": "array",
    "hook install": "--yes",
    "hook remove": "--yes",
    "mcp": "--key-file executor.key",
    "agents guard": "--key-file executor.key",
    "season record": "--days 1 --out season{round}",
}
INPUTS = {
    "report storage": mdstat(md_pass()),
    "agents guard": '{"tool_name": "terminal", "tool_input": {"command": "true"}}',
}


def names_in(group):
    for name, command in group.commands.items():
        if isinstance(command, click.Group):
            yield from (f"{name} {inner}" for inner in names_in(command))
        else:
            yield name


def demo_seconds(server):
    demo = SimpleNamespace(port=free_port(), key="")
    command = [VILLAGE, "demo", "--port", str(demo.port)]

    def launch():
        demo.process = subprocess.Popen(command, env=server.env, stdout=subprocess.DEVNULL)

    demo.launch = launch
    try:
        return seconds_to_ready(demo)
    finally:
        stop(demo.process)


def command_times(callers):
    assert set(names_in(village)) - {*COMMANDS, "demo"} == UNTIMED.keys()
    server = callers.server
    (server.folder / "executor.key").write_text(callers.keys["executor"])
    for round in range(ROUNDS):
        for name, more in COMMANDS.items():
            words = f"{name} {more}".format(round=round, sources=shlex.join(server.flags)).split()
            began = time.perf_counter()
            done = server.command(*words, input=INPUTS.get(name, ""), cwd=server.folder)
            seconds = time.perf_counter() - began
            assert done.returncode == 0, (name, done.stdout, done.stderr)
            yield f"village {name}", seconds
        yield "village demo, until it answers", demo_seconds(server)
