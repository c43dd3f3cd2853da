"""The closed sets of names that every part of the Village shares."""

from typing import Literal

EVERYWHERE = "*"  # As a host: every address, of IPv4 and IPv6.
DEFAULT_PORT = 8420

Building = Literal[
    "town_hall",
    "post_office",
    "cinema",
    "mill",
    "gatehouse",
    "bridge_house",
    "observatory",
    "pigeon_loft",
    "hotel",
    "storehouse",
    "smart_cottage",
    "workshop",
    "library",
    "cottage",
]
Resident = Literal[
    "nora",
    "snuggles",
    "frank",
    "kai",
    "chesterfield",
    "zelda",
    "linda",
    "less",
    "hazel",
    "hermes",
    "pip",
]

ServiceState = Literal[
    "starting", "up", "unhealthy", "paused", "restarting", "stopped", "crashed", "unknown"
]
RUNNING: frozenset[ServiceState] = frozenset({"starting", "up", "unhealthy", "paused"})
ENDED: frozenset[ServiceState] = frozenset({"stopped", "crashed"})
# An app stands for itself; a database or cache supports one. A front is a web server with no name
# of its own, which is either, by the company that it keeps.
ServiceRole = Literal["app", "support", "front"]
JobState = Literal["idle", "queued", "running", "failed", "overdue", "paused", "unknown"]
BuildingState = Literal["shuttered", "fine", "starting", "unhealthy", "down", "unknown"]

# A job that has a cron line and has never reported comes from its "schedule".
SourceKind = Literal["docker", "hermes", "local", "ping", "otlp", "api", "schedule", "demo"]
# Whether a source that runs jobs of its own is still starting them.
Scheduler = Literal["running", "failing", "stopped"]
SourceState = Literal["ok", "unreachable"]
# Why a source cannot be read. Its own words are never kept, since they quote addresses.
Fault = Literal[
    "connecting",
    "no_connection",
    "timeout",
    "forbidden",
    "missing",
    "untrusted",
    "bad_reply",
    "too_many",
    "broken",
]

CodingTool = Literal["claude_code", "codex"]
CrewRole = Literal["code", "verify", "build", "test", "deploy"]
CrewState = Literal["working", "waiting", "idle"]
Milestone = Literal["order", "tests", "merge", "release"]

Phase = Literal["night", "blue_hour", "golden_hour", "day"]

Lane = Literal["infra", "home", "security", "life_admin"]
LANE_SITES: dict[Lane, Building] = {
    "infra": "mill",
    "security": "gatehouse",
    "life_admin": "post_office",
    "home": "smart_cottage",
}
CaseState = Literal[
    "triage",
    "investigating",
    "decision",
    "executing",
    "verifying",
    "review",
    "closed",
    "failed",
    "paused",
]
AT_WORK: tuple[CaseState, ...] = ("investigating", "executing", "verifying")
CaseRole = Literal["investigator", "executor", "verifier"]

Scope = Literal[
    "owner",
    "view",
    "jobs",
    "crew",
    "workshop",
    "storage",
    "alerts",
    "investigator",
    "executor",
    "verifier",
]
