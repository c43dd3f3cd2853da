"""Where the story is kept between runs."""

from collections.abc import Iterable

Row = tuple[str, str, bytes | None]  # A table, a key, and JSON, or None to remove it.


class Shelf:
    """Keeps nothing, as the demo wants. `store/story.py` has the one that does."""

    def load(self, table: str | None = None) -> Iterable[Row]:
        return ()

    def save(self, rows: Iterable[Row]) -> None:
        """All of them or none."""
