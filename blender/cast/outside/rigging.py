"""Fits the shared skeleton into an outside mesh, and works out weights and shape keys."""

import numpy as np
from scipy.sparse import coo_matrix
from scipy.sparse.csgraph import dijkstra
from scipy.spatial import cKDTree

from blender.arrays import FLIP, Array, distance_to_segment, dot, length, smoothstep, swing
from blender.cast.outside.joints import Joints
from blender.cast.skeleton import (
    ARM,
    EAR,
    LEG,
    NAMES,
    PAW,
    SHOULDER,
    TAIL,
    TORSO,
    Bone,
    Bones,
    Skeleton,
    chain,
    fitted,
    other_side,
)
from blender.project import BuildError

BLEND = 0.035  # how far along the skin two neighbouring bones share their pull
ON_THE_SKIN = 0.06  # how near to the surface an eye or a mouth must be


def along(bones: Bones, start: Array, end: Array) -> Skeleton:
    return chain(bones, *[tuple(point) for point in np.linspace(start, end, len(bones) + 1)])


def fit_skeleton(joints: Joints, crown: float) -> tuple[Skeleton, list[str]]:
    """Returns the skeleton, and the names of the bones that move some of the mesh."""
    shoulder, paw, ankle, neck = (joints[name] for name in ("shoulder", "paw", "ankle", "neck"))
    arm = [shoulder, (shoulder + paw) / 2, paw, paw + 0.15 * (paw - shoulder)]
    toe = np.array([ankle[0], ankle[1] / 2, ankle[2] + 0.07])
    bones = (
        along(TORSO, joints["hips"], neck)
        | along(("head",), np.add(neck, (0, 0.02, 0)), np.array([neck[0], crown - 0.1, neck[2]]))
        | chain(ARM, *[tuple(point) for point in arm])
        | chain(LEG, tuple(joints["hip"]), tuple(ankle), tuple(toe))
    )
    for name, run in (("ear", EAR), ("tail", TAIL)):
        if name in joints:
            bones |= along(run, joints[name], joints[f"{name}_tip"])
    used = list(dict.fromkeys([*bones, *map(other_side, bones)]))
    return fitted(bones | along(("gripL",), paw, np.add(paw, (0, 0.1, 0)))), used


def check_joints(joints: Joints, points: Array, normals: Array) -> None:
    tree, faults = cKDTree(points), []
    for name, joint in joints.items():
        for place in (joint, joint * FLIP) if not name.startswith("tail") else (joint,):
            gap, nearest = tree.query(place)
            outside = dot(place - points[nearest], normals[nearest]) > 0
            if name in ("eye", "mouth") and gap > ON_THE_SKIN:
                faults.append(f"`{name}` is not on the surface")
            elif name not in ("eye", "mouth") and outside and gap > 0.02:
                where = "" if place is joint else " on the right: the toy must be symmetrical"
                faults.append(f"`{name}` lies outside the mesh{where}")
            else:
                continue
            break
    if faults:
        raise BuildError("; ".join(faults))


def skin(points: Array, normals: Array, faces: Array, skeleton: Skeleton, used: list[str]) -> Array:
    """Weights by distance along the skin, so a paw beside the belly does not pull on it."""
    gaps = []
    for name in used:
        start, end = np.array(skeleton[name].joint), np.array(skeleton[name].tip)
        gap = distance_to_segment(points, start, end)
        # A bone owns skin that faces away from it, not skin that it only stands in front of.
        facing_away = distance_to_segment(points + 0.005 * normals, start, end) - gap > 0.002
        gaps.append(gap + np.where(facing_away, 0, 1))
    owner = np.argmin(gaps, axis=0)
    ends = faces.ravel(), np.roll(faces, 1, 1).ravel()
    edges = coo_matrix((length(points[ends[0]] - points[ends[1]]), ends), (len(points),) * 2)
    weights = np.zeros((len(points), len(NAMES)))
    for index, name in enumerate(used):
        if (seeds := np.flatnonzero(owner == index)).size:
            reach = dijkstra(edges, directed=False, indices=seeds, min_only=True, limit=2 * BLEND)
            weights[:, NAMES.index(name)] = smoothstep(2 * BLEND, 0, reach.clip(0, 1))
    weights[weights < np.sort(weights, axis=1)[:, -4:-3]] = 0  # glTF keeps four
    for limb in ("pawL", "pawR", "footL", "footR"):
        if not weights[:, NAMES.index(limb)].any():
            raise BuildError(f"no skin surrounds {limb}: limbs must stand clear of the body")
    return np.asarray(weights / weights.sum(1, keepdims=True))


def lower_arms(
    points: Array, normals: Array, weights: Array, skeleton: Skeleton
) -> tuple[Array, Array, Skeleton]:
    """Hangs the arms as ours hang, because clips turn them from there. A T-pose is welcome."""
    bones = dict(skeleton)
    for side, flip in (("L", np.ones(3)), ("R", FLIP)):
        names = [name[:-1] + side for name in (*ARM, "gripL")]
        pivot = np.array(skeleton[names[0]].joint)
        turn = swing(skeleton[names[2]].joint - pivot, flip * np.subtract(PAW, SHOULDER))
        share = weights[:, [NAMES.index(name) for name in names]].sum(1, keepdims=True)
        points = points + share * ((points - pivot) @ turn.T + pivot - points)
        normals = normals + share * (normals @ turn.T - normals)
        for name in names:
            ends = (np.array([bones[name].joint, bones[name].tip]) - pivot) @ turn.T + pivot
            bones[name] = Bone(bones[name].parent, tuple(ends[0]), tuple(ends[1]))
    return points, normals / length(normals)[:, None], bones


def shape_keys(points: Array, joints: Joints) -> dict[str, Array]:
    """The face is only paint, so each key pulls the cloth that it is painted on."""
    left = np.column_stack([np.abs(points[:, 0]), points[:, 1:]])
    from_eye, from_mouth = left - joints["eye"], left - joints["mouth"]
    # A lid comes down from the brow. Below the eye the pull stops short, or it lifts the muzzle.
    reach = np.where(from_eye[:, 1] > 0, 0.08, 0.36 * length(joints["eye"] - joints["mouth"]))
    eye = smoothstep(1, 0.6, length(from_eye * (1, 1, 0.5)) / reach)
    mouth = smoothstep(0.13, 0.05, length(from_mouth))
    corners = mouth * np.clip(from_mouth[:, 0] / 0.06, 0, 1) ** 2
    lifts = {
        "blink": -0.9 * eye * from_eye[:, 1],
        "happy": 0.018 * corners,
        "sad": -0.022 * corners - 0.25 * eye * from_eye[:, 0],
        "talk": -0.018 * mouth * smoothstep(0.01, -0.02, from_mouth[:, 1]),
    }
    return {key: points + np.outer(lift, (0, 1, 0)) for key, lift in lifts.items()}
