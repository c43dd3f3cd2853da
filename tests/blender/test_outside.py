"""An outside mesh is reduced and rigged, or refused with a reason."""

import json

import numpy as np
import pytest
import trimesh
from PIL import Image
from pygltflib import GLTF2

from blender.cast.outside import adopt, rigging
from blender.cast.outside.joints import read_joints
from blender.cast.outside.source import read_source
from blender.cast.skeleton import NAMES
from blender.project import BuildError

# A teddy in a T-pose, in centimetres, away from the origin.
OFFSET = np.array([5, 10, -3])
JOINTS = {
    "hips": (0, 20, 0),
    "neck": (0, 54, 0),
    "shoulder": (14, 45, 0),
    "paw": (36, 45, 0),
    "hip": (9, 20, 0),
    "ankle": (9, 7, 0),
    "eye": (11, 76, 20),
    "mouth": (0, 66, 21),
    "ear": (16, 91, 0),
    "ear_tip": (21, 100, 0),
}
FUR, EYE = (190, 130, 70, 255), (10, 10, 10, 255)


def ball(centre, radius, colour=FUR):
    mesh = trimesh.creation.icosphere(3, radius).apply_translation(OFFSET + centre)
    mesh.visual.vertex_colors = colour
    return mesh


def teddy():
    parts = [ball((0, 75, 0), 23), ball((0, 29, 0), 17), ball((0, 43, 0), 14)]
    for side in (1, -1):
        parts += [ball((side * x, 45, 0), 5) for x in range(14, 38, 2)]
        parts += [ball((side * 9, y, 0), 6.5) for y in np.arange(6.5, 22, 2)]
        parts += [ball((side * 19, 96, 0), 8), ball((side * 11, 76, 19), 3.5, EYE)]
    return trimesh.util.concatenate(parts)


def write_joints(folder, **changes):
    lines = [
        f"{name} = {place if isinstance(place, str) else (OFFSET + place).tolist()}"
        for name, place in (JOINTS | changes).items()
        if place is not None
    ]
    path = folder / "joints.toml"
    path.write_text("\n".join(lines))
    return path


@pytest.fixture(scope="module")
def mesh_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("mesh") / "teddy.glb"
    teddy().export(path)
    return path


def test_a_dense_mesh_becomes_a_model_within_budget(mesh_file, tmp_path):
    adopt.adopt(mesh_file, write_joints(tmp_path), tmp_path / "new" / "teddy.glb")

    entry = json.loads((tmp_path / "new" / "teddy.json").read_text())
    assert entry["bytes"] <= 250_000
    assert entry["triangles"]["near"] <= 12_000 < len(teddy().faces)
    assert entry["triangles"]["far"] <= 2_500
    assert entry["height"] == pytest.approx(1.3, abs=0.05)
    assert {spring["bone"] for spring in entry["springs"]} >= {"ear2L", "ear2R"}
    model = GLTF2.load(str(tmp_path / "new" / "teddy.glb"))
    assert {model.nodes[joint].name for joint in model.skins[0].joints} == set(NAMES)
    _, y, _ = next(node for node in model.nodes if node.name == "pawL").translation
    assert y < -0.05, "the T-pose's arms were lowered"


def test_each_part_follows_its_own_bone(mesh_file, tmp_path):
    source, joints = adopt.to_toy_units(read_source(mesh_file), read_joints(write_joints(tmp_path)))
    skin = adopt.close(source)
    weights = rigging.skin(skin.points, skin.normals, skin.faces, *rigging.fit_skeleton(joints, 1))

    places = {
        "pawL": (0.41, 0.45, 0),
        "footR": (-0.09, 0, 0),
        "head": (0, 0.75, 0.23),
        "hips": (0, 0.25, 0.17),
    }
    for bone, place in places.items():
        nearest = np.linalg.norm(skin.points - place, axis=1).argmin()
        assert NAMES[weights[nearest].argmax()] == bone
    assert np.allclose(weights.sum(1), 1)


def test_colours_come_from_a_texture(tmp_path):
    mesh = trimesh.creation.icosphere(2)
    material = trimesh.visual.material.PBRMaterial(
        baseColorTexture=Image.new("RGB", (4, 4), (255, 0, 0))
    )
    mesh.visual = trimesh.visual.TextureVisuals(np.full((len(mesh.vertices), 2), 0.5), material)
    mesh.export(tmp_path / "red.glb")
    assert np.allclose(read_source(tmp_path / "red.glb").colours.colours, (1, 0, 0))


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"paw": None}, "`paw` is missing"),
        ({"knee": (9, 12, 0)}, "`knee` is not a joint"),
        ({"paw": "[1, 2]"}, "three numbers"),
        ({"paw": "[1, nan, 2]"}, "three numbers"),
        ({"paw": "[1, true, 2]"}, "three numbers"),
        ({"paw": "= ="}, "is not TOML"),
        ({"ear_tip": None}, "go together"),
        ({"ankle": (9, 30, 0)}, "`hip` must be above `ankle`"),
        ({"paw": (-36, 45, 0)}, "on the toy's left"),
        ({"eye": (11, 76, -20)}, "faces"),
        ({"paw": (14, 45, 0)}, "in the same place"),
        ({"paw": (36, 20, 0)}, "`paw` lies outside the mesh"),
        ({"mouth": (0, 66, 5)}, "`mouth` is not on the surface"),
        ({"neck": (0, 5400, 0), "eye": (11, 7600, 20)}, "own units"),
    ],
)
def test_bad_joints_are_named(mesh_file, tmp_path, changes, reason):
    with pytest.raises(BuildError, match=reason):
        adopt.adopt(mesh_file, write_joints(tmp_path, **changes), tmp_path / "out.glb")
    assert not (tmp_path / "out.glb").exists()


def front_half():
    mesh = teddy()
    mesh.update_faces(mesh.face_normals[:, 2] > 0.3)
    return mesh.export(file_type="ply")


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("toy.fbx", lambda: b"anything", "must be one of"),
        ("toy.glb", lambda: b"not a model", "cannot be read"),
        ("toy.obj", lambda: b"", "has 0 triangles"),
        ("toy.stl", lambda: trimesh.creation.box().export(file_type="stl"), "has 12 triangles"),
        ("toy.ply", front_half, "encloses no volume"),
    ],
)
def test_bad_meshes_are_named(tmp_path, name, content, reason):
    (tmp_path / name).write_bytes(content())
    with pytest.raises(BuildError, match=reason):
        adopt.adopt(tmp_path / name, write_joints(tmp_path), tmp_path / "out.glb")


def test_missing_files_are_named(mesh_file, tmp_path):
    with pytest.raises(BuildError, match="No such file"):
        adopt.adopt(mesh_file, tmp_path / "absent.toml", tmp_path / "out.glb")
    with pytest.raises(BuildError, match="no such file"):
        adopt.adopt(tmp_path / "absent.glb", write_joints(tmp_path), tmp_path / "out.glb")


def test_the_output_is_a_glb_file(mesh_file, tmp_path):
    with pytest.raises(BuildError, match=r"must be a \.glb file"):
        adopt.adopt(mesh_file, write_joints(tmp_path), tmp_path / "out.obj")


def test_a_z_up_toy_is_told_which_way_is_up(tmp_path):
    turn = trimesh.transformations.rotation_matrix(np.pi / 2, (1, 0, 0))
    teddy().apply_transform(turn).export(tmp_path / "lying.glb")
    lying = {name: (x, -z, y) for name, (x, y, z) in JOINTS.items()}
    for changes in ({}, lying):
        with pytest.raises(BuildError, match="y must be up") as refusal:
            adopt.adopt(
                tmp_path / "lying.glb", write_joints(tmp_path, **changes), tmp_path / "o.glb"
            )
        assert ";" not in str(refusal.value)


def test_a_blink_shuts_the_eye_and_leaves_the_muzzle():
    joints = {"eye": np.array([0.11, 0.76, 0.2]), "mouth": np.array([0, 0.66, 0.21])}
    points = np.array([(0.11, 0.785, 0.2), (0.11, 0.735, 0.2), (0.07, 0.72, 0.2)])
    top, bottom, muzzle = rigging.shape_keys(points, joints)["blink"]
    assert top[1] - bottom[1] < 0.01
    assert muzzle == pytest.approx(points[2], abs=0.001)
