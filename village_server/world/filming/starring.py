"""A scene that is about one actor, as each of a reel's is."""

from director.scene import Scene
from director.scoring import BIG


def starring(scene: Scene, star: str) -> Scene:
    """Whatever the star does is worth cutting to at once. With no star on stage, all is as was."""
    own = [event for event in scene.events if star in (event.subject, *event.partners)]
    if not own:
        return scene
    big = [event for event in own if event.kind in BIG]
    return scene._replace(events=big or [own[-1]._replace(id="star", kind="summons")])
