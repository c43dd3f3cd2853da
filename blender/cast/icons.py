"""The app's icons: Nora, photographed from her model, on a stitched felt patch."""

import math
import random

from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageOps

from blender.cast.sheets import decode
from blender.cast.studio import open_studio
from blender.project import ROOT, WEB

ICONS = WEB / "public"
SIZE = 1024  # Drawn at this size, and shrunk.
SHOT = {"look": "nora", "turn": 10, "framing": "face"}
TEAL, DEEP_TEAL, SKY, GOLD, THREAD = "#2f8f8a", "#1d615e", "#a9d8e6", "#f6cf7c", "#fdf5e2"
STITCHES = 30


def circle(radius: float) -> Image.Image:
    """A mask. The radius is a share of the icon's width."""
    mask = Image.new("L", (SIZE, SIZE))
    ImageDraw.Draw(mask).circle((SIZE / 2, SIZE / 2), radius * SIZE, fill=255)
    return mask


def felt(top: str, bottom: str) -> Image.Image:
    colour = ImageOps.colorize(Image.linear_gradient("L").resize((SIZE, SIZE)), top, bottom)
    noise = Image.frombytes("L", (SIZE // 3,) * 2, random.Random(1).randbytes((SIZE // 3) ** 2))
    fibres = noise.resize((SIZE, SIZE), Image.Resampling.BICUBIC).convert("RGB")
    return Image.blend(colour, ImageChops.overlay(colour, fibres), 0.13)


def shade(picture: Image.Image, mask: Image.Image) -> None:
    """The soft shadow that something of that shape drops."""
    soft = ImageChops.offset(mask, 0, SIZE // 90).filter(ImageFilter.GaussianBlur(SIZE / 80))
    picture.paste("#14302f", mask=soft.point(lambda level: level * 0.45))


def sew(picture: Image.Image, radius: float) -> None:
    pen, width = ImageDraw.Draw(picture), SIZE // 75
    for stitch in range(STITCHES):
        turns = (math.tau * (stitch + along) / STITCHES for along in (0, 0.52))
        ends = [
            (SIZE * (0.5 + radius * math.cos(turn)), SIZE * (0.5 + radius * math.sin(turn)))
            for turn in turns
        ]
        pen.line(ends, THREAD, width)
        for end in ends:
            pen.circle(end, width / 2 - 0.5, THREAD)


def patch(portrait: Image.Image, radius: float) -> Image.Image:
    """She looks out of a round window, with her ears over its rim."""
    picture, window = felt(TEAL, DEEP_TEAL), circle(radius)
    shade(picture, window)
    picture.paste(felt(SKY, GOLD), mask=window)
    sew(picture, radius * 1.11)
    side = round(SIZE * radius * 2.2)
    figure = Image.new("RGBA", (SIZE, SIZE))
    corner = ((SIZE - side) // 2, round(SIZE * (0.5 + radius)) - side)
    figure.paste(portrait.resize((side, side), Image.Resampling.LANCZOS), corner)
    window.paste(255, (0, 0, SIZE, SIZE // 2))
    outline = ImageChops.multiply(figure.getchannel("A"), window)
    shade(picture, outline)
    picture.paste(figure, mask=outline)
    return picture


def rounded(picture: Image.Image) -> Image.Image:
    mask = Image.new("L", picture.size)
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, SIZE, SIZE), SIZE * 0.22, fill=255)
    return Image.merge("RGBA", [*picture.split(), mask])


def write_icons() -> None:
    with open_studio() as page:
        portrait = decode(page.evaluate("args => sheet.photograph(...args)", [SHOT, SIZE, SIZE]))
    whole = patch(portrait, 0.4)
    icons = {
        "apple-touch-icon.png": (whole, 180),  # Opaque: iOS rounds it, and blackens what is clear.
        "icon-192.png": (rounded(whole), 192),
        "icon-512.webp": (rounded(whole), 512),
        "icon-maskable.webp": (patch(portrait, 0.31), 512),  # All within the safe circle of 0.4.
    }
    for name, (picture, size) in icons.items():
        small = picture.resize((size, size), Image.Resampling.LANCZOS)
        small.save(ICONS / name, optimize=True, quality=88)
    print(f"icons: {ICONS.relative_to(ROOT)}")
