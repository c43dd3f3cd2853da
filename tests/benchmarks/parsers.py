"""The worst that each parser can be made to take, by growing each part of its samples in turn."""

import random
import time
from contextlib import suppress
from itertools import islice

from tests.support.mutations import swellings
from tests.support.parsers import CLEAR_ERRORS, PARSERS
from village_server import limits

SMALL, WORST, MOST_SAMPLES = 20_000, 3, 12


def seconds(read, text):
    began = time.process_time()
    with suppress(*CLEAR_ERRORS):
        read(text)
    return time.process_time() - began


def parsers(folder):
    """Every swelling is tried small. The slowest are tried as large as a file or a body may be."""
    for name, make in PARSERS.items():
        (folder / name).mkdir()
        read, samples = make(folder / name)
        samples = random.Random(1).sample(samples, min(len(samples), MOST_SAMPLES))
        tried = [
            (seconds(read, text), number, place)
            for number, sample in enumerate(samples)
            for place, text in enumerate(swellings(sample, SMALL))
        ]
        worst = 0
        for _, number, place in sorted(tried)[-WORST:]:
            for size in (limits.FILE_BYTES - 10_000, limits.BODY_BYTES - 10_000):
                text = next(islice(swellings(samples[number], size), place, None))
                worst = max(worst, seconds(read, text))
        yield f"A hostile megabyte: {name}", worst, "s of CPU", 3
