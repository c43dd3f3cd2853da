"""Aliases and hidden names, on the way out."""

import re
from typing import get_args

import pytest

from tests.support.world import Bench, container
from village_server.facts.names import LABELS, Names
from village_server.facts.views import State, Table
from village_server.signals.kinds import RunEnded
from village_server.signals.label import to_label

NAMES = Names(
    {"immich": "Photos", "immich_ml": "Faces", "job1": "One", "nas.local": "Cellar", "x": "{}\\1"},
    ["divorce", "tax  return"],
)


@pytest.mark.parametrize(
    ("real", "shown"),
    [
        ("Immich", "Photos"),
        ("immich-db", "Photos-db"),
        ("immich_ml", "Faces"),
        ("myImmichServer", "myPhotosServer"),
        ("immich2 has crashed", "Photos2 has crashed"),
        ("immichel", "immichel"),
        ("job12", "job12"),
        ("nas.local is down", "Cellar is down"),
        ("a x", "a {}\\1"),
        ("preDIVORCEd_db failed", "private-N failed"),
        ("tax return failed", "private-N failed"),
        ("immich-divorce", "private-N"),
    ],
)
def test_a_name_is_covered_wherever_it_stands(real, shown):
    assert re.sub(r"private-\d{4}", "private-N", NAMES.shown(real)) == shown


def test_a_name_that_was_swapped_on_its_way_in_takes_an_alias_by_either_spelling():
    swapped = to_label("nas.local")
    assert Names({"nas.local": "Cellar"}).shown(swapped) == "Cellar"
    assert Names({swapped: "Cellar"}).shown(swapped) == "Cellar"
    assert to_label(swapped) == swapped  # So a resident or building can be given by it too.


def test_hiding_beats_an_alias_of_the_same_name():
    assert Names({"plex": "Films"}, ["Plex"]).shown("plex").startswith("private-")


def test_two_things_with_one_alias_stay_two():
    bench = Bench(names=Names({"a": "Same", "b": "Same"}))
    bench.send(container("a"), container("b", "crashed"), RunEnded(name="a", ok=False))
    services = bench.village.state().services
    assert sorted((s.name, s.state) for s in services) == [("Same", "crashed"), ("Same", "up")]
    assert len({service.id for service in services}) == 2
    assert bench.village.tables["jobs"]["a"].name == "a"  # The desk's.


def test_every_text_in_a_view_is_a_label_or_known_to_hold_no_name():
    plain = {"id", "site", "parent", "stacks"}  # Ids and stacks are covered apart.
    for table in get_args(Table):
        (view,) = get_args(State.model_fields[table].annotation)
        texts = {
            name
            for name, field in view.model_fields.items()
            if str in (field.annotation, *get_args(field.annotation))
        }
        assert texts - plain == set(LABELS.get(table, ())), table
