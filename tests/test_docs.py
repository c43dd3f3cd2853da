"""Generated files and the manual stay in step with the code."""

import re
import tomllib
from typing import get_args

import click
import pytest

from tests.support.processes import ROOT
from tests.support.routes import api_routes, documented_routes
from tools.generate import generated
from village_server.cli.commands import village
from village_server.config import Settings
from village_server.facts.views import BuildingView, JobView, ServiceView, SourceView
from village_server.signals.kinds import Sendable
from village_server.vocabulary import Building, Scope

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text()


def missing(names, text):
    return [name for name in names if f"`{name}`" not in text]


def test_generated_files_are_current():
    stale = [path.name for path, text in generated().items() if path.read_text() != text]
    assert stale == [], "run `make generate`"


def test_every_command_and_option_is_in_the_manual():
    def walk(group, prefix):
        for name, command in group.commands.items():
            if isinstance(command, click.Group):
                yield from walk(command, f"{prefix} {name}")
            else:
                yield f"{prefix} {name}"
                yield from (p.opts[0] for p in command.params if isinstance(p, click.Option))

    assert [words for words in walk(village, "village") if words not in page("running")] == []


def test_every_setting_scope_building_and_field_is_in_the_manual():
    assert missing([*Settings.model_fields, *get_args(Scope)], page("running")) == []
    assert missing(get_args(Building), page("docker")) == []
    models = [*get_args(Sendable), ServiceView, BuildingView, JobView, SourceView]
    assert missing((name for model in models for name in model.model_fields), page("api")) == []
    assert missing((k.model_fields["kind"].default for k in get_args(Sendable)), page("api")) == []


def test_the_example_config_loads():
    example = re.search(r"```toml\n(.*?)```", page("running"), re.DOTALL)[1]
    assert Settings(**tomllib.loads(example)).assignments().residents == (("tide-tables", "pip"),)


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    for target, heading in re.findall(r"\]\((?!https?:)([^)#]+)#?([^)]*)\)", path.read_text()):
        linked = path.parent / target
        assert linked.exists(), target
        if heading:
            assert f"# {heading.replace('-', ' ')}\n" in linked.read_text().lower()


def test_the_openapi_document_has_every_route_and_no_other():
    assert documented_routes().keys() == api_routes(), "mend tools/openapi.py"


def test_every_route_is_in_the_manual():
    manual = "".join(path.read_text() for path in PAGES)
    paths = {route.split()[1] for route in api_routes()}
    agents = {path for path in paths if path.startswith("/api/agents/")}
    assert missing((path.rpartition("/")[2] for path in agents), page("agents")) == []
    # A named part may be written as `{name}` or as `NAME`.
    written = {path: re.sub(r"\{\w+\}", r"(\\{\\w+\\}|[A-Z]+)", path) for path in paths - agents}
    assert [path for path, form in written.items() if not re.search(f"{form}[`?]", manual)] == []
