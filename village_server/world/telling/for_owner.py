"""What only the owner reads of the story."""

from pathlib import Path

from village_server.model import Model
from village_server.story.moment import soul_of
from village_server.story.story import Story
from village_server.story.terms import SPEAKERS, Speaker
from village_server.world.telling.muse_health import MuseHealth


class SoulSecret(Model):
    who: Speaker
    text: str
    confided_in: list[Speaker]


class StorySettings(Model):
    muse: MuseHealth | None
    folder: str  # For the owner's souls.
    edited: list[str]
    faults: list[str]
    secrets: list[SoulSecret]


def story_settings(story: Story, folder: Path | None, muse: MuseHealth | None) -> StorySettings:
    state = story.state
    secrets = [
        SoulSecret(
            who=who, text=soul_of(state, who).secret, confided_in=state.knowers(f"soul/{who}")
        )
        for who in SPEAKERS
    ]
    return StorySettings(
        muse=muse,
        folder=str(folder.absolute()) if folder else "",
        edited=sorted(state.edited_souls),
        faults=story.soul_faults,
        secrets=secrets,
    )
