"""Puts the built page, the assets that the server reads, the souls and the arcs in the wheel."""

import shutil
import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# Models and portraits reach the wheel inside the page, under hashed names.
BUNDLED = (
    "village_web/dist",
    "assets/layout.json",
    "assets/island/piste.json",
    "assets/island/occluders.json",
    "assets/island/surfaces.npz",
    "assets/cast/manifest.json",
    "souls",
    "seasons",
)


class PageHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return  # A checkout is read in place, and `make` builds its page.
        npm = shutil.which("npm")
        if npm is None:
            raise RuntimeError("Building the Village from source needs Node 20.19 or later.")
        web = Path(self.root, "village_web")
        if not (web / "node_modules").is_dir():
            subprocess.run([npm, "ci", "--no-audit", "--no-fund"], cwd=web, check=True)
        subprocess.run([npm, "run", "build"], cwd=web, check=True)
        for path in BUNDLED:
            build_data["force_include"][path] = f"village_server/bundled/{path}"
