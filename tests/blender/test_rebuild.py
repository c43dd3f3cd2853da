"""The build gives the same files each time, and the committed ones are up to date."""

import json
import os
import subprocess
import sys

import numpy as np
import pytest

from blender import atlas
from blender.cast import toys
from blender.cast.build import OUTPUT
from blender.cast.motion import CLIPS
from blender.cast.motion.solve import solve
from blender.cast.motion.write import write_clips
from blender.project import ROOT

MANIFEST = json.loads((OUTPUT / "manifest.json").read_text())
BUILD = (
    "import pathlib, sys; from blender.cast.build import build_model;"
    "build_model('chick', pathlib.Path(sys.argv[1]), 512)"
)


def test_two_builds_of_a_model_are_the_same_bytes(tmp_path):
    for seed in "12":
        (tmp_path / seed).mkdir()
        environment = os.environ | {"PYTHONHASHSEED": seed}
        command = [sys.executable, "-c", BUILD, tmp_path / seed]
        subprocess.run(command, cwd=ROOT, env=environment, check=True)
    assert (tmp_path / "1/chick.glb").read_bytes() == (tmp_path / "2/chick.glb").read_bytes()


def test_clips_are_the_same_each_time_and_match_the_manifest(tmp_path):
    entries = write_clips(tmp_path / "first.glb")
    write_clips(tmp_path / "second.glb")
    assert (tmp_path / "first.glb").read_bytes() == (tmp_path / "second.glb").read_bytes()
    assert json.loads(json.dumps(entries)) == MANIFEST["clips"]


def test_the_manifest_has_every_described_toy():
    scales = {name: toys.describe(name).scale for name in toys.MODELS}
    assert scales == {name: entry["scale"] for name, entry in MANIFEST["models"].items()}


@pytest.mark.parametrize("name", [name for name, clip in CLIPS.items() if clip.loops])
def test_a_loop_ends_where_it_began(name):
    first, last = solve(CLIPS[name].motion(0)), solve(CLIPS[name].motion(1))
    for bone in first:
        assert np.allclose(first[bone].turn, last[bone].turn, atol=0.01), bone
        assert np.allclose(first[bone].shift, last[bone].shift, atol=0.002), bone


def test_packed_islands_fit_the_square_and_do_not_overlap():
    rng = np.random.default_rng(0)
    loose = rng.uniform(0, 0.1, (60, 3, 2)) + rng.uniform(0, 1, (60, 1, 2))
    packed = atlas.pack(loose, 128, 0.9)
    assert packed.min() >= 0 and packed[..., 0].max() <= 1 and packed[..., 1].max() <= 0.9
    layers = sum(atlas.rasterise(triangle[None], 512).used.astype(int) for triangle in packed)
    assert layers.max() == 1
