"""The models as the page draws and moves them, measured on the contact-sheet page."""

import pytest

from blender.cast.studio import open_studio


@pytest.fixture(scope="module")
def audit():
    with open_studio() as page:
        return page.evaluate("sheet.audit()")


def offenders(audit, measure, limit):
    return {
        (toy["look"], clip): round(report[measure], 3)
        for toy in audit["toys"]
        for clip, report in toy["clips"].items()
        if report[measure] > limit
    }


def test_a_toy_is_one_draw_call_in_each_of_two_passes(audit):
    assert len(audit["toys"]) >= 18
    for toy in audit["toys"]:
        assert toy["near"]["calls"] == toy["far"]["calls"] == 2, toy["look"]
        assert toy["far"]["triangles"] <= 2 * 2_500 < toy["near"]["triangles"] <= 2 * 12_000


def test_the_whole_cast_takes_under_100_mb_of_textures(audit):
    assert 40e6 < audit["peakTextureBytes"] < 100e6


def test_no_paw_or_elbow_is_inside_a_body(audit):
    assert offenders(audit, "buried", 0) == {}


def test_nothing_tears(audit):
    assert offenders(audit, "tear", 0.001) == {}
    assert offenders(audit, "detached", 0) == {}


def test_nothing_sinks_into_the_ground(audit):
    assert offenders(audit, "sinking", 0.04) == {}


def test_planted_feet_do_not_slide(audit):
    for toy in audit["toys"]:
        assert set(toy["slips"]) == {"walk", "run", "carry", "push"}
        assert max(toy["slips"].values()) < 0.01, toy["look"]
