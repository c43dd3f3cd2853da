"""One module for each model. Each has a `toy()` that says only what is particular to it."""

from importlib import import_module
from pkgutil import iter_modules

from blender.cast.spec import Toy

MODELS = [module.name for module in iter_modules(__path__)]


def describe(name: str) -> Toy:
    toy: Toy = import_module(f"{__name__}.{name}").toy()
    return toy
