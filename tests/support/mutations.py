"""Realistic input, gone wrong: a little, for hypothesis, and by the megabyte."""

import json
import re

from hypothesis import strategies as st

ODD_TEXTS = [
    *(
        "",
        " ",
        "\n",
        "\r",
        "\0",
        "\ud800",
        "\ufeff",
        "\u2028",
        "\u0301",
        "\u0663",
        "\xb2",
        "\u0130",
    ),
    *('"', "'", "\\", "/", ":", "=", ".", "-", "[", "]", "{", "}", "{x}", "%s", "\U0001f9a6"),
    *("0", "-1", "NaN", "inf", "1e999", "9" * 24, "9" * 5_000, "null", "true", "[]", "{}"),
    *("0001-01-01T00:00:00", "9999-12-31T23:59:59-23:59", "[" * 2_000, "a" * 300, "\ufdfa" * 20),
]
ODD_NUMBERS = [0, -1, 2**31, 2**53, 2**63, 2**64, -(2**63) - 1, 10**400, 0.5, 1e308, -1e308]
TEXTS = st.sampled_from(ODD_TEXTS) | st.text(max_size=8)
SCALARS = TEXTS | st.sampled_from([*ODD_NUMBERS, None, True, False]) | st.floats()
VALUES = SCALARS | st.lists(SCALARS, max_size=2) | st.dictionaries(TEXTS, SCALARS, max_size=2)


def _pieces(text):
    return re.findall(r"[^\W\d]+|\d+|.", text, re.DOTALL) or [""]


@st.composite
def _changed_text(draw, text):
    pieces = _pieces(text)
    at = draw(st.integers(0, len(pieces) - 1))
    before, piece, after, odd = pieces[:at], pieces[at], pieces[at + 1 :], draw(TEXTS)
    ways = [[odd, *after], [odd, piece, *after], [piece, odd, *after], after, []]
    ways.append([*pieces[at : at + 9], piece, *after])
    return "".join(before + draw(st.sampled_from(ways)))


def _places(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for step in value if isinstance(value, dict) else range(len(value)):
            yield from _places(value[step], (*path, step))


def _with(value, path, change):
    if not path:
        return change(value)
    copy = value.copy()
    copy[path[0]] = _with(value[path[0]], path[1:], change)
    return copy


@st.composite
def _changed_value(draw, value):
    if not draw(st.integers(0, 2)) or not value:
        return draw(VALUES)
    if isinstance(value, list):
        return draw(st.sampled_from([value * 2, value[1:], value[::-1]]))
    if isinstance(value, dict):
        key = draw(st.sampled_from(list(value)))
        rest = {other: item for other, item in value.items() if other != key}
        return draw(st.sampled_from([rest, rest | {draw(_changed_text(key)): value[key]}]))
    return draw(_changed_text(value) if isinstance(value, str) else st.sampled_from(ODD_NUMBERS))


@st.composite
def mutations(draw, samples):
    """A sample is text, or a value that is sent as JSON. Either way this gives text."""
    sample = draw(st.sampled_from(samples))
    is_text = isinstance(sample, str)
    for _ in range(draw(st.integers(1, 3))):
        if is_text:
            sample = draw(_changed_text(sample))
        else:
            path = draw(st.sampled_from(list(_places(sample))[::-1]))
            sample = _with(sample, path, lambda value: draw(_changed_value(value)))
    return sample if is_text else json.dumps(sample)


FILLERS = [" ", "a", "1", ".", "\n", "a-", "a/", "a.", "1 ", "\u0301\u0323"]


def _swollen_text(text, size):
    """With a long run in its middle, where a pattern that backtracks must then give up."""
    half = len(text) // 2
    for filler in [*FILLERS, text or "a"]:
        yield text[:half] + filler * (size // len(json.dumps(filler)[1:-1])) + text[half:]


def _swollen_value(value, size):
    if isinstance(value, str):
        yield from _swollen_text(value, size)
    elif isinstance(value, list) and value:
        # Each copy differs from the others wherever it holds "0001".
        item = json.dumps(value[-1])
        copies = range(size // (len(item) + 2))
        yield [json.loads(item.replace("0001", f"{n % 10_000:04}")) for n in copies]
    elif isinstance(value, dict) and value:
        last = [*value.values()][-1]
        yield value | {f"k{n}": last for n in range(size // (len(json.dumps(last)) + 12))}


def swellings(sample, size):
    """The sample with each of its parts in turn grown to about that many bytes."""
    if isinstance(sample, str):
        lines = sample.splitlines(keepends=True)
        for at, line in enumerate(lines):
            for swollen in _swollen_text(line, size):
                yield "".join([*lines[:at], swollen, *lines[at + 1 :]])
        return
    for path in _places(sample):
        part = sample
        for step in path:
            part = part[step]
        for swollen in _swollen_value(part, size):
            yield json.dumps(_with(sample, path, lambda _, swollen=swollen: swollen))
