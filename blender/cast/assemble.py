"""Sews a toy's description into its near and far models."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from blender import meshes
from blender.arrays import FLIP, Array, area, vertex_normals
from blender.cast import bake, face
from blender.cast.model import MAX_TRIANGLES, Geometry, Maps, Textured
from blender.cast.sculpt import RIGID_WITH_HEAD, Surface, fuse, lighten, sculpt
from blender.cast.skeleton import HEAD, MIRRORED, Skeleton, chain, fitted, weights
from blender.cast.spec import Piece, Toy
from blender.cast.strays import with_strays

NEAR_CELLS, FAR_CELLS = 256, 110
# A trinket goes on the far model if it is this long or this thick: a nose, but not a button.
FAR_TRINKET_LENGTH, FAR_TRINKET_THICKNESS = 0.07, 0.04


@dataclass(frozen=True)
class Part:
    """A light surface ready to join the mesh."""

    surface: Surface
    normals: Array
    uv: Array | None = None  # None for a flat colour


def skeleton_of(toy: Toy) -> Skeleton:
    duct = face.tear_duct(toy.head.shape, toy.face)
    tear = chain(("tearL",), tuple(duct), tuple(duct - (0, 0.04, 0)))
    return fitted(toy.joints | tear, toy.shoulders)


def count(surfaces: Sequence[Surface]) -> int:
    return sum(len(s.faces) * (2 if s.piece.paired else 1) for s in surfaces)


def within_budget(dense: Sequence[Surface], wishes: Sequence[float], room: int) -> list[Surface]:
    """Gives each surface the triangles it wishes for, or the same share less until all fit."""
    share = 1.0
    for _ in range(8):
        targets = [max(int(wish * share), 16) for wish in wishes]
        light = [lighten(s, dense, target) for s, target in zip(dense, targets, strict=True)]
        if count(light) <= room:
            return light
        share *= 0.985 * room / count(light)
    raise ValueError(f"cannot get under {room} triangles: split intricate pieces into simple ones")


def smooth_normals(surface: Surface, step: float) -> Array:
    """From the distance field, so that few triangles still shade as a smooth curve."""
    exact = surface.piece.shape.normal(surface.points, step)
    faceted = vertex_normals(surface.points, surface.faces)
    return np.where((exact * faceted).sum(1, keepdims=True) > 0.2, exact, faceted)


def lay_out(light: Sequence[Surface], cells: int, step: float) -> tuple[bake.Layout, list[Part]]:
    """Felt surfaces must come first in `light`."""
    normals = [smooth_normals(surface, step) for surface in light]
    felt = sum(surface.piece.finish == "felt" for surface in light)
    layout = bake.lay_out(light[:felt], normals[:felt], cells)
    return layout, [
        Part(surface, normals[index], layout.uv[layout.owner == index] if index < felt else None)
        for index, surface in enumerate(light)
    ]


def swatches_for(parts: Sequence[Part], maps: Maps) -> bake.Swatches:
    flat = [(p.surface.piece.colour, p.surface.piece.finish) for p in parts if p.uv is None]
    return bake.add_swatches(maps, list(dict.fromkeys(flat)))


def join(
    name: str, parts: Sequence[Part], swatches: bake.Swatches, skeleton: Skeleton | None
) -> Geometry:
    """One mesh from the parts and their twins, without shape keys."""
    solids, normals, uvs, skins = [], [], [], []
    for part in parts:
        piece, points, faces = part.surface.piece, part.surface.points, part.surface.faces
        uv = part.uv
        if uv is None:
            uv = np.full((len(faces), 3, 2), swatches[piece.colour, piece.finish])
        solids.append((points, faces))
        normals.append(part.normals)
        uvs.append(uv)
        if skeleton:
            skins.append(weights(points, piece.bones, skeleton))
        if piece.paired:
            solids.append((points * FLIP, faces[:, ::-1]))
            normals.append(part.normals * FLIP)
            uvs.append(uv[:, ::-1])
            skins.extend([skin[:, MIRRORED] for skin in skins[-1:]])
    points, faces = meshes.join(solids)
    skin = np.concatenate(skins) if skins else None
    return Geometry(name, points, np.concatenate(normals), faces, np.concatenate(uvs), skin)


def face_parts(toy: Toy, key: str, near: bool) -> list[Part]:
    parts = []
    for trim in face.Embroiderer(toy.head.shape, toy.face, key, near).trims():
        points, faces = trim.points.reshape(-1, 3), trim.faces()
        piece = Piece(toy.head.shape, trim.colour, trim.bones, len(faces), finish=trim.finish)
        normals = vertex_normals(points, faces)
        if trim.finish == "thread":  # a shut mouth has too little area to take normals from
            normals = normals + 0.6 * toy.head.shape.normal(points)
            normals /= np.linalg.norm(normals, axis=1, keepdims=True)
        parts.append(Part(Surface(piece, points, faces), normals))
    return parts


def shape_key(toy: Toy, parts: Sequence[Part], key: str) -> Array:
    muzzle = toy.head.shape.spot(0, toy.face.mouth_y + 0.02)
    moved: list[Array] = []
    for part in parts:
        piece, points = part.surface.piece, part.surface.points
        if piece.hinge:
            points = face.open_jaw(points, np.array(piece.hinge), key)
        if key == "talk" and piece.bones == HEAD and not toy.face.screen:
            points = face.squash_muzzle(points, muzzle)
        moved += [points, points * FLIP] if piece.paired else [points]
    return np.concatenate(moved)


def dress(toy: Toy, name: str, parts: list[Part], maps: Maps) -> Textured:
    """Adds the face, weights and shape keys."""
    near = name == "near"
    whole = parts + face_parts(toy, "neutral", near)
    geometry = join(name, whole, swatches_for(whole, maps), skeleton_of(toy))
    keys = {k: shape_key(toy, parts + face_parts(toy, k, near), k) for k in face.SHAPE_KEYS}
    return Textured(replace(geometry, shape_keys=keys), maps)


def room_for_body(toy: Toy, name: str) -> int:
    trims = [part.surface for part in face_parts(toy, "neutral", name == "near")]
    return MAX_TRIANGLES[name] - count(trims)


def shows_from_afar(trinket: Surface) -> bool:
    size = np.ptp(trinket.points, axis=0)
    return bool(size.max() > FAR_TRINKET_LENGTH or size.min() > FAR_TRINKET_THICKNESS)


def far_surfaces(dense: Sequence[Surface]) -> list[Surface]:
    groups: dict[object, list[Surface]] = defaultdict(list)
    trinkets = []
    for surface in dense:
        piece = surface.piece
        if piece.finish == "felt":
            one_sided = piece.paired and piece.bones[0].endswith("L")
            groups[piece.bones, piece.hinge, one_sided].append(surface)
        elif shows_from_afar(surface):
            trinkets.append(surface)
    fused = []
    for group in groups.values():
        paired = group[0].piece.paired and group[0].piece.bones[0].endswith("L")
        detail = 1.5 if group[0].piece.bones in RIGID_WITH_HEAD else 1.0
        fused.append(sculpt(replace(fuse(group, paired), detail=detail), 1.3))
    return fused + trinkets


def assemble(toy: Toy, size: int) -> tuple[list[Textured], list[Surface]]:
    """Returns the near and far models, and the dense surfaces that they came from."""
    pieces = sorted((toy.head, *toy.pieces), key=lambda piece: piece.finish != "felt")
    dense = [sculpt(piece) for piece in pieces]
    felt = [surface for surface in dense if surface.piece.finish == "felt"]
    light = within_budget(dense, [p.triangles for p in pieces], room_for_body(toy, "near"))
    layout, parts = lay_out(light, NEAR_CELLS, 0.004)
    maps = bake.bake("near", layout, felt, lambda _: felt, size)
    samples = bake.sample(layout, maps, [surface.piece for surface in felt])
    near = dress(toy, "near", parts, maps)
    near = replace(near, geometry=with_strays(near.geometry, dense, toy.tufts))

    fused = far_surfaces(dense)
    # Small parts curve more tightly, so triangles go by less than area.
    wishes = [700 * area(s.points, s.faces) ** 0.62 * s.piece.detail for s in fused]
    layout, parts = lay_out(
        within_budget(fused, wishes, room_for_body(toy, "far")), FAR_CELLS, 0.012
    )
    far_felt = [surface.piece for surface in fused if surface.piece.finish == "felt"]
    far = dress(toy, "far", parts, bake.bake_far(layout, far_felt, samples))
    return [near, far], dense
