"""Every clip, by the name that the stage uses for it."""

from blender.cast.motion import gaits, gestures, leisure, work
from blender.cast.motion.pose import Clip

CLIPS: dict[str, Clip] = gaits.CLIPS | gestures.CLIPS | leisure.CLIPS | work.CLIPS
