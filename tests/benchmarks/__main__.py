"""`make bench`: prints each figure beside its target, and fails if one is missed."""

import sys
import tempfile
from pathlib import Path

from tests.benchmarks.camera import camera, decisions, filmed
from tests.benchmarks.crowds import crowds
from tests.benchmarks.desk import desk
from tests.benchmarks.gate import gate
from tests.benchmarks.glances import glances
from tests.benchmarks.hermes import hermes_home
from tests.benchmarks.interfaces import interfaces
from tests.benchmarks.page import crowded_page
from tests.benchmarks.parsers import parsers
from tests.benchmarks.past import past
from tests.benchmarks.register import register
from tests.benchmarks.server import large_village, usual_village
from tests.benchmarks.soak import page_soak, server_soak
from tests.benchmarks.stage import hook, stage
from tests.benchmarks.story import model, story

BENCHMARKS = {
    "usual": usual_village,
    "large": large_village,
    "crowds": crowds,
    "interfaces": interfaces,
    "parsers": parsers,
    "glances": glances,
    "page": crowded_page,
    "past": past,
    "register": register,
    "hermes": hermes_home,
    "desk": desk,
    "gate": gate,
    "hook": hook,
    "stage": stage,
    "decisions": decisions,
    "filmed": filmed,
    "camera": camera,
    "story": story,
    "model": model,
    "soak": server_soak,
    "page-soak": page_soak,
}
BY_NAME_ONLY = {"camera", "glances", "model", "soak", "page-soak"}  # About ten minutes each.

missed = False
for name in sys.argv[1:] or [name for name in BENCHMARKS if name not in BY_NAME_ONLY]:
    with tempfile.TemporaryDirectory() as folder:
        for what, value, unit, target in BENCHMARKS[name](Path(folder)):
            is_met = target is None or value <= target
            verdict = "" if target is None else f"target {target}: {'met' if is_met else 'MISSED'}"
            print(f"{what:<46}{value:>8.2f} {unit:<12} {verdict}", flush=True)
            missed |= not is_met
sys.exit(missed)
