"""Time off."""

from math import pi, sin

from blender.cast.motion.pose import (
    SEATED,
    STAND,
    Clip,
    Pose,
    ease,
    fall,
    keyed,
    pulse,
    rise,
    snap,
    sway,
)


def sit(t: float) -> Pose:
    return SEATED.but(
        squash=1 + 0.012 * pulse(t, 2),
        chest=(-2, 0, 0),
        head=(-3, 8 * sway(t), 3 * sway(t, lag=0.2)),
        left_toe=(-78 + 9 * sway(t, 3), 12, 0),
        right_toe=(-78 - 9 * sway(t, 3), 12, 0),
    )


def sleep(t: float) -> Pose:
    """Slumped where it sits, which suits a shell or a back full of spines as well as fur."""
    breath = pulse(t)
    return SEATED.paws(0.262, 0.31, 0.08).but(
        squash=0.96 + 0.035 * breath,
        chest=(6 - 3 * breath, 0, -3),
        head=(13 - 4 * breath, 0, -11),
        left_toe=(-66, 28, 0),
        right_toe=(-66, 28, 0),
        ears=(12, 0, -26),
    )


def fish(t: float) -> Pose:
    nibble = pulse(t, 10) * pulse(t, 1, 0.2) ** 8
    return STAND.but(
        squash=1 + 0.01 * pulse(t, 2),
        chest=(-2 - 3 * nibble, 10, 0),
        head=(4 + 3 * nibble, -12, 3 * sway(t)),
        right=(0.16, 0.36 + 0.02 * nibble, 0.23),
        left=(0.2, 0.33, 0.17),
        right_tool=(2 * sway(t, 2) - 6 * nibble, -6 + 3 * sway(t), 0),
        tail=(0, 9 * sway(t, 2), 0),
    )


def snowboard(t: float) -> Pose:
    """Side on to the way it is going, carving from edge to edge."""
    carve = sway(t)
    return Pose(
        hop=0.03,
        shift=(0.045 * carve, -0.03 - 0.015 * pulse(t, 2), 0),
        hips=(6, -62, -10 * carve),
        chest=(3, 14, 0),
        head=(-8, 38, 5 * carve),
        left=(0.35, 0.44 + 0.04 * carve, 0.04),
        right=(0.35, 0.44 - 0.04 * carve, 0.02),
        left_foot=(0.02, 0.07, 0.125),
        right_foot=(-0.02, 0.07, -0.125),
        left_toe=(0, -62, 0),
        right_toe=(0, 85, 0),
        ground=(0, -0.013, 0),
        ears=(-16, 0, 0),
    )


def flap(t: float) -> Pose:
    """Wings beat down fast and come up slowly, and the body rises on the beat."""
    raised = pulse(t + 0.07 * sway(t, lag=0.25))
    return STAND.paws(
        0.32 + 0.06 * sin(pi * raised) + 0.04 * raised, 0.33 + 0.28 * raised, 0.05
    ).but(
        hop=0.05 * pulse(t, lag=0.6),
        squash=1 + 0.03 * sway(t, lag=0.6),
        head=(-6 + 3 * raised, 0, 0),
        tail=(10 * sway(t), 0, 0),
    )


PRAYER = STAND.paws(0.055, 0.42, 0.245)
TREE = STAND.paws(0.385, 0.57, 0.06).but(
    shift=(-0.04, 0.005, 0), left_foot=(0.16, 0.15, 0.05), left_toe=(20, 55, 20), squash=1.04,
    head=(-7, 0, 0),
)  # fmt: skip
LEAN_RIGHT = STAND.but(
    shift=(0.025, 0, 0), hips=(0, 0, 8), chest=(0, 0, 17), head=(0, 0, 10), left=(0.37, 0.6, 0.05),
    right=(0.31, 0.35, 0.04),
)  # fmt: skip
LEAN_LEFT = STAND.but(
    shift=(-0.025, 0, 0), hips=(0, 0, -8), chest=(0, 0, -17), head=(0, 0, -10),
    left=LEAN_RIGHT.right, right=LEAN_RIGHT.left,
)  # fmt: skip
YOGA = keyed(
    PRAYER,
    (0.08, PRAYER.but(squash=1.03), ease),
    (0.2, TREE, ease),
    (0.28, TREE.but(chest=(0, 0, 3)), ease),
    (0.36, TREE.but(chest=(0, 0, -2)), ease),
    (0.45, STAND.paws(0.35, 0.44, 0.06), ease),
    (0.55, LEAN_RIGHT, ease),
    (0.63, LEAN_RIGHT.but(squash=1.02), ease),
    (0.78, LEAN_LEFT, ease),
    (0.86, LEAN_LEFT.but(squash=1.02), ease),
)

NIBBLING = STAND.but(right=(0.15, 0.4, 0.25), left=(0.2, 0.35, 0.19), right_tool=(10, 0, -25))
BITING = NIBBLING.but(right=(0.1, 0.49, 0.3), right_tool=(-5, 0, -35), head=(7, -4, 0))
EAT = keyed(
    NIBBLING,
    (0.18, BITING, ease),
    (0.28, BITING.but(head=(10, -4, 0), squash=0.98), fall),
    (0.4, NIBBLING.but(head=(-6, 0, 5)), snap),
    (0.6, NIBBLING.but(head=(-3, 0, -5)), ease),
    (0.8, NIBBLING.but(head=(-5, 0, 4)), ease),
)

LETS_GO, LANDS = 39 / 96, 0.6  # the first falls on a frame, where the ball leaves the paw
AIMING = STAND.but(
    right=(0.17, 0.5, 0.3), left=(0.34, 0.4, 0.02), head=(3, 0, 0),
)  # fmt: skip
DRAWN_BACK = AIMING.but(
    right=(0.29, 0.46, -0.26), left=(0.3, 0.47, 0.2), shift=(0, -0.05, -0.03), hips=(17, -14, 0),
    chest=(10, -12, 0), head=(-24, 22, 0), squash=0.93, tail=(20, 0, 0),
)  # fmt: skip
SWINGING = DRAWN_BACK.but(
    right=(0.3, 0.27, 0.06), left=(0.36, 0.43, 0.05), shift=(0, -0.04, 0.02), hips=(14, 0, 0),
    chest=(5, 0, 0), head=(-16, 0, 0), left_foot=(0.095, 0.12, 0.07),
)  # fmt: skip
RELEASED = AIMING.but(
    right=(0.23, 0.56, 0.3), left=(0.33, 0.42, -0.15), shift=(0, -0.005, 0.075), hips=(8, 10, 0),
    chest=(-4, 8, 0), head=(-10, -16, 0), squash=1.07, left_foot=(0.095, 0.07, 0.12),
)  # fmt: skip
LET_GO = RELEASED.but(tool_size=0)
# It holds the follow-through on one leg, and leans to steer the ball as it rolls.
WATCHING = LET_GO.but(
    right=(0.29, 0.64, 0.24), shift=(0.02, 0, 0.1), hips=(18, 8, 0), head=(-18, -14, 0), squash=1,
    right_foot=(0.1, 0.17, -0.07), right_toe=(55, 0, 0),
)  # fmt: skip
STEERING = WATCHING.but(chest=(-4, 8, -13), head=(-16, -14, -8))
PLEASED = STEERING.paws(0.34, 0.58, 0.14).but(
    hop=0.08, shift=(0, 0, 0.03), hips=(0, 0, 0), chest=(-4, 0, 0), head=(-8, 0, 0), squash=1.05,
    left_foot=(0.11, 0.09, 0.03), right_foot=(0.11, 0.09, 0.03), right_toe=(0, 0, 0),
)  # fmt: skip
LANDED = AIMING.paws(0.3, 0.36, 0.1).but(squash=0.92, tool_size=0)
THROW = keyed(
    AIMING,
    (0.12, AIMING.but(head=(3, 0, 9)), ease),
    (0.27, DRAWN_BACK, ease),
    (0.35, SWINGING, fall),
    (LETS_GO - 1 / 96, RELEASED, rise),
    (LETS_GO, LET_GO, ease),
    (LANDS, WATCHING, rise),
    (0.78, STEERING, rise),
    (0.86, PLEASED, ease),
    (0.91, LANDED, fall),
)


CLIPS = {
    "sit": Clip(5, sit),
    "sleep": Clip(4, sleep, eyes_shut=True),
    "yoga": Clip(12, YOGA, eyes_shut=True),
    "eat": Clip(3, EAT, tools={"gripR": "pretzel"}, chews=True),
    "fish": Clip(6, fish, tools={"gripR": "rod"}, stows=("held", "slung")),
    "boule": Clip(4, THROW, tools={"gripR": "boule"}),
    "snowboard": Clip(2.5, snowboard, tools={"ground": "snowboard"}, mood="happy"),
    "flap": Clip(0.5, flap),
}
