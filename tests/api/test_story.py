import json

import pytest

from tests.support.processes import eventually
from tests.support.server import Server, bearer
from village_server.story.content.souls import original
from village_server.story.terms import SPEAKERS


@pytest.fixture(scope="module")
def server(tmp_path_factory, ollama):
    with Server(tmp_path_factory.mktemp("story"), "--ollama", ollama.url) as server:
        yield server


def get(server, path="", key=None):
    return server.http.get(f"/api/story{path}", headers=bearer(key or server.key))


def post(server, path, body=None, key=None, **headers):
    headers |= bearer(key or server.key)
    return server.http.post(f"/api/story/{path}", json=body, headers=headers)


def test_a_viewer_reads_the_story_but_no_secret_or_setting_and_changes_nothing(server):
    view, jobs = server.add_key("view"), server.add_key("jobs")
    story = get(server, key=view)
    assert [each["who"] for each in story.json()["residents"]] == list(SPEAKERS)
    assert all(each["outlook"] and each["dream"] for each in story.json()["residents"])
    secrets = [original(who).secret for who in SPEAKERS]
    assert not any(json.dumps(secret)[1:-1] in story.text for secret in secrets)
    assert [each["text"] for each in get(server, "/settings").json()["secrets"]] == secrets
    assert (get(server, key="wrong").status_code, get(server, key=jobs).status_code) == (401, 403)
    assert get(server, "/settings", view).status_code == 403
    for path in ("whispers", "season", "check"):
        assert post(server, path, key=view).status_code == 403
        assert post(server, path, Origin="http://elsewhere.example").status_code == 403


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        ({"to": "zqx", "text": "Kai has a hat"}, 422, "to: Input should be"),
        ({"to": "kai", "text": " Zqx. "}, 400, "8 to 90 characters"),
        ({"to": "kai", "text": "zqx " * 5_000}, 400, "8 to 90 characters"),
        ({"to": "kai", "text": "Pip likes <b>zqx</b>"}, 400, "plain words"),
        ({"to": "kai", "text": "Pip likes {zqx}"}, 400, "plain words"),
        ({"to": "kai", "text": "Pip lives at zqx.example"}, 400, "plain words"),
        ({"to": "kai", "text": "Is Pip a zqx?"}, 400, "questions"),
        ({"to": "kai", "text": "My zqx is cross with me"}, 400, "leave out I"),
        ({"to": "kai", "text": "kai is a zqx"}, 400, "somebody else"),
    ],
    ids=range(9),
)
def test_a_bad_whisper_is_refused_with_its_cause(server, body, status, cause):
    reply = post(server, "whispers", body)
    assert (reply.status_code, cause in reply.text, "zqx" in reply.text.lower()) == (
        status,
        True,
        False,
    )
    assert "zqx" not in get(server).text.lower()


def test_whispers_are_kept_through_a_kill_and_three_at_once_are_enough(server):
    texts = ["Linda\u2019s been to the café!", "The pond is  soup", "Frank can't whistle"]
    assert [post(server, "whispers", {"to": "pip", "text": t}).status_code for t in texts] == [
        200
    ] * 3
    assert "going round" in post(server, "whispers", {"to": "pip", "text": "One too many"}).text
    server.kill()
    server.start()
    kept = {each["tellings"][0]["text"] for each in get(server).json()["whispers"]}
    assert kept == {"Linda's been to the café.", "The pond is soup.", "Frank can't whistle."}


def test_a_season_cannot_be_cut_short(server):
    assert "not all ended" in post(server, "season").json()["error"]


def test_the_model_is_asked_nothing_unwatched_until_the_owner_checks_it(server, ollama):
    assert ollama.requests == []
    assert post(server, "check").status_code == 202
    eventually(lambda: get(server, "/settings").json()["muse"]["usage"]["passed"], 1)
    eventually(
        lambda: [each["night_by"] for each in get(server).json()["residents"]].count("model"), 1
    )


def test_check_names_the_model_and_a_faulty_souls_line(server, ollama):
    (server.data / "souls").mkdir()
    (server.data / "souls/pip.toml").write_text('pronoun = "he"\n\nvoise = "Damp."')
    checked = server.command("check", "--data", str(server.data), "--ollama", ollama.url)
    fault = "pip.toml, line 3: voise: unknown field."
    assert (checked.returncode, fault in checked.stdout) == (1, True)
    assert "Model: gemma4:e4b" in checked.stdout
    assert get(server, "/settings").json()["faults"][0].endswith(fault)
