"""No name that Hermes may have made from a prompt is shown."""

import pytest

from tests.hermes.homes import ID, FakeHome
from village_server.sources.base import UnreadableError
from village_server.sources.hermes.source import HermesSource

NEUTRAL = "job-012345"


@pytest.mark.parametrize(
    "name",
    [
        "ask the clinic about the test results for Alex and",
        "Call the clinic",
        "divorce",
        "CANARY_PROMPT",
        "给诊所打电话",
        "ask-the-clinic-about-the-test-results-for-alex-and",
        "private.sh",
        "",
        None,
        ["morning-brief"],
    ],
)
def test_a_name_in_doubt_is_hidden_though_the_prompt_was_edited_unseen(home, name):
    home.jobs(home.job(name, prompt="something else altogether"))
    assert (list(home.read().jobs), home.read().neutral) == ([NEUTRAL], ["012345"])


@pytest.mark.parametrize(
    "origin", [{"prompt": " see-doctor\n"}, {"skills": ["see-doctor"]}, {"script": "see-doctor"}]
)
def test_a_name_once_seen_to_be_a_copy_stays_hidden(home, origin):
    home.jobs(home.job("see-doctor", **origin))
    assert list(home.read().jobs) == [NEUTRAL]
    home.jobs(home.job("see-doctor"))
    assert list(home.read().jobs) == [NEUTRAL]


def test_a_job_that_is_given_a_proper_name_shows_it(home):
    home.jobs(home.job("Call the clinic", prompt="Call the clinic"))
    assert list(home.read().jobs) == [NEUTRAL]
    home.jobs(home.job("weekly-call", prompt="Call the clinic"))
    assert list(home.read().jobs) == ["weekly-call"]


@pytest.mark.parametrize("key", [ID, "012345", NEUTRAL])
def test_the_owner_may_name_a_job(home, key):
    home.jobs(home.job("Call the clinic"))
    home.memory.names = {key: "Weekly call"}
    assert (list(home.read().jobs), home.read().neutral) == (["Weekly call"], [])


def test_an_id_that_is_text_is_not_shown(home):
    home.jobs(home.job(None, id="clinic"))
    (name,) = home.read().jobs
    assert name.startswith("job-") and "clinic" not in name


def test_names_are_unique_and_stay_with_their_jobs(home):
    jobs = [home.job(id=letter * 12) for letter in "ab"] + [home.job(id="b" * 11 + "c")]
    home.jobs(*jobs, home.job(id="d" * 12))
    home.memory.names = {"dddddd": "Chat"}
    scout = FakeHome(home.path / "profiles/scout")
    scout.jobs(jobs[0])
    others = ["morning-brief #bbbbbb", "morning-brief #2", "morning-brief (scout)"]
    assert home.read().jobs.keys() == {"morning-brief", "Chat #dddddd", *others}
    home.jobs(*jobs[1:])
    assert home.read().jobs.keys() == set(others)
    assert home.read().jobs.keys() == set(others)


def test_check_refuses_a_folder_that_is_no_home(home):
    with pytest.raises(UnreadableError, match="missing"):
        HermesSource("hermes", home.path / "cron").check()


def test_check_counts_neutral_labels_and_says_how_to_name_them(home):
    home.jobs(home.job("Call the clinic"), home.job(id="b" * 12), "rubbish")
    summary = HermesSource("hermes", home.path).check()
    assert "jobs: 2" in summary and "1 (012345)" in summary and "[hermes_names]" in summary
    assert "clinic" not in summary
