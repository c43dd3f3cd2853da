"""No field of any signal can carry text, other than a `Label`."""

import types
from typing import Annotated, Literal, Union, get_args, get_origin, get_type_hints

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from village_server.signals.kinds import Signal
from village_server.signals.label import Label

KINDS = get_args(Signal)
MARKER = "CANARY"


def fields_of(kind):
    hints = get_type_hints(kind, include_extras=True)
    return {name: hints[name] for name in kind.model_fields}


def leaves(annotation):
    if annotation == Label:
        yield "label"
    elif get_origin(annotation) is Literal:
        yield "choice"
    elif get_origin(annotation) is Annotated:
        yield from leaves(get_args(annotation)[0])
    elif get_origin(annotation) in (Union, types.UnionType, tuple):
        for part in get_args(annotation):
            yield from () if part is ... else leaves(part)
    else:
        yield annotation


def valid(annotation):
    """A strategy for good values of a field."""
    origin, parts = get_origin(annotation), get_args(annotation)
    if annotation == Label:
        return st.just("plain name")
    if origin is Literal:
        return st.sampled_from(parts)
    if origin is Annotated:
        return valid(parts[0])
    if origin is tuple:
        if parts[-1] is ...:
            return st.lists(valid(parts[0]), min_size=1, max_size=2)
        return st.tuples(*map(valid, parts)).map(list)
    if parts:
        return st.one_of(*map(valid, parts))
    return {bool: st.booleans(), types.NoneType: st.none()}.get(annotation, st.integers(0, 99))


def carriers(text):
    return st.recursive(
        text,
        lambda inner: (
            st.lists(inner, min_size=1, max_size=2)
            | st.dictionaries(text, inner, min_size=1, max_size=1)
        ),
        max_leaves=3,
    )


def test_the_walk_over_types_sees_plain_text():
    assert str in leaves(tuple[tuple[Label, str | None], ...])


@pytest.mark.parametrize("kind", KINDS)
def test_every_field_is_a_number_a_choice_or_a_label(kind):
    found = {leaf for annotation in fields_of(kind).values() for leaf in leaves(annotation)}
    assert found <= {"label", "choice", int, float, bool, types.NoneType}
    assert kind.model_config["frozen"]


@pytest.mark.parametrize("kind", KINDS)
@given(data=st.data())
def test_text_planted_in_any_field_is_refused_or_aliased(kind, data):
    fields = fields_of(kind)
    good = {name: data.draw(valid(annotation)) for name, annotation in fields.items()}
    kind.model_validate(good)

    target = data.draw(st.sampled_from([*fields, "extra"]))
    # A label may hold a name, so it is offered a path. Every other field is offered any text.
    is_label = "label" in leaves(fields.get(target))
    text = st.text(max_size=5).map(lambda more: f"{'/' * is_label}{MARKER}{more}")
    try:
        outcome = kind.model_validate(good | {target: data.draw(carriers(text))}).model_dump_json()
        assert is_label
    except ValidationError as error:
        outcome = str(error)
    assert MARKER not in outcome
