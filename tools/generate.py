"""Writes the files that are derived from the code: `python -m tools.generate`."""

import asyncio
import json
import subprocess
from pathlib import Path
from typing import Any, get_args

from pydantic import BaseModel, TypeAdapter, create_model

from tools.openapi import openapi
from village_server import files, vocabulary
from village_server.api import agents, cases, devices
from village_server.api.inbound import OneSignal
from village_server.api.settings import Trial
from village_server.clock import ScriptedClock
from village_server.model import Model
from village_server.past.gazette import Gazette
from village_server.past.runs import RunHistory
from village_server.past.timeline import Timeline
from village_server.stage import cues
from village_server.stage.layout import Layout
from village_server.story import terms
from village_server.story.content.arcs import Arc
from village_server.story.content.library import NewsFile, SketchFile
from village_server.story.content.souls import Soul
from village_server.story.lines import LineFile
from village_server.story.views import StorySoFar
from village_server.stream.messages import Message
from village_server.stream.tape import TapeIndex
from village_server.world.privacy import DataAccount
from village_server.world.telling.for_owner import StorySettings
from village_server.world.telling.season import FIRST_MIDNIGHT, lines_for, tell_days
from village_server.world.telling.storyteller import Storyteller
from village_server.world.telling.tailor import Audition, SoulCheck, SoulSheet
from village_server.world.tuning.sheet import Sheet

ROOT = Path(__file__).parent.parent
SEASON_SEED, SEASON_DAYS = 1, 16
BANNER = "// Generated from the pydantic models by `make generate`. Do not edit.\n"
# Literal types have no name in JSON Schema, so the page's names for them are restored here.
NAMED_SETS = {
    vocabulary: (
        "Building",
        "BuildingState",
        "ServiceState",
        "JobState",
        "Fault",
        "Resident",
        "Phase",
        "Scope",
    ),
    cues: ("Look", "Activity", "Expression", "Mark", "Tone", "EffectName"),
    terms: ("Speaker",),
}
LISTED_SETS = {
    "Speaker": terms.Speaker,
    "Resident": vocabulary.Resident,
    "Building": vocabulary.Building,
}
EDITED_FILES: dict[str, type[BaseModel]] = {
    "lines": LineFile,
    "soul": Soul,
    "sketches": SketchFile,
    "news": NewsFile,
    "arc": Arc,
}


def for_typescript(node: Any) -> Any:
    """Drop field titles, which would each become a type, and spell tuples the older way."""
    if isinstance(node, list):
        return [for_typescript(item) for item in node]
    if not isinstance(node, dict):
        return node
    kept = {key: for_typescript(value) for key, value in node.items()}
    if isinstance(kept.get("title"), str):  # Otherwise it is a field that is called "title".
        del kept["title"]
    if "prefixItems" in kept:
        kept["items"] = kept.pop("prefixItems")
    return kept


def wire_types() -> str:
    models: list[type[Model]] = [*cases.WIRE_MODELS, *agents.WIRE_MODELS, StorySoFar, StorySettings]
    models += [RunHistory, Timeline, Gazette, DataAccount]
    models += [Sheet, Trial]
    models += devices.WIRE_MODELS
    models += [SoulSheet, SoulCheck, Audition]
    replies: dict[str, Any] = {model.__name__: model for model in models}
    wire = create_model("Wire", message=Message, tape=TapeIndex, layout=Layout, **replies)
    schema = for_typescript(wire.model_json_schema(mode="serialization")) | {"title": "Wire"}
    compiled = subprocess.run(
        ["npx", "--no", "--", "json2ts", "--bannerComment", "", "--no-additionalProperties"],
        input=json.dumps(schema),
        cwd=ROOT / "village_web",
        capture_output=True,
        text=True,
        check=True,
    )
    sets = [
        f"export type {name} = {' | '.join(map(json.dumps, get_args(getattr(module, name))))};\n"
        for module, names in NAMED_SETS.items()
        for name in names
    ]
    lists = [
        f"export const {name.upper()}S: {name}[] = {json.dumps(get_args(choices))};\n"
        for name, choices in LISTED_SETS.items()
    ]
    return BANNER + "".join(sets + lists) + compiled.stdout


def schema_text(schema: dict[str, Any]) -> str:
    return json.dumps(schema, indent=1) + "\n"


async def recorded_season() -> dict[Path, str]:
    """As `village season record` tells it, with our own souls and no model."""
    clock = ScriptedClock(FIRST_MIDNIGHT)
    told = tell_days(Storyteller(SEASON_SEED, clock.now()), clock, SEASON_DAYS, SEASON_SEED)
    days = [lines_for(day) async for day in told]
    return {files.SEASON / name: "".join(day[name] for day in days) for name in days[0]}


def generated() -> dict[Path, str]:
    return {
        **asyncio.run(recorded_season()),
        ROOT / "village_web/src/wire.gen.ts": wire_types(),
        **{
            ROOT / f"docs/schemas/{name}.json": schema_text(model.model_json_schema())
            for name, model in EDITED_FILES.items()
        },
        ROOT / "docs/schemas/openapi.json": schema_text(openapi()),
        ROOT / "docs/schemas/signal.json": schema_text(TypeAdapter(OneSignal).json_schema()),
        ROOT / "docs/schemas/tape-chunk.json": schema_text(
            TypeAdapter(list[Message]).json_schema(mode="serialization")
        ),
    }


if __name__ == "__main__":
    for path, text in generated().items():
        path.write_text(text)
