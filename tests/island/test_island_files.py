"""The painted island's files, as they are committed. Nothing here needs Blender."""

import gzip
import json
import math
import re
import subprocess
from pathlib import Path

import numpy as np
import pytest
import trimesh

from village_server.stage.ground import Ground
from village_server.stage.layout import island_layout

ROOT = Path(__file__).parents[2]
ISLAND = ROOT / "assets" / "island"
PAINTED = ROOT / "village_web" / "src" / "scene" / "painted"
MODELS = json.loads((ISLAND / "manifest.json").read_text())
LAYOUT = island_layout()
VERSIONS = ["far", "near"]
# Between these heights a thing is too tall to walk over and too low to walk under.
KNEE, HEAD = 0.45, 1.4
# A walker's middle keeps this far from what the layout knows of, so that much may stick out.
BODY = 0.35


def gzipped(path):
    return len(gzip.compress(path.read_bytes(), 6))


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory):
    """The files decompressed, since neither the validator nor trimesh can see into them."""
    folder = tmp_path_factory.mktemp("island")
    packer = ROOT / "village_web" / "node_modules" / ".bin" / "gltfpack"
    for version in VERSIONS:
        paths = ["-i", ISLAND / f"{version}.glb", "-o", folder / f"{version}.glb"]
        subprocess.run([packer, "-noq", "-kn", *paths], check=True)
    return folder


def points_by_model(path):
    scene = trimesh.load(path, process=False)
    names = {model["name"] for model in MODELS}
    found = {}
    for node in scene.graph.nodes_geometry:
        matrix, geometry = scene.graph[node]
        name = node if node in names else scene.graph.transforms.parents[node]
        found[name] = trimesh.transform_points(scene.geometry[geometry].vertices, matrix)
    return found


def placed(points, placement):
    turn = trimesh.transformations.rotation_matrix(
        math.radians(placement.get("turn", 0)), (0, 1, 0)
    )
    points = trimesh.transform_points(points * placement.get("scale", 1), turn)
    points[:, 1] += points[:, ::2] @ placement.get("slope", (0, 0))
    return points + placement["at"]


def test_the_khronos_validator_finds_no_error(unpacked):
    paths = [folder / f"{version}.glb" for folder in (ISLAND, unpacked) for version in VERSIONS]
    script = ROOT / "tests" / "cast" / "validate.cjs"
    result = subprocess.run(["node", script, *paths], check=True, capture_output=True)
    assert json.loads(result.stdout) == {str(path): [] for path in paths}


def test_downloads_keep_their_budget():
    first_picture = gzipped(ISLAND / "far.glb") + gzipped(ISLAND / "manifest.json")
    assert 200_000 < first_picture <= 900_000
    assert sum(gzipped(path) for path in ISLAND.iterdir()) <= 2_800_000


def test_every_building_has_both_versions_and_a_moving_part(unpacked):
    far, near = (points_by_model(unpacked / f"{version}.glb") for version in VERSIONS)
    assert set(far) == {model["name"] for model in MODELS}
    for lot in [*LAYOUT.sites, *LAYOUT.plots]:
        own = [
            model
            for model in MODELS
            for placement in model["placements"]
            if lot.id in (model["name"], placement.get("lot")) and placement.get("when") != "vacant"
        ]
        assert any(model["motions"] for model in own), lot.id
        assert all(len(near[model["name"]]) > len(far[model["name"]]) for model in own), lot.id


def test_models_stand_where_the_layout_has_them():
    stands = [placement["at"] for model in MODELS for placement in model["placements"]]
    for box in [*LAYOUT.sites, *LAYOUT.plots, *LAYOUT.props]:
        if getattr(box, "kind", None) != "fence":
            x, z = box.at
            foot = (x, LAYOUT.height(x, z), z)
            assert min(math.dist(foot, at) for at in stands) < 0.05, box.id


@pytest.mark.parametrize("version", VERSIONS)
def test_nothing_stands_where_the_stage_lets_actors_walk(unpacked, version):
    ground, points = Ground(LAYOUT), points_by_model(unpacked / f"{version}.glb")
    in_the_way = {}
    for model in MODELS:
        for placement in model["placements"] if model["name"] in points else ():
            world = placed(points[model["name"]], placement)
            for x, y, z in np.unique(
                world[(world[:, 1] > KNEE) & (world[:, 1] < 4)].round(1), axis=0
            ):
                room = ground.room(x, z)
                if room > BODY + 0.1 and KNEE < y - LAYOUT.height(x, z) < HEAD:
                    worst = (round(float(room), 2), float(x), float(z))
                    in_the_way[model["name"]] = max(worst, in_the_way.get(model["name"], worst))
    assert not in_the_way, f"Room and place of the worst: {in_the_way}"


def test_the_occluders_cover_every_building_peak_and_tree():
    occluders = json.loads((ISLAND / "occluders.json").read_text())
    trees = [prop for prop in LAYOUT.props if prop.kind in ("oak", "fir", "blossom", "autumn")]
    for thing in [*LAYOUT.sites, *LAYOUT.plots, *LAYOUT.peaks, *trees]:
        assert min(math.dist(thing.at, each["at"][::2]) for each in occluders) < 1.1, thing


def test_the_page_and_the_build_agree_on_their_numbers():
    source = ROOT / "blender" / "island"
    built = re.findall(
        r"^    ([A-Z_]+) = (\d+)", (source / "finishes.py").read_text(), re.MULTILINE
    )
    drawn = re.findall(r"^  (\w+): (\d+),", (PAINTED / "surfaces.ts").read_text(), re.MULTILINE)
    assert len(built) > 10
    assert [(name.replace("_", "").lower(), number) for name, number in built] == [
        (name.lower(), number) for name, number in drawn
    ]
    hotel = re.findall(r"const \w+_FLOORS? = (\d+);", (PAINTED / "hotel.ts").read_text())
    assert f"MOST_FLOORS = {', '.join(hotel)}\n" in (source / "buildings" / "hotel.py").read_text()
