"""`snapraid status`, which gives only the stored count of bad blocks.

Its "sync in progress" means an unfinished sync, and its "not scrubbed" is coverage. Neither says
that anything runs now.
"""

import re

from village_server.sources.storage.progress import WHOLE, Progress, UnclearError, idle
from village_server.sources.storage.text import blocks

_HEADING = re.compile(r"^SnapRAID status report", re.MULTILINE)
# The heading may have been filtered away, and any tool might say "No error detected".
_OWN_WORDS = re.compile(
    r"^(?:SnapRAID status report|The oldest block was scrubbed|No sync is in progress"
    r"|You have a sync in progress|DANGER! In the array)",
    re.MULTILINE,
)
_ERRORS = re.compile(rf"^DANGER! In the array there are ({WHOLE}) errors", re.MULTILINE)
_NO_ERRORS = re.compile(r"^No errors? detected", re.MULTILINE)
_EMPTY = re.compile(r"^The array is empty", re.MULTILINE)


def read(text: str) -> list[Progress]:
    reports = blocks(_HEADING, text)
    return [_read_report(report) for report in reports if _OWN_WORDS.search(report)]


def _read_report(text: str) -> Progress:
    if counts := _ERRORS.findall(text):
        return idle(sum(map(int, counts)))
    if _NO_ERRORS.search(text):
        return idle(0)
    if _EMPTY.search(text):
        return idle()
    raise UnclearError
