"""The routes that `village serve` really has, and those that its OpenAPI document gives."""

import json
import re
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

from tests.support.processes import ROOT, environment

OPENAPI = ROOT / "docs/schemas/openapi.json"
DATA_PATHS = ("/api/", "/ping/", "/v1/")
# The real command, up to the moment at which it would listen.
LIST_ROUTES = """
from village_server.api.server import RestingServer
from village_server.cli import main

def run(self, sockets):
    for route in self.config.app.routes:
        for method in getattr(route, "methods", None) or ["MOUNT"]:
            print("route", method, route.path)

RestingServer.run = run
main()
"""


@cache
def real_routes():
    """The method and path of each, with the page's own files among them."""
    command = [sys.executable, "-c", LIST_ROUTES, "serve", "--port", "0"]
    with tempfile.TemporaryDirectory() as home:
        printed = subprocess.check_output(command, env=environment(Path(home)), text=True)
    found = re.findall(r"(?m)^route (\S+) (\S+)$", printed)
    assert [path for method, path in found if method == "MOUNT"] == ["/assets"]
    assert {("GET", "/api/stream"), ("POST", "/api/cases/{number:int}/plan")} <= set(found)
    return [(method, path) for method, path in found if method not in ("MOUNT", "HEAD")]


def api_routes():
    """As in "GET /api/cases/{number}"."""
    return {
        f"{method} {re.sub(r':[a-z]+', '', path)}"
        for method, path in real_routes()
        if path.startswith((*DATA_PATHS, "/healthz"))
    }


def documented_routes():
    paths = json.loads(OPENAPI.read_text())["paths"]
    return {
        f"{method.upper()} {path}": operation
        for path, operations in paths.items()
        for method, operation in operations.items()
    }


def scopes_of(operation):
    return [scope for choice in operation["security"] for scope in choice["key"]]
