"""The exported demo's running order, which brings every moment round within ten minutes."""

from functools import cache
from pathlib import Path

from village_server.files import read_toml
from village_server.model import Model
from village_server.vocabulary import Resident


class Programme(Model):
    round: float
    pastimes: tuple[float, float]
    pastime_lasts: float
    bench_gathers: float
    bench_begins: float
    moments: dict[str, list[float]]
    players: dict[Resident, str]
    jobs: dict[str, dict[str, float]]


@cache
def the_programme() -> Programme:
    return Programme.model_validate(read_toml(Path(__file__).with_suffix(".toml")))
