"""Builds assets/cast: a file for each model, the clips, the tools, and the manifest."""

import hashlib
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from blender import meshes
from blender.cast import check, toys
from blender.cast.assemble import assemble, skeleton_of
from blender.cast.export import export
from blender.cast.measure import measure
from blender.cast.model import COLOUR_SIZE, MAX_BYTES
from blender.cast.motion.write import write_clips
from blender.cast.skeleton import NAMES
from blender.cast.tools import build_tools
from blender.project import CACHE, ROOT

Entry = dict[str, Any]

OUTPUT = ROOT / "assets" / "cast"
SOURCE = Path(__file__).parent
DRAFT_SIZE = 768
# A change to any of these cannot change a model.
UNRELATED = {"toys", "motion", "tools.py", "sheets.py", "studio.py", "outside", "__main__.py"}


def build_model(name: str, folder: Path, size: int = COLOUR_SIZE) -> Entry:
    meshes.reset()
    toy = toys.describe(name)
    skeleton = skeleton_of(toy)
    models, dense = assemble(toy, size)
    raw, packed = export(models, skeleton, MAX_BYTES)
    entry = check.check_model(name, raw, packed)
    (folder / f"{name}.glb").write_bytes(packed)
    head = next(surface for surface in dense if surface.piece is toy.head)
    looks = {look: {"hat": colour} for look, colour in toy.hats.items()} or {name: {}}
    shape = measure(models[0].geometry, skeleton, float(head.points[:, 1].max()), toy.scale)
    return entry | shape | {"looks": looks}


def fingerprint(own_source: Path, size: int) -> str:
    shared = [
        p
        for p in sorted(SOURCE.parent.rglob("*.py"))
        if UNRELATED.isdisjoint(p.relative_to(ROOT).parts)
    ]
    sources = [*shared, own_source, SOURCE.parent / "requirements.txt"]
    return f"{size} {hashlib.sha256(b''.join(p.read_bytes() for p in sources)).hexdigest()} "


def is_current(target: Path, stamp: Path, sources: str) -> bool:
    if not (target.exists() and stamp.exists()):
        return False
    return stamp.read_text() == sources + hashlib.sha256(target.read_bytes()).hexdigest()


def update_manifest(section: str, entries: Entry) -> None:
    path = OUTPUT / "manifest.json"
    manifest = json.loads(path.read_text()) if path.exists() else {}
    manifest["skeleton"] = NAMES
    manifest[section] = manifest.get(section, {}) | entries if section == "models" else entries
    path.write_text(json.dumps(manifest, indent=1, sort_keys=True) + "\n")


def build(names: Sequence[str], draft: bool, force: bool) -> None:
    """Builds the named models, "tools" and "clips", skipping those whose sources are unchanged."""

    OUTPUT.mkdir(parents=True, exist_ok=True)
    (CACHE / "cast").mkdir(parents=True, exist_ok=True)
    size = DRAFT_SIZE if draft else COLOUR_SIZE
    for name in names:
        target, stamp = OUTPUT / f"{name}.glb", CACHE / "cast" / name
        if name == "clips":
            update_manifest("clips", write_clips(target))
        else:
            own = SOURCE / "tools.py" if name == "tools" else SOURCE / "toys" / f"{name}.py"
            sources = fingerprint(own, size)
            if is_current(target, stamp, sources) and not force:
                print(f"{name}: up to date")
                continue
            if name == "tools":
                update_manifest("tools", build_tools(target))
            else:
                update_manifest("models", {name: build_model(name, OUTPUT, size)})
            stamp.write_text(sources + hashlib.sha256(target.read_bytes()).hexdigest())
        print(f"{name}: {target.stat().st_size:,} bytes", flush=True)
