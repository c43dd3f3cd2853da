"""Each step in docs/extending.md that no type checker can ask for, by name."""

import json
from typing import get_args

import pytest

from tests.support.processes import ROOT
from village_server.facts.casting import casting
from village_server.stage.cast import the_cast
from village_server.stage.layout import island_layout
from village_server.vocabulary import Building, Resident


def manifest_of(folder):
    return json.loads((ROOT / "assets" / folder / "manifest.json").read_text())


def require(steps):
    if forgotten := [step for step, is_done in steps.items() if not is_done]:
        pytest.fail("\n".join(["Still to do:", *forgotten]), pytrace=False)


@pytest.mark.parametrize("who", get_args(Resident))
def test_no_step_is_forgotten_for_a_resident(who):
    files = [f"souls/{folder}{who}.toml" for folder in ("", "lines/", "talk/")]
    files.append(f"blender/cast/toys/{who}.py")
    steps = {f"write {file}": (ROOT / file).exists() for file in files} | {
        f"add [cast.{who}] to stage/cast.toml": who in the_cast().cast,
        "add a workplace to facts/casting.toml": who in casting().workplaces,
        "run `make assets`": who in manifest_of("cast")["models"],
    }
    require(steps)


@pytest.mark.parametrize("id", sorted(set(get_args(Building)) - {"cottage"}))
def test_no_step_is_forgotten_for_a_building(id):
    layout = island_layout()
    workplaces = {spot.place for spot in layout.spots if spot.use == "work"}
    models = {model["name"] for model in manifest_of("island")}
    steps = {
        "add a site to assets/layout.json": id in {site.id for site in layout.sites},
        "add a work spot to assets/layout.json": id in workplaces,
        "list a model in blender/island/buildings/catalogue.py and `make island`": id in models,
    }
    require(steps)
