"""Every file of the felt cast, as it is committed. Nothing here needs Blender."""

import io
import json
import re
import subprocess
from pathlib import Path

import numpy as np
import pytest
import trimesh
from PIL import Image
from pygltflib import GLTF2

ROOT = Path(__file__).parents[2]
CAST = ROOT / "assets" / "cast"
MANIFEST = json.loads((CAST / "manifest.json").read_text())
MODELS = list(MANIFEST["models"])
LOOKS = [look for entry in MANIFEST["models"].values() for look in entry["looks"]]
FILES = [*MODELS, "clips", "tools"]
SHAPE_KEYS = ["blink", "happy", "sad", "talk"]
MAX_TRIANGLES = {"near": 12_000, "far": 2_500}
COMPONENTS = {5120: "i1", 5121: "u1", 5122: "<i2", 5123: "<u2", 5125: "<u4", 5126: "<f4"}
WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory):
    """The files decompressed, since neither the validator nor trimesh can see into them."""
    folder = tmp_path_factory.mktemp("cast")
    packer = ROOT / "village_web" / "node_modules" / ".bin" / "gltfpack"
    for name in FILES:
        paths = ["-i", CAST / f"{name}.glb", "-o", folder / f"{name}.glb"]
        subprocess.run([packer, "-noq", "-kn", "-km", *paths], check=True)
    return folder


def load(path):
    return GLTF2.load_from_bytes(path.read_bytes())


def read(model, index):
    accessor = model.accessors[index]
    view = model.bufferViews[accessor.bufferView]
    kind, width = np.dtype(COMPONENTS[accessor.componentType]), WIDTHS[accessor.type]
    strides = view.byteStride or kind.itemsize * width, kind.itemsize
    offset = (view.byteOffset or 0) + (accessor.byteOffset or 0)
    values = np.ndarray((accessor.count, width), kind, model.binary_blob(), offset, strides)
    return values / np.iinfo(kind).max if accessor.normalized else values


def levels(model):
    return {model.materials[mesh.primitives[0].material].name: mesh for mesh in model.meshes}


def wire_names(kind):
    types = (ROOT / "village_web" / "src" / "wire.gen.ts").read_text()
    return set(re.findall(r'"(\w+)"', re.search(rf"type {kind} =([^;]+);", types)[1]))


def test_the_khronos_validator_finds_no_error(unpacked):
    paths = [folder / f"{name}.glb" for folder in (CAST, unpacked) for name in FILES]
    script = Path(__file__).with_name("validate.cjs")
    result = subprocess.run(["node", script, *paths], check=True, capture_output=True)
    assert json.loads(result.stdout) == {str(path): [] for path in paths}


def test_the_manifest_lists_every_file():
    assert {path.stem for path in CAST.glob("*.glb")} == set(FILES)


def test_every_look_has_a_model_and_every_activity_a_clip():
    assert sorted(LOOKS) == sorted(wire_names("Look"))
    animations = {animation.name for animation in load(CAST / "clips.glb").animations}
    assert animations == set(MANIFEST["clips"]) == wire_names("Activity")


def test_clips_name_only_bones_and_tools_that_exist():
    assert {node.name for node in load(CAST / "clips.glb").nodes} == set(MANIFEST["skeleton"])
    tools = {node.name for node in load(CAST / "tools.glb").nodes if node.name}
    clips = MANIFEST["clips"].values()
    assert {tool for clip in clips for tool in clip["tools"].values()} == tools
    assert {bone for c in clips for bone in (*c["tools"], *c["stows"])} <= set(MANIFEST["skeleton"])


@pytest.mark.parametrize("name", MODELS)
def test_budgets(name):
    path, entry = CAST / f"{name}.glb", MANIFEST["models"][name]
    assert entry["bytes"] == path.stat().st_size <= 250_000
    model = load(path)
    assert len(model.meshes) == 2
    assert not model.animations, "clips are downloaded once, for everybody"
    for level, limit in MAX_TRIANGLES.items():
        (primitive,) = levels(model)[level].primitives
        assert entry["triangles"][level] == model.accessors[primitive.indices].count // 3 <= limit


@pytest.mark.parametrize("name", MODELS)
def test_skeleton(name):
    def parents(model):
        bones = [node for node in model.nodes if node.name in MANIFEST["skeleton"]]
        return {model.nodes[child].name: bone.name for bone in bones for child in bone.children}

    model = load(CAST / f"{name}.glb")
    assert parents(model) == parents(load(CAST / "clips.glb"))
    for skin in model.skins:
        bones = [model.nodes[joint] for joint in skin.joints]
        assert sorted(bone.name for bone in bones) == sorted(MANIFEST["skeleton"])
        for bone in bones:
            assert bone.rotation is None or np.allclose(bone.rotation, (0, 0, 0, 1), atol=1e-4)
    assert MANIFEST["models"][name]["springs"], "something on every toy swings"


@pytest.mark.parametrize("name", MODELS)
def test_weights(name, unpacked):
    model = load(unpacked / f"{name}.glb")
    names = np.array([model.nodes[joint].name for joint in model.skins[0].joints])
    for mesh in model.meshes:
        attributes = mesh.primitives[0].attributes
        points, weights = read(model, attributes.POSITION), read(model, attributes.WEIGHTS_0)
        bones = names[read(model, attributes.JOINTS_0)]
        assert np.allclose(weights.sum(1), 1, atol=0.01)
        assert {"hips", "chest", "head", "pawL", "pawR", "footL", "footR"} <= set(
            bones[weights > 0]
        )
        for side, sign in (("L", 1), ("R", -1)):
            moved = (np.char.endswith(bones, side) & (weights > 0)).any(1)
            assert (points[moved, 0] * sign > -0.01).all(), "a limb pulls on the other side"
        on_arm = np.isin(bones, ["armL", "forearmL", "pawL"]) * weights
        assert np.isin(on_arm.sum(1).round(1), (0, 1)).all(), "an arm drags the body"


@pytest.mark.parametrize("name", MODELS)
def test_shape_keys(name, unpacked):
    model = load(unpacked / f"{name}.glb")
    for mesh in model.meshes:
        assert mesh.extras["targetNames"] == SHAPE_KEYS
        points = read(model, mesh.primitives[0].attributes.POSITION)
        for target in mesh.primitives[0].targets:
            shifts = np.linalg.norm(read(model, target["POSITION"]), axis=1)
            assert 0.005 < shifts.max() < 0.12
            assert points[shifts > 0.002, 1].min() > 0.5, "a shape key moves more than the face"


@pytest.mark.parametrize("name", MODELS)
def test_only_the_near_model_has_stray_fibres(name):
    near, far = (levels(load(CAST / f"{name}.glb"))[level] for level in ("near", "far"))
    assert near.primitives[0].attributes.TEXCOORD_1 is not None
    assert far.primitives[0].attributes.TEXCOORD_1 is None


@pytest.mark.parametrize("name", MODELS)
def test_it_stands_on_the_ground_as_tall_as_the_manifest_says(name, unpacked):
    entry = MANIFEST["models"][name]
    scene = trimesh.load_scene(unpacked / f"{name}.glb", skip_materials=True)
    (_, bottom, _), (_, top, _) = scene.bounds * entry["scale"]
    assert bottom == pytest.approx(0, abs=0.015)
    assert top == pytest.approx(entry["top"], abs=0.02)
    assert 0.6 < entry["height"] <= entry["top"] < 1.7


@pytest.mark.parametrize("look", LOOKS)
def test_portrait(look):
    data = (CAST / "portraits" / f"{look}.webp").read_bytes()
    opacity = np.array(Image.open(io.BytesIO(data)).getchannel("A")) / 255
    assert len(data) < 16_000
    assert opacity[0].max() < 0.1, "a hat or an antenna is cropped"
    assert 0.25 < opacity.mean() < 0.85
