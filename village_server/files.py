"""Where the Village's own files are, and how the ones that people edit are read and saved."""

import codecs
import errno
import hashlib
import os
import re
import stat
import tempfile
import tomllib
from contextlib import suppress
from pathlib import Path
from typing import Any

from village_server import limits
from village_server.errors import StorageError, VillageError

# What text that was pasted from a web page brings with it, and is hard to see.
_SLIPS = {
    r"(?m)(^|[=\[])[ \t]*[\u201c\u201d\u201e\u2018]": " Use straight quotes, and not curly ones.",
    r"(?m)(^|=)[ \t]*\xa0|\xa0[ \t]*=": " Use plain spaces, and not no-break ones.",
}
# tomllib's time and memory grow with the square of the parts of a dotted key.
_DEEP_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){32}""")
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
SEASON = _ROOT / "seasons" / "recorded"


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
    return parse_toml(read_text(path), path)


def parse_toml(text: str, path: Path) -> dict[str, Any]:
    if _DEEP_KEY.search(text):
        raise VillageError(f"{path} has a key of more than 32 dotted parts.")
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        hint = "".join(advice for slip, advice in _SLIPS.items() if re.search(slip, text))
        raise VillageError(f"{path} is not valid TOML: {error}.{hint}") from None
    except (ValueError, RecursionError):
        raise VillageError(f"{path} has a number too long, or a list too deep, to read.") from None


def version_of(path: Path) -> str:
    """Differs once anyone has changed, made or removed the file."""
    return hashlib.sha256(read_text(path).encode()).hexdigest()[:16] if path.exists() else "none"


def write_text(path: Path, text: str) -> None:
    """All or nothing. The file keeps its mode, owner, mark and line ends, and a link stays one.

    A new file is private, since it may hold a secret."""
    try:
        target = path.resolve()
        before = target.stat() if target.exists() else None
        content = _dressed_like(target.read_bytes() if before else b"", text)
        if len(content) > limits.FILE_BYTES:
            raise VillageError(f"{path} would be over the limit of {limits.FILE_BYTES // 1000} kB.")
        # A rename would replace a read-only file without a word, and root may write to any.
        if before and not (before.st_mode & 0o222 and os.access(target, os.W_OK)):
            raise StorageError(f"{path} is read-only, so nothing was saved.")
        _replace(target, content, before)
    except OSError as error:
        hint = " Mount its folder, and not the file." if error.errno == errno.EBUSY else ""
        raise StorageError(f"{path} cannot be written: {error.strerror}.{hint}") from None


def _dressed_like(old: bytes, text: str) -> bytes:
    if 0 < old.count(b"\n") == old.count(b"\r\n"):
        text = re.sub(r"\r?\n", "\r\n", text)
    return text.encode("utf-8-sig" if old.startswith(codecs.BOM_UTF8) else "utf-8")


def _replace(target: Path, content: bytes, before: os.stat_result | None) -> None:
    descriptor, name = tempfile.mkstemp(dir=target.parent, prefix=f".{target.name}.")
    try:
        with open(descriptor, "wb") as file:
            if before is not None:
                with suppress(PermissionError):  # Only root can give a file away.
                    os.fchown(descriptor, before.st_uid, before.st_gid)
                os.fchmod(descriptor, stat.S_IMODE(before.st_mode))
            file.write(content)
            file.flush()
            os.fsync(descriptor)
        os.replace(name, target)
    finally:
        Path(name).unlink(missing_ok=True)
