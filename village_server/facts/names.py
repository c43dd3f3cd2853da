"""Aliases and hidden names. They apply where facts go out, and so cover the past too."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, get_args

from village_server import limits
from village_server.facts.views import Change, State, Table, View
from village_server.signals.label import digest_of, to_label

# The fields of each table that hold labels. All but a milestone's are part of its id too.
LABELS: dict[Table, tuple[str, ...]] = {
    "services": ("name", "host", "project"),
    "jobs": ("name", "host"),
    "sources": ("name",),
    "storage": ("name",),
    "machines": ("name",),
    "milestones": ("title",),
}
STATES_HELD = 4  # More than one, so that a replay does not push out the present.
_LETTER = r"[^\W\d_]"
# Compose writes `jane_doe` and `jane-doe` for one thing, and a title has `Jane Doe`.
_JOINT = r"[\s_-]+"
# Anywhere but inside a word or a number. A capital after a small letter begins a new word.
_EDGE = rf"(?:(?!(?<={_LETTER}){_LETTER}|(?<=\d)\d)|(?-i:(?<=[a-z])(?=[A-Z])))"


def _spellings(name: str) -> set[str]:
    """A name that looks like a secret was swapped on its way in, but a case's title may hold it."""
    return {name.strip(), to_label(name)}


def _any_of(names: Iterable[str], gap: str = r"\s+") -> str:
    """Longest first, so that a name is never taken for a shorter one that it begins with."""
    ordered = sorted(names, key=len, reverse=True)
    return "|".join(gap.join(map(re.escape, re.split(gap, name))) for name in ordered) or "(?!)"


def _stand_in(found: re.Match[str]) -> str:
    return f"private-{int.from_bytes(digest_of(f'hidden {found[0]}')) % 10_000:04}"


class Names:
    """An alias replaces its name wherever that is a whole word, as in `NAME-db`. Any word with a
    hidden name in it gives way to a number. The thing itself stays, so its trouble is seen."""

    def __init__(
        self, aliases: Mapping[str, str] | None = None, hidden: Iterable[str] = ()
    ) -> None:
        secret = {spelling for name in hidden for spelling in _spellings(name)}
        folded = {name.casefold() for name in secret}
        spelled = {
            spelling: alias
            for name, alias in (aliases or {}).items()
            for spelling in _spellings(name)
            if spelling.casefold() not in folded
        }
        self._aliases = {name.casefold(): alias for name, alias in spelled.items()}
        self._aliased = re.compile(f"{_EDGE}(?:{_any_of(spelled)}){_EDGE}", re.IGNORECASE)
        self._hidden = re.compile(rf"(?<!\S)\S*?(?:{_any_of(secret, _JOINT)})\S*", re.IGNORECASE)
        self._is_empty = not (spelled or secret)
        # Most of one state's views are the very objects of the last. Each is held with its cover.
        self._covered: dict[int, tuple[View, View]] = {}
        self.shown = lru_cache(maxsize=2 * limits.SERVICES + limits.JOBS)(self._shown)

    def _shown(self, text: str) -> str:
        """A label, or a sentence with labels in it, as viewers may read it."""
        if alias := self._aliases.get(text.casefold()):
            return alias
        return self._aliased.sub(self._alias_for, self._hidden.sub(_stand_in, text))

    def _alias_for(self, found: re.Match[str]) -> str:
        # The pattern is looser than the table: it takes any run of spaces for one.
        return self._aliases.get(found[0].casefold()) or _stand_in(found)

    def id_of(self, table: Table, id: str) -> str:
        """A hash stands for each covered part, since two things may be given one alias."""
        if self._is_empty or table not in LABELS or table == "milestones":
            return id
        parts = id.split("/")
        kind = [parts.pop(0)] if table == "sources" else []
        covered = (p if self.shown(p) == p else digest_of(f"id {p}").hex()[:16] for p in parts)
        return "/".join([*kind, *covered])

    def view(self, table: Table, view: View) -> View:
        if self._is_empty:
            return view
        fields: dict[str, Any] = {"id": self.id_of(table, view.id)}
        for field in LABELS.get(table, ()):
            label = getattr(view, field)
            fields[field] = label and self.shown(label)
        if stacks := getattr(view, "stacks", None):
            fields["stacks"] = sorted(map(self.shown, stacks))
        is_same = all(getattr(view, field) == value for field, value in fields.items())
        return view if is_same else view.model_copy(update=fields)

    def changes(self, changes: list[Change]) -> list[Change]:
        if self._is_empty:
            return changes
        return [
            Change(
                table=change.table,
                id=self.id_of(change.table, change.id),
                value=change.value and self.view(change.table, change.value),
            )
            for change in changes
        ]

    def state(self, state: State) -> State:
        """In order of the new ids, so that a place in a list gives no initial away."""
        if self._is_empty:
            return state
        covered, tables = self._covered, {}
        for table in get_args(Table):
            shown = []
            for view in getattr(state, table):
                if id(view) not in covered:
                    covered[id(view)] = view, self.view(table, view)
                shown.append(covered[id(view)][1])
            tables[table] = sorted(shown, key=lambda view: view.id)
        if len(covered) > STATES_HELD * sum(map(len, tables.values())):
            self._covered = {}
        return state.model_copy(update=tables)


REAL_NAMES = Names()
