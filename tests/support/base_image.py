"""A stand-in for the official Python and Node images, made of this machine's own programs."""

import re
import ssl
import subprocess
import sys
import sysconfig
import tarfile
from pathlib import Path

import pip

from tests.support.processes import program

NAMES = ("python:3.11-slim", "node:22-slim")
UNUSED = {"site-packages", "test", "idlelib", "tkinter", "ensurepip", "lib2to3"}
WHEELS_EXPECT = ("libdl.so.2", "libpthread.so.0", "librt.so.1", "libutil.so.1", "libz.so.1")
CERTIFICATES = "/etc/ssl/certs/ca-certificates.crt"
SETTINGS = [
    "ENV PATH=/usr/local/bin:/usr/bin:/bin LD_LIBRARY_PATH=/usr/local/lib LANG=C.UTF-8",
    f"ENV PIP_CERT={CERTIFICATES} NODE_EXTRA_CA_CERTS={CERTIFICATES}",
]


def _libraries(programs):
    listing = subprocess.run(["ldd", *programs], capture_output=True, text=True).stdout
    return set(re.findall(r"\s(/\S+) \(0x", listing))


def _is_wanted(member):
    parts = Path(member.name).parts
    is_unused = UNUSED & set(parts[4:5]) or "config-" in member.name or ".opt-" in member.name
    return None if is_unused else member


def _add_special(tar, name, kind, target=""):
    member = tarfile.TarInfo(name)
    member.type, member.linkname, member.mode = kind, target, 0o1777
    tar.addfile(member)


def _write(path):
    python, node = Path(sys.executable).resolve(), Path(program("node")).resolve()
    stdlib = Path(sysconfig.get_path("stdlib"))
    with tarfile.open(path, "w", dereference=True) as tar:
        tar.add(python, "usr/local/bin/python")
        tar.add(stdlib, f"usr/local/lib/{stdlib.name}", filter=_is_wanted)
        tar.add(pip.__path__[0], f"usr/local/lib/{stdlib.name}/site-packages/pip")
        tar.add(node, "usr/local/bin/node")
        tar.add(Path(program("npm")).resolve().parents[1], "usr/local/lib/npm")
        _add_special(tar, "usr/local/bin/npm", tarfile.SYMTYPE, "../lib/npm/bin/npm-cli.js")
        linked = _libraries([python, node, *stdlib.glob("lib-dynload/*.so")])
        libc = Path(next(library for library in linked if library.endswith("/libc.so.6")))
        for library in linked | {str(libc.with_name(name)) for name in WHEELS_EXPECT}:
            is_pythons = "libpython" in library
            tar.add(library, f"usr/local/lib/{Path(library).name}" if is_pythons else library)
        tar.add(ssl.get_default_verify_paths().cafile, CERTIFICATES)
        tar.add(program("busybox"), "bin/busybox")
        for applet in ("bin/sh", "bin/mkdir", "usr/bin/env"):
            _add_special(tar, applet, tarfile.SYMTYPE, "/bin/busybox")
        _add_special(tar, "tmp", tarfile.DIRTYPE)


def import_base_images(daemon):
    path = daemon.folder / "base.tar"
    _write(path)
    daemon.api.import_image(str(path), repository="base", changes=SETTINGS)
    for name in NAMES:
        daemon.api.tag("base", *name.split(":"))
    path.unlink()
