"""Each of our parsers, with sound samples. Nothing here connects to anything."""

import json
from contextlib import suppress
from typing import NamedTuple
from unittest.mock import patch

from pydantic import TypeAdapter, ValidationError
from starlette.exceptions import HTTPException

from tests.hermes.homes import FakeHome
from tests.storage.outputs import READINGS
from tests.support import spans
from tests.support.desk import DeskBench
from tests.support.fake_ollama import good_reply
from tests.support.story import Tale
from tests.support.world import NOON, id_of, row
from village_server import files
from village_server.api.bodies import parse_as
from village_server.api.settings import Edit
from village_server.api.souls import SoulDraft
from village_server.api.story import Whisper
from village_server.clock import ScriptedClock
from village_server.config import SettingsOrigin
from village_server.desk import outside
from village_server.errors import VillageError
from village_server.facts.names import Names
from village_server.signals.kinds import MilestoneReached, RunStarted
from village_server.signals.shapes import plain_title
from village_server.sources import timers
from village_server.sources.base import Delivery, UnreadableError
from village_server.sources.docker.readings import Event, Row
from village_server.sources.docker.tracker import Tracker
from village_server.sources.hermes.news import news
from village_server.sources.pushed import inlets
from village_server.story.audition import scripted_samples
from village_server.story.content.reading import read_as
from village_server.story.content.souls import Soul, original
from village_server.story.model import prompts, replies
from village_server.story.model.refusals import RefusedError
from village_server.story.whispers import whisper
from village_server.world.telling.tailor import Tailor
from village_server.world.tuning.saving import save

# Each has a sentence for the owner, or a fault from a closed set.
CLEAR_ERRORS = (VillageError, HTTPException, UnreadableError, RefusedError)
PARSERS = {}


class Parser(NamedTuple):
    read: object
    samples: list


def parser(make):
    PARSERS[make.__name__] = make
    return make


def encoded(text):
    return text.encode(errors="surrogatepass")


def _inlet(route):
    def read(text):
        inlet = next(inlet for inlet in inlets() if inlet.route == route)
        return inlet.read(Delivery(encoded(text), "application/json", {"name": "array"}, NOON))

    return read


@parser
def storage(folder):
    texts = [text for text, _ in READINGS.values()]
    documents = [json.loads(text[text.find("{") :]) for text in texts if text.count('"pools"') == 1]
    return Parser(_inlet("/api/in/storage/{name}"), texts + documents)


@parser
def hooks(folder):
    call = {"tool_name": "Bash", "tool_input": {"command": "cd app && pytest"}, "tool_use_id": "t"}
    samples = [
        {"hook_event_name": "PreToolUse", "agent_id": "a1", "agent_type": "Explore"} | call,
        {"hook_event_name": "Stop", "background_tasks": [{"id": "b0001", "status": "running"}]},
        {"hook_event_name": "Notification", "notification_type": "idle_prompt"},
    ]
    own = {"kind": "crew", "tool": "codex", "session": 7, "event": "called", "sent": NOON}
    return Parser(_inlet("/api/in/claude-code"), [own, *({"session_id": "s"} | s for s in samples)])


@parser
def traces(folder):
    model = spans.span(2, "chat", parent=3, input_tokens=9)
    samples = [[model, spans.span(1, "invoke_agent")], [spans.span(0x10001, "invoke_agent", 0x1)]]
    return Parser(_inlet("/v1/traces"), [spans.request(*sample) for sample in samples])


@parser
def docker(folder):
    listed = row("shop-db-1", "ghcr.io/acme/postgres:16", "Up 3 hours (healthy)", "shop")
    ended = row("x", status="Exited (1) 2 days ago", labels={"village.building": "Town hall"})
    attributes = {"name": "jellyfin", "image": "jellyfin/jellyfin", "exitCode": "1", "signal": "9"}
    actor = {"ID": id_of("shop-db-1"), "Attributes": attributes}
    verbs = ["start", "die", "rename", "health_status: unhealthy"]
    either = TypeAdapter(list[Row] | Event)

    def read(text):
        try:
            heard = either.validate_json(encoded(text))
        except ValidationError:
            raise UnreadableError("bad_reply") from None  # As the engine does.
        tracker = Tracker("nas")
        tracker.take_list(heard if isinstance(heard, list) else [Row(**listed)], NOON)
        if isinstance(heard, Event):
            tracker.take_event(heard, NOON, lambda id: None)
        return tracker.news()

    return Parser(read, [[listed, ended], *({"Action": verb, "Actor": actor} for verb in verbs)])


def _hermes(folder):
    home = FakeHome(folder)
    home.jobs(home.job(last_run=-60, last_status="ok", enabled=True, skills=["post"]))
    home.run("running")
    home.say(home.session(), "user", -5)
    home.tick()
    home.gateway(pid=1, start_time=1)
    return home


def _hermes_file(folder, name):
    home = _hermes(folder)

    def read(text):
        (folder / name).write_bytes(encoded(text))
        return news("hermes", None, home.read(), NOON)

    return Parser(read, [json.loads((folder / name).read_text())])


@parser
def hermes_jobs(folder):
    return _hermes_file(folder, "cron/jobs.json")


@parser
def hermes_gateway(folder):
    return _hermes_file(folder, "gateway_state.json")


@parser
def hermes_rows(folder):
    home = _hermes(folder)
    home.say(home.session("chat", source="telegram"), "user", -5)
    home.put("kanban.db", "tasks", id="t", status="blocked", created_at=1, block_kind="needs_input")
    tables = {"executions": "cron/executions.db", "tasks": "kanban.db"}
    tables |= dict.fromkeys(["sessions", "messages"], "state.db")
    databases = {table: home.connect(name) for table, name in tables.items()}
    sample = {}
    for table, database in databases.items():
        found = database.execute(f"SELECT * FROM {table}")
        sample[table] = dict(zip([c[0] for c in found.description], found.fetchone(), strict=True))

    def read(text):
        """SQLite lets any column hold any type."""
        for table, columns in sample.items():
            for column in columns.keys() - {"id"}:
                value = "(SELECT json_extract(?1, ?2) WHERE json_valid(?1))"
                update = f"UPDATE {table} SET {column} = {value}"
                databases[table].execute(update, (text, f"$.{table}.{column}"))
        return news("hermes", None, FakeHome(folder).read(), NOON)

    return Parser(read, [sample])


@parser
def systemd(folder):
    listed = [{"next": 1_800_000_000_000_000, "unit": "trim.timer", "activates": "trim.service"}]
    shown = (
        "ActiveState=active\n\nResult=exit-code\nExecMainStatus=2\nActiveState=failed\n"
        "SubState=failed\nExecMainExitTimestamp=Mon 2027-01-04 03:00:09 UTC\n"
        "ExecMainExitTimestampMonotonic=19500000\nInactiveExitTimestampMonotonic=10000000\n"
    )

    def read(text):
        printed = [json.dumps(listed), text] if "=" in text else [text, shown]
        with patch.object(timers, "_systemctl", side_effect=printed):
            return timers.read_timers(is_user=False)

    return Parser(read, [listed, shown])


def _at_the_desk(folder, model, take):
    desk = DeskBench(folder).desk
    return lambda text: take(desk, parse_as(encoded(text), model, ()))


@parser
def alertmanager(folder):
    labels = {"alertname": "DiskFull", "severity": "page", "lane": "infra", "instance": "nas:9100"}
    alerts = [
        {"status": "resolved", "labels": labels},
        {"status": "firing", "labels": labels, "fingerprint": "f0001"},
    ]
    read = _at_the_desk(folder, outside.AlertGroup, outside.take_alerts)
    return Parser(read, [{"version": "4", "alerts": alerts}])


@parser
def uptime_kuma(folder):
    notices = [{"monitor": {"id": 3, "name": "Shop"}, "heartbeat": {"status": n}} for n in (0, 1)]
    return Parser(_at_the_desk(folder, outside.KumaNotice, outside.take_kuma_notice), notices)


@parser
def findings(folder):
    facts = {"errors": 2, "seen_at": 1.5, "disks": ["sda"], "mount": "/data"}
    finding = {"fingerprint": "logs:nas0001:errors", "title": "Errors", "facts": facts}
    read = _at_the_desk(
        folder,
        outside.MonitorRun,
        lambda desk, run: outside.take_findings(desk, run.findings, run),
    )
    return Parser(read, [{"monitor": "logs", "findings": [finding | {"volatile": ["mount"]}]}])


@parser
def labels(folder):
    names = Names({"immich": "Photos"}, ["diary"])

    def read(text):
        MilestoneReached(what="merge", title=plain_title(text))
        body = json.dumps({"name": text}).encode()
        return names.shown(parse_as(body, RunStarted, ()).name)

    return Parser(read, ["immich_db-1", "Fix the diary: see 10.0.0.7", "me at example dot org"])


CONFIG = """
latitude = 52.5
longitude = 13.4
docker = ["nas=tcp://127.0.0.1:1"]
hermes = ["~/.hermes"]
ntfy = "http://127.0.0.1:1/topic"
hidden = ["diary"]  # A comment.
demo.time = "20:30"
schedules = { backup = "30 3 * * *" }

[aliases]
immich = "Photos"

[residents]
"db.backup" = "Pip"

[proxy]
header = "Remote-User"
peers = ["127.0.0.1/32"]
"""


def _usable(settings):
    return settings.assignments(), settings.place(), Names(settings.aliases, settings.hidden)


@parser
def village_toml(folder):
    origin = SettingsOrigin(folder / "village.toml", {}, {}, must_exist=True)

    def read(text):
        origin.path.write_bytes(encoded(text))
        return _usable(origin.read())

    return Parser(read, [CONFIG])


@parser
def changed_settings(folder):
    origin = SettingsOrigin(folder / "village.toml", {}, {}, must_exist=True)

    def read(text):
        origin.path.write_text(CONFIG)
        edit = parse_as(f'{{"version": "", "changes": {text}}}'.encode(), Edit, ())
        _usable(save(origin, files.version_of(origin.path), edit.changes))
        return origin.read()

    address = "http://127.0.0.1:1/other"
    samples = [
        {"docker": ["pi=unix:///none0001"], "hermes": ["~/h"], "hermes_names": {"abc": "Post"}},
        {"ntfy": address, "ntfy_token": "tk", "heartbeat": address, "public_url": address},
        {"aliases": {"immich": None, "plex": "Films"}, "hidden": ["diary", "tax0001"]},
        {"buildings": {"app": "mill"}, "residents": {"job": "robot"}, "timeouts": {"job": 60}},
        {"ollama": address, "model": "m", "model_calls": 9, "latitude": 1.5},
        {"agents": {"daily_tokens": 5}, "demo": {"seed": 2, "time": None}},
    ]
    return Parser(read, samples)


@parser
def soul_files(folder):
    def read(text):
        (folder / "kai.toml").write_bytes(encoded(text))
        return scripted_samples("kai", read_as(Soul, folder / "kai.toml", original("kai")))

    return Parser(read, [(files.SOULS / "kai.toml").read_text()])


@parser
def soul_drafts(folder):
    tale = Tale(souls=folder)
    tailor = Tailor(tale.teller, "kai", tale.clock.now())

    def read(text):
        draft = parse_as(f'{{"soul": {text}}}'.encode(), SoulDraft, ())
        tailor.check(draft.soul).model_dump_json()
        tailor.save(draft.soul, tailor.sheet().version)
        assert tailor.sheet().fault is None

    return Parser(read, [original("pip").model_dump()])


@parser
def whispers(folder):
    state = Tale().state

    def read(text):
        body = parse_as(json.dumps({"to": "kai", "text": text}).encode(), Whisper, ())
        with suppress(KeyError):
            del state.rumours["whisper/1"]
        whisper(state, "kai", body.text, 0)

    return Parser(read, ["Frank has a pet moth.", 'THE MILL IS CALLED "OLD NORA"!'])


@parser
def model_replies(folder):
    tale = Tale(clock=ScriptedClock(NOON))
    script = tale.story.plan(tale.clock.now(), busy=())
    talk, night = prompts.for_conversation(script), prompts.for_night(tale.state, "kai")

    def read(text):
        if '"dream"' in text:
            return replies.read_night(script.moment.library, night, text)
        return replies.read_conversation(script, talk, text)

    asked = ({"format": p.schema, "messages": [{"content": p.user}]} for p in (talk, night))
    return Parser(read, list(map(good_reply, asked)))
