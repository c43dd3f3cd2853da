"""The story is an ornament. A full disk must not let it stop the island."""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

log = logging.getLogger(__name__)


@contextmanager
def carrying_on() -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        log.error("The story cannot be saved: %s.", error)
