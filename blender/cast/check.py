"""Reads back what was exported, with libraries that had no part in writing it."""

import io
from typing import Any

import numpy as np
import trimesh
from pygltflib import GLTF2

from blender.cast.face import SHAPE_KEYS
from blender.cast.model import MAX_BYTES, MAX_TRIANGLES
from blender.cast.skeleton import NAMES
from blender.project import BuildError


def geometry_faults(raw: bytes) -> list[str]:
    """trimesh cannot read compressed meshes, so it gets the file from before compression."""
    faults = []
    for name, mesh in trimesh.load_scene(io.BytesIO(raw), "glb", process=False).geometry.items():
        if not np.isfinite(mesh.vertices).all():
            faults.append(f"{name} has vertices that are not numbers")
        elif abs(mesh.bounds[0, 1]) > 0.02:
            faults.append(f"{name} does not stand on the ground")
    return faults


def check_model(name: str, raw: bytes, packed: bytes) -> dict[str, Any]:
    """Returns the model's figures for the manifest, or says everything that is wrong with it."""
    document = GLTF2.load_from_bytes(packed)
    faults, triangles = geometry_faults(raw), {}
    if len(packed) > MAX_BYTES:
        faults.append(f"it is {len(packed):,} bytes, over the limit of {MAX_BYTES:,}")
    for mesh in document.meshes:
        level = document.materials[mesh.primitives[0].material].name
        triangles[level] = document.accessors[mesh.primitives[0].indices].count // 3
        if len(mesh.primitives) != 1:
            faults.append(f"{level} would take {len(mesh.primitives)} draw calls")
        if triangles[level] > MAX_TRIANGLES[level]:
            faults.append(f"{level} has {triangles[level]:,} triangles of {MAX_TRIANGLES[level]:,}")
        if tuple(mesh.extras.get("targetNames", ())) != SHAPE_KEYS:
            faults.append(f"{level} lacks a shape key")
    for skin in document.skins:
        if sorted(document.nodes[joint].name for joint in skin.joints) != sorted(NAMES):
            faults.append("its bones are not the shared skeleton's")
    if faults:
        raise BuildError(f"{name}: {'; '.join(faults)}")
    return {"bytes": len(packed), "triangles": triangles}
