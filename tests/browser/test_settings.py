"""Settings in the real page, on a desktop and by touch on a phone."""

import tomllib

from playwright.sync_api import expect

from tests.support.a11y import assert_accessible
from tests.support.browser import touch
from tests.support.fake_engine import FakeEngine
from tests.support.owner import phone
from tests.support.server import Server
from tests.support.world import row

MARKUP = "<img src=x onerror=alert(1)>"


class Owner:
    def __init__(self, page):
        self.page, self.card = page, page.locator(".card.settings")
        self.leaf = self.card.locator(".leaf")

    def press(self, name, role="button"):
        touch(self.leaf.get_by_role(role, name=name, exact=True).first)

    def go_to(self, section):
        if self.leaf.get_by_label("All settings").is_visible():
            self.press("All settings")
        touch(self.card.get_by_role("navigation").get_by_text(section, exact=True))
        self.reads("Kept in")

    def type(self, label, text):
        self.leaf.get_by_label(label, exact=True).fill(text)

    def reads(self, text):
        expect(self.leaf).to_contain_text(text)

    def save(self, says="Saved and in use"):
        self.press("Save")
        self.reads(says)

    def looks_right(self):
        assert self.leaf.evaluate("leaf => leaf.scrollWidth <= leaf.clientWidth")
        assert self.page.locator("img[src=x]").count() == 0
        assert_accessible(self.page)


def test_a_village_is_set_up_from_the_page(tmp_path, screen):
    server, owner = Server(tmp_path), Owner(screen)
    file = server.data / "village.toml"
    file.write_text("# Mine.\n")
    server.env["VILLAGE_MODEL"] = "fixed-model"
    with server, FakeEngine([row("beehive"), row("diary")]) as engine, phone() as ntfy:
        server.ping("tides")
        screen.goto(f"{server.url}/#key={server.key}")
        touch(screen.get_by_role("button", name="More"))
        touch(screen.get_by_role("button", name="Settings", exact=True))

        owner.go_to("Sources")
        owner.press("Add a Docker host")
        owner.type("Name", "nas")
        owner.type("Address", MARKUP)
        owner.press("Add")
        owner.reads("is not tcp://HOST:PORT")
        owner.type("Address", engine.url)
        owner.press("Add")
        owner.reads("2 containers")
        owner.press("Add a Hermes home")
        owner.type("Folder", f"{tmp_path}/{MARKUP}")
        owner.press("Add")
        owner.reads("is not there")
        home = owner.leaf.get_by_role("listitem", name="hermes")
        touch(home.get_by_text("Check"))
        expect(home.get_by_role("status")).to_contain_text(MARKUP)
        owner.looks_right()
        touch(home.get_by_text("Remove"))
        owner.press("Yes, remove")
        expect(home).to_have_count(0)

        owner.go_to("Jobs and buildings")
        owner.leaf.get_by_label("Who does tides").select_option("pip")
        owner.reads("Saved and in use")
        owner.press("Buildings", role="tab")
        owner.leaf.get_by_label("Building of beehive").select_option("Smart cottage")
        owner.reads("Saved and in use")
        owner.looks_right()

        owner.go_to("Names")
        touch(owner.leaf.get_by_text("beehive"))
        owner.type("Alias", MARKUP)
        owner.save()
        expect(screen.locator(".register")).to_contain_text(MARKUP)
        owner.looks_right()
        owner.type("Find or type a name", "diary")
        touch(owner.leaf.get_by_text("diary"))
        owner.press("Hide this name altogether", role="switch")
        expect(screen.locator(".register")).to_contain_text("private-")
        expect(screen.locator(".register")).not_to_contain_text("diary")

        owner.go_to("Pushes")
        owner.type("ntfy topic", f"{ntfy.url}/s3cret")
        owner.save()
        owner.press("Send test")
        owner.reads("The last push was sent")
        expect(owner.leaf.get_by_label("ntfy topic")).to_have_value("")
        assert "s3cret" in ntfy.heard[0] and "s3cret" not in screen.content()
        owner.looks_right()
        owner.press("Remove")
        owner.press("Yes, remove")
        owner.reads("Less can call your phone")

        owner.go_to("Place")
        owner.leaf.get_by_label("city").select_option("Europe/Vienna")
        owner.type("Latitude", "47,5")
        owner.save()
        owner.looks_right()

        owner.go_to("Model")
        expect(owner.leaf.get_by_label("Model", exact=True)).to_be_disabled()
        owner.reads("Fixed by VILLAGE_MODEL")
        owner.type("Calls a day", "50")
        file.write_text(f"port = 1\n{file.read_text()}# Theirs.\n")
        owner.save(says="Someone else has changed village.toml")
        owner.looks_right()
        owner.save()

        owner.go_to("Token budgets")
        owner.type("Ordinary cases", MARKUP)
        owner.save(says="It must be a whole number")
        owner.looks_right()
        owner.type("Ordinary cases", "1,200,000")
        owner.save()

        owner.go_to("Demo")
        owner.type("Time of day", "20:30")
        owner.leaf.get_by_label("What happens").select_option("release")
        owner.save()
        owner.looks_right()
        assert screen.url.endswith("#settings=demo")

        screen.goto(f"{server.url}/?guest#settings=names&key={server.add_key('view')}")
        expect(screen.get_by_role("region", name="Settings")).to_contain_text("owner alone")

    assert "# Mine." in file.read_text() and "# Theirs." in file.read_text()
    assert tomllib.loads(file.read_text()) == {
        "port": 1,
        "docker": [f"nas={engine.url}"],
        "hermes": [],
        "residents": {"tides": "pip"},
        "buildings": {"beehive": "smart_cottage"},
        "aliases": {"beehive": MARKUP},
        "hidden": ["diary"],
        "latitude": 47.5,
        "longitude": 16.3,
        "model_calls": 50,
        "agents": {"daily_tokens": 1_200_000},
        "demo": {"time": "20:30", "moment": "release"},
    }
