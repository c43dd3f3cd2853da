"""A few lines that show what a soul does to a resident's talk. Nothing here knows the story."""

from village_server.model import Model
from village_server.story.content.library import the_library
from village_server.story.content.souls import Soul
from village_server.story.terms import Speaker, name_of
from village_server.story.wording import capitalised, fill, retell

LISTENER = "friend"
GOSSIP = "{WHO} came by, and I gave {WHO/me} a biscuit."


class Sample(Model):
    occasion: str
    text: str


def scripted_samples(who: Speaker, soul: Soul) -> list[Sample]:
    """The same soul always gives the same lines, so only what was typed changes them."""

    def line(move: str, **slots: str) -> str:
        return fill(the_library().moves[who].suited(move, {})[0], slots | {"you": LISTENER})

    def opinion(warmth: str, others: list[Speaker]) -> dict[str, str]:
        """Of the latest to be named."""
        named = [other for other in others if other != who][-1:]
        return {f"Of {name_of(other)}": line(f"{warmth}_{other}") for other in named}

    gossip = retell(GOSSIP.replace("WHO", who), lambda _: soul.pronoun)
    lines = {
        "Sharing a hope": line("tell_hope", goal=soul.goal),
        **opinion("warm", soul.fond_of),
        **opinion("cool", [other for other in soul.wary_of if other not in soul.fond_of]),
        "Taking leave": " ".join([line("part_plain"), *soul.catchphrases[-1:]]),
        "As a neighbour tells it": capitalised(gossip),
    }
    return [Sample(occasion=occasion, text=text) for occasion, text in lines.items()]
