"""Findings from other monitors: in our own format, Alertmanager's, Grafana's and Uptime Kuma's."""

import hashlib
import json
from typing import Annotated, Literal, get_args

from pydantic import ConfigDict, Field, StrictBool

from village_server import limits
from village_server.desk import intake
from village_server.desk.desk import Desk
from village_server.desk.findings import Fact, Finding, Name
from village_server.errors import VillageError
from village_server.model import Model
from village_server.signals.label import to_label
from village_server.vocabulary import Lane

Findings = Annotated[list[Finding], Field(max_length=limits.FINDINGS, fail_fast=True)]
# A silenced alert is never resolved. One that still fires is sent again, by default every 4 hours.
ALERT_LASTS = 26 * 3_600.0
KUMA_DOWN, KUMA_UP = 0, 1
LANES: dict[str, Lane] = {lane: lane for lane in get_args(Lane)}


class MonitorRun(Model):
    monitor: Name
    complete: StrictBool = True
    findings: Findings


def take_findings(desk: Desk, findings: list[Finding], run: MonitorRun | None = None) -> list[int]:
    """Gives the number of each one's case."""
    monitor = run.monitor if run else None
    names = [monitor or "", *(finding.detector for finding in findings)]
    if any(map(_is_ours, names)):
        raise VillageError(f"No monitor or detector may be named {', '.join(OUR_NAMES)}.")
    # Of two under one fingerprint the last stands, or the case would change with every run.
    distinct = {finding.fingerprint: finding for finding in findings}
    with desk.transaction():
        cases = {key: intake.report(desk, finding, monitor) for key, finding in distinct.items()}
        if run and run.complete:
            intake.complete_run(desk, run.monitor, distinct)
    return [cases[finding.fingerprint].number for finding in findings]


# The timeline says who did what, so no monitor may pass for one of these.
OUR_NAMES = ("village", "desk", "owner", "investigator", "executor", "verifier")


def _is_ours(name: str) -> bool:
    return name.strip().casefold().partition(".")[0] in OUR_NAMES


class Foreign(Model):
    """Only the fields that are named are read. The rest hold hosts, addresses and prose."""

    model_config = ConfigDict(extra="ignore")


class Alert(Foreign):
    status: Literal["firing", "resolved"]
    labels: dict[str, str]
    fingerprint: str = ""  # Old senders have none.


class AlertGroup(Foreign):
    alerts: Annotated[list[Alert], Field(max_length=limits.FINDINGS, fail_fast=True)]


def take_alerts(desk: Desk, group: AlertGroup) -> None:
    with desk.transaction():
        for alert in group.alerts:
            finding = _finding_of(alert)
            if alert.status == "firing":
                intake.report(desk, finding, expires_at=desk.now() + ALERT_LASTS)
            else:
                intake.clear(desk, finding.fingerprint, "Its sender says that it is resolved.")


def _finding_of(alert: Alert) -> Finding:
    identity = alert.fingerprint or json.dumps(alert.labels, sort_keys=True)
    name = _label(alert.labels.get("alertname")) or "An alert"
    facts: dict[str, Fact] = {"alert": name}
    if severity := _label(alert.labels.get("severity")):
        facts["severity"] = severity
    return Finding(
        fingerprint=f"alertmanager:{hashlib.sha256(identity.encode()).hexdigest()[:16]}:firing",
        title=f"{name} is firing",
        lane=LANES.get(alert.labels.get("lane", ""), "infra"),
        facts=facts,
    )


class KumaMonitor(Foreign):
    id: Annotated[int, Field(ge=0, lt=2**53)]
    name: str = ""


class KumaHeartbeat(Foreign):
    status: int


class KumaNotice(Foreign):
    """Both are null in a test, and in a warning about a certificate."""

    monitor: KumaMonitor | None
    heartbeat: KumaHeartbeat | None


def take_kuma_notice(desk: Desk, notice: KumaNotice) -> None:
    if notice.monitor is None or notice.heartbeat is None:
        return
    fingerprint = f"uptime-kuma:{notice.monitor.id}:down"
    if notice.heartbeat.status == KUMA_DOWN:
        title = f"{_label(notice.monitor.name) or 'A monitor'} is down"
        facts: dict[str, Fact] = {"monitor": notice.monitor.id}
        intake.report(desk, Finding(fingerprint=fingerprint, title=title, facts=facts))
    elif notice.heartbeat.status == KUMA_UP:
        intake.clear(desk, fingerprint, "Uptime Kuma says that it is up.")


def _label(text: str | None) -> str | None:
    """A name goes into a push, and is often a host's."""
    return to_label(text) if text and text.strip() else None
