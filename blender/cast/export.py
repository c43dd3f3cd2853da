"""Writes models as compressed GLB files, through Blender's exporter and gltfpack."""

import io
import logging
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path

import bpy
import numpy as np
from PIL import Image

from blender import meshes
from blender.arrays import Array
from blender.cast.model import RELIEF_SIZE, Geometry, Maps, Textured
from blender.cast.skeleton import Skeleton
from blender.project import node_tool

TO_BLENDER = np.array([[1, 0, 0], [0, 0, 1], [0, -1, 0]], float)  # row vectors, y-up to z-up
# Float positions and coordinates, because the felt shader reads them as they are.
# `-kv` keeps the second coordinates, which no material uses: they number the corners of a tuft.
PACKING = ["-cc", "-ce", "ext", "-kn", "-km", "-kv", "-vpf", "-vp", "12", "-vtf", "-vt", "13"]
QUALITIES = range(34, 91, 4)
WEIGHT_STEPS = 32  # coarser weights compress better and look the same


def webp(pixels: Array, size: int, quality: int) -> bytes:
    image = Image.fromarray((pixels[::-1].clip(0, 1) * 255).round().astype(np.uint8))
    image = image.resize((size, size), Image.Resampling.LANCZOS).convert("RGB")
    encoded = io.BytesIO()
    image.save(encoded, "webp", quality=quality, method=4)
    return encoded.getvalue()


def encode(all_maps: Sequence[Maps], quality: int) -> dict[str, bytes]:
    images = {}
    for maps in all_maps:
        size = len(maps.colour)
        colour_quality = quality if size > 256 else 72
        images[f"{maps.name}-colour"] = webp(maps.colour, size, colour_quality)
        images[f"{maps.name}-relief"] = webp(maps.relief, min(size, RELIEF_SIZE), quality - 8)
    return images


def best_images(all_maps: Sequence[Maps], room: int) -> dict[str, bytes]:
    """The highest quality that fits in `room` bytes, or the lowest if none does."""
    low, high, best = 0, len(QUALITIES) - 1, None
    while low <= high:
        middle = (low + high) // 2
        images = encode(all_maps, QUALITIES[middle])
        if sum(map(len, images.values())) <= room:
            best, low = images, middle + 1
        else:
            high = middle - 1
    return best or images


def new_material(name: str, folder: Path) -> bpy.types.Material:
    """glTF has no slot for heights, so relief rides in the emissive slot at almost no strength."""
    material = bpy.data.materials.new(name)
    material.use_backface_culling = True
    tree = material.node_tree
    shader = tree.nodes["Principled BSDF"]
    shader.inputs["Roughness"].default_value = 1
    shader.inputs["Emission Strength"].default_value = 0.001
    for kind, socket in (("colour", "Base Color"), ("relief", "Emission Color")):
        node = tree.nodes.new("ShaderNodeTexImage")
        node.image = bpy.data.images.load(str(folder / f"{name}-{kind}.webp"))
        tree.links.new(node.outputs["Color"], shader.inputs[socket])
    return material


def new_rig(skeleton: Skeleton) -> bpy.types.Object:
    rig = bpy.data.objects.new("rig", bpy.data.armatures.new("rig"))
    bpy.context.collection.objects.link(rig)
    bpy.context.view_layer.objects.active = rig
    bpy.ops.object.mode_set(mode="EDIT")
    for name, source in skeleton.items():
        bone = rig.data.edit_bones.new(name)
        bone.head = np.array(source.joint) @ TO_BLENDER
        bone.tail = np.add(bone.head, (0, 0, 0.05))  # upright bones export unturned
        bone.parent = rig.data.edit_bones[source.parent] if source.parent else None
    bpy.ops.object.mode_set(mode="OBJECT")
    return rig


def new_mesh(geometry: Geometry) -> bpy.types.Object:
    made = meshes.new_object(geometry.name, geometry.points @ TO_BLENDER, geometry.faces)
    made.data.uv_layers.new().uv.foreach_set("vector", geometry.uv.ravel())
    if geometry.tufts:
        corners = np.zeros_like(geometry.uv)
        corners[-geometry.tufts :, :, 0] = (0.25, 0.5, 0.75)
        made.data.uv_layers.new().uv.foreach_set("vector", corners.ravel())
    made.data.shade_smooth()
    made.data.normals_split_custom_set_from_vertices((geometry.normals @ TO_BLENDER).tolist())
    if geometry.shape_keys:
        made.shape_key_add(name="Basis")
    for name, points in geometry.shape_keys.items():
        key = made.shape_key_add(name=name, from_mix=False)
        key.data.foreach_set("co", (points @ TO_BLENDER).ravel())
        key.value = 0
    return made


def bind(made: bpy.types.Object, rig: bpy.types.Object, names: list[str], weights: Array) -> None:
    for name, steps in zip(names, (weights.T * WEIGHT_STEPS).round(), strict=True):
        group = made.vertex_groups.new(name=name)
        for step in np.unique(steps[steps > 0]):
            group.add(np.flatnonzero(steps == step).tolist(), step / WEIGHT_STEPS, "REPLACE")
    made.parent = rig
    made.modifiers.new("skin", "ARMATURE").object = rig


def write(
    models: Sequence[Textured], skeleton: Skeleton | None, images: dict[str, bytes]
) -> tuple[bytes, bytes]:
    """Returns the file as Blender wrote it, and compressed."""
    meshes.reset()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for name, image in images.items():
            (folder / f"{name}.webp").write_bytes(image)
        names = dict.fromkeys(model.maps.name for model in models)
        materials = {name: new_material(name, folder) for name in names}
        rig = new_rig(skeleton) if skeleton else None
        for model in models:
            made = new_mesh(model.geometry)
            made.data.materials.append(materials[model.maps.name])
            if skeleton and model.geometry.weights is not None:
                bind(made, rig, list(skeleton), model.geometry.weights)
        raw, packed = folder / "raw.glb", folder / "packed.glb"
        logging.disable(logging.INFO)  # the exporter narrates every step
        bpy.ops.export_scene.gltf(
            filepath=str(raw), export_morph_normal=False, export_animations=False
        )
        logging.disable(logging.NOTSET)
        subprocess.run([node_tool("gltfpack"), *PACKING, "-i", raw, "-o", packed], check=True)
        return raw.read_bytes(), packed.read_bytes()


def export(
    models: Sequence[Textured], skeleton: Skeleton | None, limit: int
) -> tuple[bytes, bytes]:
    """Like `write`, with whatever bytes the geometry leaves under `limit` spent on textures."""
    all_maps = list({model.maps.name: model.maps for model in models}.values())
    # Each stand-in differs, or the exporter would merge them and the estimate would be short.
    stand_ins = {
        f"{maps.name}-{kind}": webp(np.full((4, 4), (2 * index + offset) / 8), 4, 50)
        for index, maps in enumerate(all_maps)
        for offset, kind in enumerate(("colour", "relief"))
    }
    bare = len(write(models, skeleton, stand_ins)[1])
    return write(models, skeleton, best_images(all_maps, limit - bare - 64))
