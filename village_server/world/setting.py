"""What is fixed about one village."""

from typing import NamedTuple

from village_server.sky.place import Place


class Setting(NamedTuple):
    seed: int = 0
    place: Place | None = None  # With none, the sky suits the clock's offset.
    demo: bool = False
    showcase: tuple[str, ...] = ()  # Pastimes that are to come round in turn.
    star: str = ""  # The one actor whom the director films, in a reel.
