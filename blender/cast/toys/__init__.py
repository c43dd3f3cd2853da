"""One module for each model. Each has a `toy()` that says only what is particular to it."""

from importlib import import_module

from blender.cast.spec import Toy

RESIDENTS = "nora chick snuggles frank kai chesterfield zelda linda less hazel hermes pip"
MACHINES = "investigator executor verifier worker"
MODELS = [*RESIDENTS.split(), *MACHINES.split(), "gnome", "foreman"]


def describe(name: str) -> Toy:
    toy: Toy = import_module(f"{__name__}.{name}").toy()
    return toy
