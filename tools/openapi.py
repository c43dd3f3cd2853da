"""The OpenAPI document, from the models that the routes parse. The server never loads this."""

import re
from typing import Any, NamedTuple, get_args

from pydantic import TypeAdapter
from pydantic.json_schema import JsonSchemaMode

from village_server import limits
from village_server.api import alerts, devices, settings, souls
from village_server.api.inbound import OneSignal
from village_server.api.session import SignIn
from village_server.api.story import Whisper
from village_server.desk.agents.operations import OPERATIONS
from village_server.desk.agents.review import Decision, PlanReview
from village_server.desk.outside import AlertGroup, KumaNotice
from village_server.desk.owner import Act, CaseFile, CaseList, Shelf
from village_server.desk.pushes.courier import PushStatus
from village_server.facts.views import State
from village_server.model import Model
from village_server.past.gazette import Gazette
from village_server.past.runs import RunHistory
from village_server.past.timeline import Timeline
from village_server.signals.kinds import LATEST
from village_server.sources.pushed import inlets
from village_server.story.terms import Speaker
from village_server.story.views import StorySoFar
from village_server.vocabulary import Resident
from village_server.world.privacy import DataAccount
from village_server.world.telling.for_owner import StorySettings
from village_server.world.telling.tailor import Audition, SoulCheck, SoulSheet
from village_server.world.tuning.sheet import Sheet

JSON, EVENTS = "application/json", "text/event-stream"
ANYONE = ""


class Refusal(Model):
    error: str


class Endpoint(NamedTuple):
    """A body or a reply is a type, or the media type of a format that is not ours."""

    route: str
    scopes: str  # Any one of them will do.
    summary: str
    body: Any = None
    reply: Any = None
    query: str = ""


PINGS = [
    Endpoint(f"{method} /ping/{{key}}/{{rest}}", "jobs", "A Healthchecks ping", query="rid create")
    for method in ("GET", "POST")
]
WAYS_IN = [
    Endpoint(
        "POST /api/signals",
        "jobs alerts storage workshop",
        "One signal, or a list",
        OneSignal | list[OneSignal],
    ),
    *PINGS,
    *(Endpoint(f"POST {i.route}", i.scope, i.about.title, i.media_type) for i in inlets()),
    Endpoint("POST /api/in/findings", "alerts", "A monitor's findings", alerts.Sent),
    Endpoint("POST /api/in/alertmanager", "alerts", "Alertmanager's webhook", AlertGroup),
    Endpoint("POST /api/in/uptime-kuma", "alerts", "Uptime Kuma's webhook", KumaNotice),
]
FOR_VIEWERS = [
    Endpoint("GET /healthz", ANYONE, "Whether it is up"),
    Endpoint("GET /api/session", "view", "The asker's scope"),
    Endpoint("POST /api/session", ANYONE, "Exchanges a key or a code for a cookie", SignIn),
    Endpoint("DELETE /api/session", ANYONE, "Signs out"),
    Endpoint("GET /api/state", "view", "The facts", reply=State),
    Endpoint("GET /api/stream", "view", "Facts and cues", None, EVENTS, "demo at page star"),
    Endpoint("GET /api/camera", "view", "Books the director", None, EVENTS, "demo page"),
    Endpoint("POST /api/wake/{resident}", "view", "Gets a sleeper up", query="demo"),
    Endpoint("GET /api/runs", "view", "Jobs' last runs", None, RunHistory, "demo job limit until"),
    Endpoint("GET /api/timeline", "view", "Past trouble", None, Timeline, "demo since until"),
    Endpoint("GET /api/gazette", "view", "The Gazette", None, Gazette, "demo since until"),
    Endpoint("GET /api/story", "view", "The story so far", None, StorySoFar, "demo"),
]


def _owners(route: str, summary: str, body: Any = None, reply: Any = None) -> Endpoint:
    return Endpoint(route, "owner", summary, body, reply)


FOR_THE_OWNER = [
    Endpoint("GET /api/cases", "owner", "Lists cases", None, CaseList, "show limit"),
    _owners("GET /api/cases/{number}", "One case", reply=CaseFile),
    _owners("POST /api/cases/{number}/actions", "Acts on a case", Act, CaseFile),
    _owners("GET /api/cases/{number}/plan", "A case's plan", reply=PlanReview),
    _owners("POST /api/cases/{number}/plan", "Decides on a plan", Decision, PlanReview),
    _owners("GET /api/pushes", "How pushes are doing", reply=PushStatus),
    _owners("POST /api/pushes/test", "Sends a test push", reply=PushStatus),
    _owners("GET /api/privacy", "Where data goes", reply=DataAccount),
    _owners("GET /api/keys", "Keys and devices", reply=devices.KeyRing),
    _owners("POST /api/keys", "Makes a key", devices.AddKey, devices.NewKey),
    _owners("POST /api/keys/revoke", "Revokes a key", devices.RevokeKey),
    _owners("POST /api/devices/{id}/revoke", "Signs a browser out"),
    _owners("POST /api/walls", "Makes a wall's link", devices.AddWall, devices.Link),
    _owners("POST /api/pairing", "Makes a pairing link and code", devices.Pair, devices.Pairing),
    _owners("POST /api/pairing/revoke", "Withdraws them"),
    _owners("GET /api/settings", "The settings", reply=Sheet),
    _owners("POST /api/settings", "Changes settings", settings.Edit, Sheet),
    _owners("POST /api/settings/trial", "Reads a source", settings.WhichSource, settings.Trial),
    _owners("GET /api/story/settings", "The model's health, and secrets", reply=StorySettings),
    _owners("POST /api/story/whispers", "Starts a rumour", Whisper),
    _owners("POST /api/story/season", "Starts a new season"),
    _owners("POST /api/story/check", "Asks the model for a dream"),
    _owners("GET /api/souls/{who}", "A soul", reply=SoulSheet),
    _owners("POST /api/souls/{who}", "Saves a soul", souls.SoulEdit, SoulSheet),
    _owners("POST /api/souls/{who}/check", "Checks a draft", souls.SoulDraft, SoulCheck),
    _owners("POST /api/souls/{who}/audition", "Has the model try it", souls.SoulDraft, Audition),
    _owners("POST /api/souls/{who}/restore", "Back to the original", souls.SoulVersion, SoulSheet),
]
FOR_AGENTS = [
    Endpoint(
        f"POST /api/agents/{operation.name}",
        " ".join(operation.roles),
        " ".join(str(operation.__doc__).split()),
        operation,
    )
    for operation in OPERATIONS
]
FOR_AGENTS.append(FOR_AGENTS[0]._replace(route="GET /api/agents/gate", body=None))
ENDPOINTS = [*WAYS_IN, *FOR_VIEWERS, *FOR_THE_OWNER, *FOR_AGENTS]

MOMENT = {"type": "number", "minimum": 0, "maximum": LATEST}
# Any other parameter is text.
PARAMETERS: dict[str, dict[str, Any]] = {
    "number": {"type": "integer", "minimum": 1},
    "who": {"enum": get_args(Speaker)},
    "resident": {"enum": get_args(Resident)},
    "rest": {"type": "string", "pattern": "^[a-z0-9_-]+(/(start|fail|log|[0-9]{1,3}))?$"},
    "rid": {"type": "string", "format": "uuid"},
    "create": {"enum": ["1"]},
    "show": {"enum": get_args(Shelf)},
    "limit": {"type": "integer", "minimum": 0},
    "job": {"type": "array", "items": {"type": "string"}, "maxItems": limits.JOBS_CHARTED},
    "at": MOMENT,
    "since": MOMENT,
    "until": MOMENT,
}
Use = tuple[Any, JsonSchemaMode]  # A type, as it is read or as it is written.
Schemas = dict[Use, dict[str, Any]]


def _content(use: Use, schemas: Schemas) -> dict[str, Any]:
    kind = use[0]
    if kind is None:
        return {}
    if isinstance(kind, str):
        return {"content": {kind: {"schema": {"type": "object" if kind == JSON else "string"}}}}
    return {"content": {JSON: {"schema": schemas[use]}}}


def _operation(endpoint: Endpoint, schemas: Schemas) -> dict[str, Any]:
    places = dict.fromkeys(re.findall(r"\{(\w+)\}", endpoint.route), "path")
    places |= dict.fromkeys(endpoint.query.split(), "query")
    needs_header = endpoint.scopes and "key" not in places
    operation = {
        "summary": endpoint.summary,
        "security": [{"key": [scope]} for scope in endpoint.scopes.split() if needs_header],
        "parameters": [
            {
                "name": name,
                "in": place,
                "required": place == "path",
                "schema": PARAMETERS.get(name, {"type": "string"}),
            }
            for name, place in places.items()
        ],
        "responses": {
            "2XX": {"description": "Done"} | _content((endpoint.reply, "serialization"), schemas),
            "4XX": {"description": "Refused"} | _content((Refusal, "serialization"), schemas),
        },
    }
    if body := _content((endpoint.body, "validation"), schemas):
        operation["requestBody"] = {"required": True} | body
    return operation


def openapi() -> dict[str, Any]:
    uses: list[Use] = [(Refusal, "serialization")]
    for endpoint in ENDPOINTS:
        uses += [(endpoint.body, "validation"), (endpoint.reply, "serialization")]
    schemas, shared = TypeAdapter.json_schemas(
        [
            (kind, mode, TypeAdapter(kind))
            for kind, mode in uses
            if not isinstance(kind, str | None)
        ],
        ref_template="#/components/schemas/{model}",
    )
    paths: dict[str, dict[str, Any]] = {}
    for endpoint in ENDPOINTS:
        method, path = endpoint.route.split()
        paths.setdefault(path, {})[method.lower()] = _operation(endpoint, schemas)
    return {
        "openapi": "3.1.0",
        "info": {"title": "The Village", "version": "1"},
        "paths": paths,
        "components": {
            "schemas": shared["$defs"],
            "securitySchemes": {"key": {"type": "http", "scheme": "bearer"}},
        },
    }
