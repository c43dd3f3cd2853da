"""The island's build gives the same files each time, and the committed ones are up to date."""

import os
import subprocess
import sys

import numpy as np
import pytest

from blender.island import bake
from blender.island.mesh import fan, merge, raised, rectangle
from blender.island.toy import Lamp, Toy
from blender.project import ROOT

FILES = ["far.glb", "manifest.json", "near.glb", "occluders.json", "piste.json", "surfaces.npz"]


@pytest.fixture(scope="module")
def builds(tmp_path_factory):
    folders = [tmp_path_factory.mktemp("island") for _ in range(2)]
    for seed, folder in enumerate(folders):
        environment = os.environ | {"PYTHONHASHSEED": str(seed + 1)}
        command = [sys.executable, "-m", "blender", "island", "--out", folder]
        subprocess.run(command, cwd=ROOT, env=environment, check=True, capture_output=True)
    return folders


def test_two_builds_are_the_same_bytes(builds):
    first, second = ({path.name: path.read_bytes() for path in each.iterdir()} for each in builds)
    assert sorted(first) == FILES
    assert [name for name in FILES if first[name] != second[name]] == []


def test_the_committed_manifest_is_up_to_date(builds):
    committed = ROOT / "assets" / "island" / "manifest.json"
    assert (builds[0] / "manifest.json").read_text() == committed.read_text()


def test_a_wall_shades_the_ground_beside_it_and_stops_a_lamp():
    ground, wall = Toy(near=False), Toy(near=False)
    for x in (-1.5, 0.4, 1.5, 9):
        ground.add(raised(rectangle(0.1, 0.1) + np.array((x, 0)), 0), fan(4), "grass")
    wall.box((0, 0, 1.5), (0.2, 8, 3), "stone")
    patches, solid = merge(ground.meshes), merge(wall.meshes)
    around = bake.Surroundings(solid.points, solid.triangles)

    _, beside, _, open_ground = bake.openness(patches, around)[::4]
    assert beside < 0.75 < 0.99 < open_ground
    lamp = Lamp(np.array((2.0, 0, 2)), 1, 6, None, True)
    behind, _, under, beyond = bake.lamplight(patches, [lamp], around)[::4]
    assert under > 20 * behind > beyond == 0
