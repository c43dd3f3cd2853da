"""What code asks of a plan, and its risk."""

import pytest

from tests.support.agents import a_plan, a_step
from village_server.desk.agents.checks import faults_of
from village_server.desk.agents.plan import Plan


def faults(**changes):
    return faults_of(Plan(**a_plan(**changes)), {"errors"}, lambda number: number == 7)


def sourced(source):
    return {"claims": [{"text": "It is so.", "source": source}]}


def stepped(**changes):
    return {"steps": [a_step(), a_step(**changes)]}


@pytest.mark.parametrize(
    "changes",
    [
        {},
        sourced("case:7"),
        sourced("docker logs jellyfin"),
        stepped(target="all-in-one"),
        stepped(target="/mnt/media/Überall"),
        stepped(action="read", command="docker logs --tail 5 jellyfin 2>/dev/null | grep -c stop"),
        stepped(action="read", command="docker run --rm busybox df"),
        stepped(action="stop", command="docker stop jellyfin", undo="Start it"),
        {"questions": [{"text": "Which should be kept?", "suggested": "None"}]},
    ],
)
def test_a_sound_plan_has_no_faults(changes):
    assert faults(**changes) == []


@pytest.mark.parametrize(
    ("changes", "fault"),
    [
        *((stepped(target=t), "Step 2 needs a target") for t in ("", "*", "all disks", "<name>")),
        (stepped(target="the container"), "Step 2 needs a target"),
        ({"claims": []}, "at least one claim"),
        *((sourced(source), "Claim 1 needs a source") for source in ("", " - ", "Unknown")),
        (sourced("fact:temperature"), "fact that the case does not have"),
        *((sourced(f"case:{n}"), "cannot be recalled") for n in ("8", "²", "9" * 30)),
        ({"questions": [{"text": "Now?"}]}, "Question 1 needs its text and a suggested answer"),
        (stepped(action="configure"), "Step 2 is of medium risk, and needs a way to undo"),
        (stepped(action="delete", undo="n/a"), "Step 2 is of high risk, and needs a way to undo"),
        (stepped(command="sudo rm -rf /srv/cache", undo="Rebuild it"), "its action is `delete`"),
        (stepped(command="docker compose down", undo="Bring it up"), "its action is `stop`"),
        *((stepped(command=c), "visible") for c in ("ls\nls", "ls \u202e", "l\u200bs", "ls ")),
        (stepped(undo_command="ls\r"), "visible"),
        ({"success": ""}, "`success`"),
    ],
)
def test_each_fault_is_named(changes, fault):
    (found,) = faults(**changes)
    assert fault in found


@pytest.mark.parametrize(
    ("step", "risk"),
    [
        ({"action": "read"}, "low"),
        ({"action": "update"}, "medium"),
        ({"action": "access"}, "high"),
        ({"undo_command": "docker volume rm media"}, "high"),
    ],
)
def test_the_risk_is_that_of_the_gravest_step(step, risk):
    assert Plan(**a_plan(steps=[a_step(), a_step(**step), a_step()])).risk == risk
