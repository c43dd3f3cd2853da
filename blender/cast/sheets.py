"""Pictures of the finished models, taken by the same code that draws them on the island."""

import base64
import io
from collections.abc import Sequence
from pathlib import Path

from PIL import Image

from blender.cast.studio import open_studio
from blender.project import ROOT

PORTRAITS = ROOT / "assets" / "cast" / "portraits"
PORTRAIT_SIZE = 192


def decode(data_url: str) -> Image.Image:
    return Image.open(io.BytesIO(base64.b64decode(data_url.split(",")[1])))


def write_portraits() -> None:
    PORTRAITS.mkdir(exist_ok=True)
    with open_studio() as page:
        for look in page.evaluate("sheet.looks"):
            large = page.evaluate("args => sheet.portrait(...args)", [look, PORTRAIT_SIZE * 3])
            small = decode(large).resize((PORTRAIT_SIZE,) * 2, Image.Resampling.LANCZOS)
            small.save(PORTRAITS / f"{look}.webp", quality=82, alpha_quality=80)
    print(f"portraits: {PORTRAITS.relative_to(ROOT)}")


def write_sheets(names: Sequence[str], looks: str | None, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    with open_studio() as page:
        for name in names or page.evaluate("sheet.names"):
            picture = decode(page.evaluate("args => sheet.draw(...args)", [name, looks]))
            path = folder / ("cast.jpg" if name == "cast" else f"cast-{name}.jpg")
            picture.convert("RGB").save(path, quality=86, optimize=True)
            print(path, flush=True)
