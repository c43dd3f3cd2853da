"""Reads the file that says where an outside mesh's joints are."""

import math
import tomllib
from pathlib import Path

import numpy as np

from blender.arrays import Array
from blender.project import BuildError

Joints = dict[str, Array]

REQUIRED = ("hips", "neck", "shoulder", "paw", "hip", "ankle", "eye", "mouth")
OPTIONAL = (("ear", "ear_tip"), ("tail", "tail_tip"))
LEFT_HAND = ("shoulder", "paw", "hip", "ankle", "eye", "ear", "ear_tip")
RISING = (("ankle", "hip"), ("hips", "shoulder"), ("hips", "neck"), ("neck", "eye"))
MAX_BYTES = 16_384
Y_UP = "y must be up, so if z is up, turn the toy -90 degrees about x"


def is_position(value: object) -> bool:
    if not isinstance(value, list) or len(value) != 3:
        return False
    return all(type(n) in (int, float) and abs(n) < 1e9 and math.isfinite(n) for n in value)


def faults_in(table: dict[str, object]) -> list[str]:
    known = [*REQUIRED, *(name for pair in OPTIONAL for name in pair)]
    faults = [f"`{name}` is missing" for name in REQUIRED if name not in table]
    for name, value in table.items():
        if name not in known:
            faults.append(f"`{name}` is not a joint (they are {', '.join(known)})")
        elif not is_position(value):
            faults.append(f"`{name}` must be three numbers, [x, y, z]")
    for root, tip in OPTIONAL:
        if (root in table) != (tip in table):
            faults.append(f"`{root}` and `{tip}` go together")
    return faults


def faults_in_layout(joints: Joints) -> list[str]:
    _, rise, lean = np.abs(joints["neck"] - joints["hips"])
    if lean > 2 * rise:
        return [f"the spine lies along z: {Y_UP}"]
    faults = [
        f"`{upper}` must be above `{lower}` (y is up)"
        for lower, upper in RISING
        if joints[upper][1] <= joints[lower][1]
    ]
    faults += [
        f"`{name}` must be on the toy's left (greater x than `hips`)"
        for name in LEFT_HAND
        if name in joints and joints[name][0] <= joints["hips"][0]
    ]
    if joints["eye"][2] <= joints["neck"][2]:
        faults.append("`eye` must be in front of `neck` (the toy faces +z)")
    for root, tip in (("shoulder", "paw"), *OPTIONAL):
        if root in joints and np.allclose(joints[root], joints[tip]):
            faults.append(f"`{root}` and `{tip}` are in the same place")
    return faults


def read_joints(path: Path) -> Joints:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise BuildError(f"{path}: a joints file is at most {MAX_BYTES:,} bytes")
        table = tomllib.loads(path.read_text(encoding="utf-8"))
    except OSError as error:
        raise BuildError(f"{path}: {error.strerror}") from error
    except (ValueError, RecursionError) as error:
        raise BuildError(f"{path} is not TOML: {error}") from error
    if faults := faults_in(table):
        raise BuildError(f"{path}: {'; '.join(faults)}")
    joints = {name: np.array(value, float) for name, value in table.items()}
    if faults := faults_in_layout(joints):
        raise BuildError(f"{path}: {'; '.join(faults)}")
    return joints
