"""Reading an exported tape, and finding the set pieces on it."""

import gzip
import json
from itertools import pairwise

from village_server.story.lines import lines_of

FIRST_DAY = ["--at", "2027-06-21T09:00", "--days", "1"]
LEAST_SEEN = 1.0  # Seconds. A cue that is cut sooner does not count.


def doing(activity, **more):
    return {"activity": activity, **more}


def effect(name):
    return {"kind": "effect", "name": name}


# For each of the demo's moments, the cues that show it to have been played out.
SIGNS = {
    "crew": [doing("hammer", look="gnome_rust"), doing("thumbs_up", look="gnome_teal")],
    "order": [effect("parachute"), effect("received")],
    "merge": [effect("cart"), doing("cheer", actor="porter")],
    "release": [effect("mist")],
    "overload": [doing("hold_hat")],
    "case": [effect("plan"), doing("tinker", look="executor"), doing("stamp", look="verifier")],
    "overslept": [effect("alarm")],
    "countdown": [effect("countdown"), effect("blast")],
    "chicks": [{"look": "chick", "kind": "stay"}],
    "chat": [doing("flap", kind="stay")],
    "long_walk": [{"place": "railway", "kind": "stay"}],
    "yoga": [doing("yoga")],
    "lunch": [doing("eat", place="market")],
    "fishing": [effect("float")],
    "boule": [effect("boule")],
    "snowboard": [doing("snowboard")],
    "theft": [effect("snack")],
    "cry": [doing("cry")],
    "detour": [{"actor": "chesterfield", "remark": lines_of("chesterfield").suited("detour", {})}],
    "talk": [doing("talk", kind="stay")],
    "bench": [{"tone": "reveal"}],
}


def unpacked(path):
    return json.loads(gzip.decompress(path.read_bytes()))


class Tape:
    def __init__(self, folder):
        self.folder = folder
        self.index = json.loads((folder / "index.json").read_text())
        self.length = self.index["chunks"] * self.index["chunk_seconds"]
        cues, self.shots = {}, []
        for number in range(self.index["chunks"]):
            for message in unpacked(folder / f"{number}.bin"):
                cues |= {cue["id"]: cue for cue in message.get("cues", []) if cue["id"] not in cues}
                for cut in message.get("cuts", []):
                    cues.get(cut["cue"], {})["end"] = cut["at"]
                self.shots += message.get("shots", [])
        self.cues = [c for c in cues.values() if self._end(c) - c["start"] >= LEAST_SEEN]

    def _end(self, cue):
        return self.length if cue["end"] is None else min(cue["end"], self.length)

    def story(self, minute):
        return unpacked(self.folder / f"story-{minute}.bin")

    def matching(self, sign):
        def fits(value, wanted):
            return value in wanted if isinstance(wanted, list) else value == wanted

        return [cue for cue in self.cues if all(fits(cue.get(k), v) for k, v in sign.items())]

    def window_for(self, spans):
        """The shortest window that holds one of these whole, wherever on the loop it lies."""
        spans = sorted(spans)
        again = [(start + self.length, end + self.length) for start, end in spans[:1]]
        waits = (end - start for (start, _), (_, end) in pairwise([*spans, *again]))
        return max(waits, default=float("inf"))

    def windows(self):
        """For each moment, and for a whole bench story from its recap to the end of its reveal."""
        windows = {
            name: max(
                self.window_for(
                    [(c["start"], c["start"] + LEAST_SEEN) for c in self.matching(sign)]
                )
                for sign in signs
            )
            for name, signs in SIGNS.items()
        }
        steps = self.index["season"]["bench"]
        stories = zip(steps[::3], steps[2::3], strict=False)
        windows["whole story"] = self.window_for([(a["begins"], b["ends"]) for a, b in stories])
        return windows
