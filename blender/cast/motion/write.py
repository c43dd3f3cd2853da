"""Writes every clip into one file, on a bare copy of the skeleton."""

import subprocess
import tempfile
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
import pygltflib as gltf
from scipy.spatial.transform import Rotation

from blender.arrays import Array
from blender.cast.motion import CLIPS
from blender.cast.motion.pose import Clip
from blender.cast.motion.solve import solve
from blender.cast.skeleton import NAMES, STANDARD
from blender.project import node_tool

FRAME_RATE = 24
PACKING = ["-cc", "-ce", "ext", "-kn", "-af", str(FRAME_RATE), "-at", "12", "-as", "12"]


def rest_offset(name: str) -> Array:
    bone = STANDARD[name]
    return np.subtract(bone.joint, STANDARD[bone.parent].joint if bone.parent else 0.0)


def tracks(clip: Clip) -> dict[tuple[str, str], Array]:
    """Values at every frame for each (bone, property) that leaves its rest."""
    frames = round(clip.seconds * FRAME_RATE)
    poses = [solve(clip.motion(frame / frames)) for frame in range(frames + 1)]
    found = {}
    for name in NAMES:
        if name.startswith("grip") and name not in clip.tools:
            continue
        turns = Rotation.from_matrix([pose[name].turn for pose in poses]).as_quat(canonical=True)
        shifts = np.array([pose[name].shift for pose in poses])
        scales = np.array([pose[name].scale for pose in poses]).clip(0.001)
        if np.abs(turns[:, :3]).max() > 1e-3:
            found[name, "rotation"] = turns
        if np.abs(shifts).max() > 1e-4:
            found[name, "translation"] = shifts + rest_offset(name)
        if np.abs(scales - 1).max() > 1e-4:
            found[name, "scale"] = scales
    return found


class Document:
    def __init__(self) -> None:
        nodes = [
            gltf.Node(
                name=name,
                translation=rest_offset(name).tolist(),
                children=[NAMES.index(n) for n in NAMES if STANDARD[n].parent == name],
            )
            for name in NAMES
        ]
        self.file = gltf.GLTF2(scene=0, scenes=[gltf.Scene(nodes=[0])], nodes=nodes)
        self.data = bytearray()

    def store(self, values: Array) -> int:
        raw, index = values.astype("<f4").tobytes(), len(self.file.accessors)
        view = gltf.BufferView(buffer=0, byteOffset=len(self.data), byteLength=len(raw))
        kind = f"VEC{values.shape[1]}" if values.ndim == 2 else "SCALAR"
        self.file.bufferViews.append(view)
        self.file.accessors.append(
            gltf.Accessor(bufferView=index, componentType=gltf.FLOAT, count=len(values), type=kind)
        )
        self.data += raw
        return index

    def add(self, name: str, clip: Clip) -> None:
        animation = gltf.Animation(name=name)
        times = self.store(np.arange(round(clip.seconds * FRAME_RATE) + 1) / FRAME_RATE)
        for index, ((bone, path), values) in enumerate(tracks(clip).items()):
            target = gltf.AnimationChannelTarget(node=NAMES.index(bone), path=path)
            animation.samplers.append(gltf.AnimationSampler(input=times, output=self.store(values)))
            animation.channels.append(gltf.AnimationChannel(sampler=index, target=target))
        self.file.animations.append(animation)

    def save(self, path: Path) -> None:
        self.file.buffers = [gltf.Buffer(byteLength=len(self.data))]
        self.file.set_binary_blob(bytes(self.data))
        self.file.save_binary(str(path))


def describe(clip: Clip) -> dict[str, Any]:
    notes = asdict(clip) | {"seconds": round(round(clip.seconds * FRAME_RATE) / FRAME_RATE, 4)}
    del notes["motion"]
    return notes


def write_clips(target: Path) -> dict[str, Any]:
    """Returns what the manifest says of each clip."""
    document = Document()
    for name, clip in CLIPS.items():
        document.add(name, clip)
    with tempfile.TemporaryDirectory() as folder:
        raw = Path(folder) / "clips.glb"
        document.save(raw)
        subprocess.run([node_tool("gltfpack"), *PACKING, "-i", raw, "-o", target], check=True)
    return {name: describe(clip) for name, clip in CLIPS.items()}
