"""Colours, as sRGB from 0 to 1, and the chance and noise that vary them."""

import random

import numpy as np
from numpy.typing import ArrayLike

from blender.arrays import Array

Colour = str | Array

# Reseeded for each piece, so that editing one never reshuffles another.
chance = random.Random()
between = chance.uniform

PALETTE = {
    "cream": "f6e7c8",
    "white": "fbf6ea",
    "ochre": "f2c572",
    "rose": "e98a80",
    "blush": "f0a3ae",
    "granite": "aaa9b6",
    "peach": "f7c9a4",
    "mint": "b5dcb8",
    "sky": "a9cdea",
    "azure": "62b4ee",
    "lilac": "cdb8e6",
    "timber": "6b4028",
    "log": "9c6236",
    "plank": "c99a5f",
    "walnut": "70432a",
    "stone": "d8c7a8",
    "mortar": "8f8070",
    "cobble": "c6b69e",
    "rock": "8f8c98",
    "crag": "747898",
    "brick": "b8623f",
    "barn": "b5402f",
    "tile": "c45230",
    "slate": "4a80bc",
    "navy": "3c5290",
    "shingle": "c9953e",
    "plum": "b23f5e",
    "teal": "2f8f8a",
    "copper": "5fb8a0",
    "forest": "3f8a58",
    "steel": "6f8fa6",
    "red": "d6402f",
    "blue": "3f86d0",
    "yellow": "f7c234",
    "pink": "f590b0",
    "violet": "8f6fce",
    "gold": "eab548",
    "iron": "33383f",
    "glass": "2f6496",
    "lamp": "ffe2a0",
    "grass": "74aa40",
    "lime": "aac44e",
    "moss": "3f8446",
    "leaf": "5c9e3a",
    "fir": "2d7455",
    "amber": "eb9a30",
    "sand": "dfc48e",
    "soil": "6e4a32",
    "loam": "54382e",
    "clay": "a8734c",
    "snow": "e6ebf6",
    "water": "1f8fae",
    "shallows": "74cdb8",
}
_COLOURS = {name: np.array(list(bytes.fromhex(code))) / 255 for name, code in PALETTE.items()}
_LATTICE = np.random.default_rng(3).uniform(-1, 1, (64, 64))


def paint(colour: Colour) -> Array:
    return _COLOURS[colour] if isinstance(colour, str) else colour


def mix(first: Colour, second: Colour, share: ArrayLike) -> Array:
    weight = np.clip(share, 0, 1)[..., None]
    return np.asarray(paint(first) * (1 - weight) + paint(second) * weight)


def shade(colour: Colour, factor: ArrayLike) -> Array:
    return np.asarray(paint(colour) * np.asarray(factor)[..., None])


def vary(colour: Colour, amount: float = 0.07) -> Array:
    """Mostly lighter or darker, and a little warmer or cooler."""
    value, warmth = between(-amount, amount), between(-amount, amount) / 2
    return np.asarray(paint(colour) * (1 + value + warmth, 1 + value, 1 + value - warmth))


def ease(low: float, high: float, value: ArrayLike) -> Array:
    share = np.clip((np.asarray(value) - low) / (high - low), 0, 1)
    return np.asarray(share * share * (3 - 2 * share))


def noise(x: ArrayLike, y: ArrayLike, scale: float = 1) -> Array:
    """Value noise from -1 to 1, on a lattice turned off the axes."""
    east, north = np.asarray(x), np.asarray(y)
    u, v = (0.8 * east + 0.6 * north) * scale + 17.3, (0.8 * north - 0.6 * east) * scale + 5.1
    i, j = np.floor(u).astype(int), np.floor(v).astype(int)
    across, up = ease(0, 1, u - i), ease(0, 1, v - j)
    low, high = (
        _LATTICE[i % 64, row % 64] * (1 - across) + _LATTICE[(i + 1) % 64, row % 64] * across
        for row in (j, j + 1)
    )
    return np.asarray(low * (1 - up) + high * up)
