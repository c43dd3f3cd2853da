"""A source keeps its name when another is removed, and a hidden name its cover when respelled."""

import pytest

from tests.support.server import Server, bearer
from village_server.facts.names import Names


def test_a_hermes_home_keeps_its_name_when_an_earlier_one_is_removed(tmp_path):
    server = Server(tmp_path)
    (server.data / "village.toml").write_text('hermes = ["~/first", "~/second"]')

    def save(entries, sheet):
        body = {"version": sheet["version"], "changes": {"hermes": entries}}
        return server.http.post("/api/settings", json=body, headers=bearer(server.key)).json()

    with server:
        sheet = server.http.get("/api/settings", headers=bearer(server.key)).json()
        second = sheet["hermes"][1]
        sheet = save([second["entry"]], sheet)
        assert sheet["hermes"] == [second]
        assert [source["name"] for source in server.state()["sources"]] == ["hermes-2"]
        sheet = save([second["entry"], "~/third"], sheet)
        assert [home["name"] for home in sheet["hermes"]] == ["hermes-2", "hermes-3"]
    assert second["address"] == str(tmp_path / "home/second")


@pytest.mark.parametrize("hidden", ["Jane Doe", "jane-doe", "jane_doe"])
def test_a_hidden_name_is_covered_however_its_words_are_joined(hidden):
    for name in ("jane_doe_db", "jane-doe-1", "Jane  Doe files"):
        assert "doe" not in Names(hidden=[hidden]).shown(name).casefold()
