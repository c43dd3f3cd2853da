"""The command line: `python -m blender --help`."""

import argparse
import sys
from pathlib import Path

from blender.cast.toys import MODELS
from blender.project import ROOT, BuildError

EVERYTHING = [*MODELS, "tools", "clips"]


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(
        prog="python -m blender", description="Builds the Village's models."
    )
    commands = top.add_subparsers(dest="command", required=True)
    cast = commands.add_parser("cast", help="build the felt cast into assets/cast")
    cast.add_argument("names", nargs="*", help="models, `tools` or `clips`; all if left out")
    cast.add_argument("--draft", action="store_true", help="half-size textures, for a quick look")
    cast.add_argument("--force", action="store_true", help="rebuild even what is up to date")
    island = commands.add_parser("island", help="build the painted island into assets/island")
    island.add_argument("--out", type=Path, default=ROOT / "assets" / "island")
    island.add_argument("--draft", action="store_true", help="only the distant version")
    commands.add_parser("portraits", help="photograph the models for cards")
    commands.add_parser("icons", help="photograph Nora for the app's icons")
    sheets = commands.add_parser("sheets", help="render contact sheets from the page")
    sheets.add_argument("names", nargs="*", help="which sheets; all if left out")
    sheets.add_argument("--looks", help="only these, separated by commas")
    sheets.add_argument("--out", type=Path, default=ROOT / "shots" / "cast")
    adopt = commands.add_parser("adopt", help="reduce an outside mesh and rig it to our skeleton")
    adopt.add_argument("mesh", type=Path, help="a .glb, .obj, .ply or .stl file")
    adopt.add_argument("joints", type=Path, help="a TOML file of joint positions")
    adopt.add_argument("--out", type=Path, required=True, help="the .glb file to write")
    return top


def run(arguments: argparse.Namespace) -> None:
    # Imported late, so that no command waits for libraries that only another needs.
    if arguments.command == "cast":
        from blender.cast.build import build

        if unknown := set(arguments.names) - set(EVERYTHING):
            raise BuildError(
                f"no {', '.join(sorted(unknown))}: choose from {', '.join(EVERYTHING)}"
            )
        build(arguments.names or EVERYTHING, arguments.draft, arguments.force)
    elif arguments.command == "island":
        from blender.island.build import build_island

        build_island(arguments.out, arguments.draft)
    elif arguments.command == "portraits":
        from blender.cast.sheets import write_portraits

        write_portraits()
    elif arguments.command == "icons":
        from blender.cast.icons import write_icons

        write_icons()
    elif arguments.command == "sheets":
        from blender.cast.sheets import write_sheets

        write_sheets(arguments.names, arguments.looks, arguments.out)
    else:
        from blender.cast.outside.adopt import adopt

        adopt(arguments.mesh, arguments.joints, arguments.out)


if __name__ == "__main__":
    try:
        run(parser().parse_args())
    except BuildError as error:
        sys.exit(f"error: {error}")
