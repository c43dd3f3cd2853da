"""Builds the island's files: both versions of every model, the manifest and the occluders."""

from pathlib import Path

from blender.island.buildings.catalogue import buildings
from blender.island.export import describe, write_list, write_models
from blender.island.land.catalogue import land
from blender.island.land.slopes import piste
from blender.island.lighting import bake_all
from blender.island.models import Model
from blender.island.occluders import occluders
from blender.island.surfaces import write_surfaces


def all_models() -> list[Model]:
    """In drawing order. The ground is last, so that what covers it is not shaded twice."""
    return [*buildings(), *land()]


def build_island(folder: Path, far_only: bool = False) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    models = all_models()
    toys = {model.name: model.make(near=False) for model in models}
    write_list([describe(model, toys[model.name]) for model in models], folder / "manifest.json")
    write_list(occluders(models, toys), folder / "occluders.json")
    write_surfaces(models, toys, folder / "surfaces.npz")
    write_list(piste(), folder / "piste.json")
    far = bake_all(models, toys, models)
    write_models(far, folder / "far.glb", near=False)

    detailed = [] if far_only else [model for model in models if model.has_near]
    near = {}
    if detailed:
        toys |= {model.name: model.make(near=True) for model in detailed}
        near = bake_all(models, toys, detailed)
        write_models(near, folder / "near.glb", near=True)
    for model in models:
        counts = [
            len(each[model.name].mesh.triangles) for each in (far, near) if model.name in each
        ]
        print(f"{model.name:20} {len(model.placements):3} of", *(f"{count:6}" for count in counts))
