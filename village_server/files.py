"""Where the Village's own files are, and how the ones that people edit are read."""

import re
import tomllib
from pathlib import Path
from typing import Any

from village_server import limits
from village_server.errors import VillageError

_CURLY_VALUE = re.compile(r"(?m)(^|[=\[])[ \t]*[\u201c\u201d\u201e\u2018]")
_PACKAGE = Path(__file__).parent
# A wheel carries these inside the package; a checkout has them beside it.
_ROOT = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent

PAGE = _ROOT / "village_web" / "dist"
LAYOUT = _ROOT / "assets" / "layout.json"
PISTE = _ROOT / "assets" / "island" / "piste.json"
OCCLUDERS = _ROOT / "assets" / "island" / "occluders.json"
SURFACES = _ROOT / "assets" / "island" / "surfaces.npz"
CAST = _ROOT / "assets" / "cast" / "manifest.json"
SOULS = _ROOT / "souls"
LINES = SOULS / "lines"
ARCS = _ROOT / "seasons" / "arcs"


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            content = file.read(limits.FILE_BYTES + 1)
        if len(content) > limits.FILE_BYTES:
            raise VillageError(f"{path} is over the limit of {limits.FILE_BYTES // 1000} kB.")
        return content.decode("utf-8-sig")
    except OSError as error:
        raise VillageError(f"{path} cannot be read: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise VillageError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None


def read_toml(path: Path) -> dict[str, Any]:
    text = read_text(path)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        hint = " Use straight quotes, and not curly ones." if _CURLY_VALUE.search(text) else ""
        raise VillageError(f"{path} is not valid TOML: {error}.{hint}") from None
