"""Where the repository keeps things, and the Node programs that the build runs."""

from pathlib import Path

ROOT = Path(__file__).parent.parent
WEB = ROOT / "village_web"
CACHE = ROOT / ".cache"


class BuildError(Exception):
    """A failure that the person running the build can act on."""


def node_tool(name: str) -> Path:
    path = WEB / "node_modules" / ".bin" / name
    if not path.exists():
        raise BuildError(f"{name} is not installed: run `npm ci` in village_web")
    return path
