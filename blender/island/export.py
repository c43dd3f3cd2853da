"""Writes baked models as a compressed GLB file, and describes where the page is to stand them."""

import json
import struct
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from blender.arrays import Array
from blender.island.lighting import Baked
from blender.island.mesh import y_up
from blender.island.models import Model, Placement
from blender.island.toy import Motion, Toy
from blender.project import node_tool

PACKING = ["-cc", "-ce", "ext", "-kn", "-kv", "-vc", "8"]
COMPONENTS = {"uint8": 5121, "uint32": 5125, "float32": 5126}


def _glb(models: dict[str, Baked]) -> bytes:
    blob = bytearray()
    views: list[dict[str, int]] = []
    accessors: list[dict[str, Any]] = []

    def store(values: Array, kind: str, **extra: Any) -> int:
        data = values.astype(kind).tobytes()
        views.append({"buffer": 0, "byteOffset": len(blob), "byteLength": len(data)})
        blob.extend(data)
        shape = "SCALAR" if values.ndim == 1 else f"VEC{values.shape[1]}"
        layout = {"componentType": COMPONENTS[kind], "count": len(values), "type": shape}
        accessors.append({"bufferView": len(views) - 1, **layout, **extra})
        return len(accessors) - 1

    meshes = []
    for baked in models.values():
        points = y_up(baked.mesh.points).astype("f4")
        bounds = {"min": points.min(0).tolist(), "max": points.max(0).tolist()}
        attributes = {
            "POSITION": store(points, "float32", **bounds),
            "NORMAL": store(y_up(baked.mesh.normals), "float32"),
        }
        for number, channel in enumerate((baked.paint, baked.finish, baked.light)):
            attributes[f"COLOR_{number}"] = store(channel, "uint8", normalized=True)
        indices = store(baked.mesh.triangles.ravel(), "uint32")
        meshes.append({"primitives": [{"attributes": attributes, "indices": indices}]})
    document = {
        "asset": {"version": "2.0"},
        "scene": 0,
        "scenes": [{"nodes": list(range(len(models)))}],
        "nodes": [{"name": name, "mesh": number} for number, name in enumerate(models)],
        "meshes": meshes,
        "accessors": accessors,
        "bufferViews": views,
        "buffers": [{"byteLength": len(blob)}],
    }
    text = json.dumps(document).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text
    chunks += struct.pack("<I4s", len(blob), b"BIN\0") + blob
    return struct.pack("<4sII", b"glTF", 2, len(chunks) + 12) + chunks


def write_models(models: dict[str, Baked], target: Path, near: bool) -> None:
    precision = ["-vp", "14", "-vn", "6"] if near else ["-vp", "13", "-vn", "6"]
    with tempfile.TemporaryDirectory() as folder:
        raw = Path(folder, "raw.glb")
        raw.write_bytes(_glb(models))
        packer = node_tool("gltfpack")
        subprocess.run([packer, *PACKING, *precision, "-i", raw, "-o", target], check=True)


def rounded(values: ArrayLike, places: int = 2) -> Any:
    return (np.round(np.asarray(values, float), places) + 0.0).tolist()


def _motion(motion: Motion) -> dict[str, Any]:
    return {
        "kind": motion.kind,
        "pivot": rounded(y_up(motion.pivot), 3),
        "axis": rounded(y_up(motion.axis), 4),
        "period": round(motion.period, 2),
        "reach": motion.reach,
    }


def _placement(placement: Placement) -> dict[str, Any]:
    east, north = placement.slope
    fields = {
        "turn": rounded(placement.turn, 1),
        "scale": placement.scale != 1 and rounded(placement.scale),
        "slope": any(rounded(placement.slope)) and rounded((east, -north)),
        "lot": placement.lot,
        "when": placement.when,
        "floors": placement.floors,
    }
    return {"at": rounded(y_up(placement.at))} | {
        key: value for key, value in fields.items() if value
    }


def describe(model: Model, toy: Toy) -> dict[str, Any]:
    return {
        "name": model.name,
        "casts": model.casts,
        "repeated": model.setting != "island",
        "chimney": None if toy.chimney is None else rounded(y_up(toy.chimney)),
        "motions": [_motion(motion) for motion in toy.motions],
        "placements": [_placement(placement) for placement in model.placements],
    }


def write_list(entries: list[Any], target: Path) -> None:
    """One entry to a line, which keeps differences readable."""
    target.write_text("[\n" + ",\n".join(json.dumps(entry) for entry in entries) + "\n]\n")
