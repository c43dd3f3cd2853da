"""A real `village serve`, driven as its owner would drive it."""

import json
import re
import subprocess
import sys
from contextlib import closing, contextmanager
from http.client import HTTPResponse
from pathlib import Path

import httpx

from tests.support.processes import environment, eventually, free_port, stop
from village_server.store.database import open_database
from village_server.store.keys import Keys

VILLAGE = str(Path(sys.executable).with_name("village"))


def bearer(key):
    return {"Authorization": f"Bearer {key}"}


class Server:
    def __init__(self, folder, *flags):
        self.folder, self.flags = folder, flags
        self.data, self.log = folder / "data", folder / "server.log"
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.env = environment(folder / "home", VILLAGE_URL=self.url)
        self.key = self.add_key("owner")
        self.http = httpx.Client(base_url=self.url, trust_env=False, timeout=30)
        self.process = None

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.http.close()
        stop(self.process)

    def add_key(self, scope, name=None):
        with closing(open_database(self.data)) as database:
            return Keys(database).add(name or scope, scope, now=0)

    def launch(self):
        command = [VILLAGE, "serve", "--port", str(self.port), "--data", self.data, *self.flags]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(command, env=self.env, stdout=log, stderr=log)

    def start(self):
        self.launch()
        eventually(self._is_ready)

    def _is_ready(self):
        assert self.process.poll() is None, self.log.read_text()
        try:
            return self.http.get("/healthz").is_success
        except httpx.TransportError:
            return False

    def stop(self):
        stop(self.process)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def link(self):
        return re.findall(r"http\S+#key=\S+", self.log.read_text())[-1]

    def command(self, *arguments, **options):
        options = {"env": self.env | {"VILLAGE_KEY": self.key}, "timeout": 60} | options
        return subprocess.run([VILLAGE, *arguments], capture_output=True, text=True, **options)

    def shell(self, script):
        """Run commands as the owner would paste them, with `village` on the path."""
        path = f"{Path(VILLAGE).parent}:{self.env['PATH']}"
        env = self.env | {"PATH": path, "VILLAGE_DATA": str(self.data)}
        subprocess.run(["sh", "-ec", script], env=env, check=True, capture_output=True)

    def state(self):
        return self.http.get("/api/state", headers=bearer(self.key)).raise_for_status().json()

    def item(self, table, name):
        return next((item for item in self.state()[table] if item["name"] == name), None)

    def state_of(self, table, name):
        return (self.item(table, name) or {}).get("state")

    def send(self, *signals):
        self.http.post("/api/signals", json=signals, headers=bearer(self.key)).raise_for_status()

    def ping(self, path, **options):
        return self.http.post(f"/ping/{self.key}/{path}", **options)

    @contextmanager
    def stream(self, key=None, url="/api/stream"):
        """Yields an iterator of messages."""
        with self.http.stream("GET", url, headers=bearer(key or self.key)) as response:
            response.raise_for_status()
            yield (json.loads(line[6:]) for line in response.iter_lines() if line)

    def everything_written(self):
        """The log and every file in the data folder and the home, as bytes."""
        paths = [self.log, *self.data.rglob("*"), *(self.folder / "home").rglob("*")]
        return b"".join(path.read_bytes() for path in paths if path.is_file())


def messages_on(connection):
    """The text of each message on a bare socket that has asked for a stream."""
    reply = HTTPResponse(connection)
    reply.begin()
    with reply:
        yield from (line[6:] for line in reply if line.startswith(b"data: "))


def changed(message, table):
    """The new values that a message gives for one table."""
    return [c["value"] for c in message.get("changes", []) if c["table"] == table and c["value"]]
