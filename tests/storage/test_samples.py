"""Real output of each tool, from the folder that VILLAGE_SAMPLES names."""

import json
import os
from pathlib import Path

import pytest

from village_server.sources.storage import read_storage

SAMPLES = os.environ.get("VILLAGE_SAMPLES")


@pytest.mark.skipif(not SAMPLES, reason="VILLAGE_SAMPLES is not set")
def test_every_sample_gives_its_expected_reading():
    folder = Path(SAMPLES)
    expected = json.loads((folder / "expected.json").read_text())
    readings = {name: read_storage((folder / name).read_text())._asdict() for name in expected}
    assert readings
    assert readings == expected
