"""The manual's filters keep the reading and drop what is private."""

import re
import subprocess

import pytest

from tests.storage.outputs import READINGS, SECRET
from tests.support.processes import ROOT
from village_server.sources.storage import read_storage

FILTERS = {
    "unraid": r"grep -E '[^']*mdState[^']*'",
    "zfs": r"awk '[^']*pool:[^']*'",
    "btrfs": r"sed -E '[^']*UUID[^']*'",
}


@pytest.mark.parametrize("system", FILTERS)
def test_a_filter_keeps_the_reading_and_drops_names(system):
    command = re.search(FILTERS[system], (ROOT / "docs" / "storage.md").read_text())[0]
    cases = [case for name, case in READINGS.items() if name.startswith(system)]
    assert cases
    for text, expected in cases:
        sent = subprocess.check_output(command, shell=True, input=text, text=True)
        assert SECRET not in sent
        assert read_storage(sent) == expected
