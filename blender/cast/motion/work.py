"""Work. Each has a tool or a rhythm that leisure never has, so the two cannot be confused."""

from blender.cast.motion.pose import (
    STAND,
    Clip,
    Pose,
    ease,
    fall,
    keyed,
    mix,
    pulse,
    rise,
    snap,
    sway,
)


def ring(t: float) -> Pose:
    clang = sway(t, 2)
    return STAND.but(
        squash=1 + 0.02 * sway(t, 4),
        chest=(-3, 6, -7),
        head=(-8, -4, -8 + 2 * sway(t, 2, 0.15)),
        right=(0.35, 0.54 + 0.04 * clang, 0.16),
        right_tool=(0, 0, -80 - 42 * sway(t, 2, 0.1)),
        left=(0.26, 0.33, 0.08),
    )


def scan(t: float) -> Pose:
    sweep = sway(t)
    return STAND.but(
        hips=(0, 8 * sweep, 0),
        chest=(3, 18 * sweep, 0),
        head=(2 + 4 * sway(t, 3), 10 * sway(t, lag=-0.06), 0),
        right=(0.2, 0.41 + 0.025 * sway(t, 3), 0.23),
        right_tool=(-7 * sway(t, 3), 34 * sweep, 0),
    )


def typing(t: float) -> Pose:
    """The left paw holds the laptop up, and the right pecks at it."""
    busy = 1 - pulse(t, lag=0.3) ** 10  # it stops for a moment to read
    return STAND.but(
        head=(9 + 1.5 * sway(t, 4), 5 * sway(t, 2), 0),
        left=(0.135, 0.305, 0.25),
        right=(0.07 + 0.035 * sway(t, 2), 0.43 + 0.05 * busy * pulse(t, 12), 0.25),
        lap=(0, 0.04, -0.025),
    )


def peer(t: float) -> Pose:
    along = sway(t)
    return STAND.but(
        shift=(0, -0.008, -0.02),
        hips=(7, 9 * along, 0),
        chest=(4 + 2 * sway(t, 2), 9 * along, 0),
        head=(-6, 0, 0),
        right=(0.2, 0.52, 0.27),
        right_tool=(16, 18 * along, -20),
        left=(0.26, 0.33, -0.02),
    )


HOLDING = STAND.but(left=(0.17, 0.37, 0.23), left_tool=(-25, 0, 15), right=(0.2, 0.38, 0.2))
PICKING = HOLDING.but(right=(0.06, 0.42, 0.26), head=(10, 10, 0), tool_size=0)
READING = HOLDING.but(right=(0.19, 0.5, 0.29), head=(4, -12, 6), right_tool=(-15, 20, 0))
POSTING = HOLDING.but(
    right=(0.33, 0.43, 0.2), chest=(4, -18, 0), head=(2, -12, 0), right_tool=(60, -40, 0)
)
SORT = keyed(
    PICKING,
    (0.22, READING, snap),
    (0.5, READING.but(head=(4, -8, 2)), ease),
    (0.66, POSTING, snap),
    (0.74, POSTING.but(tool_size=0), ease),
)

FITTED = STAND.but(
    shift=(0, -0.02, 0), hips=(8, 0, 0), head=(5, -5, 4), left=(0.19, 0.4, 0.24),
    right=(0.19, 0.44, 0.25), right_tool=(25, 0, -65),
)  # fmt: skip
HEAVED = FITTED.but(right=(0.16, 0.33, 0.26), right_tool=(25, 0, -20), chest=(3, 0, 6), squash=0.97)
TINKER = keyed(
    FITTED,
    (0.16, HEAVED, ease),
    (0.26, FITTED, snap),
    (0.42, HEAVED, ease),
    (0.52, FITTED, snap),
    (0.7, HEAVED, ease),
    (0.86, FITTED.but(head=(0, 6, -9), hips=(3, 0, 0)), ease),
)

POISED = STAND.but(
    left=(0.15, 0.34, 0.24),
    right=(0.25, 0.53, 0.27),
    head=(2, 0, 0),
    chest=(-3, -4, 0),
    squash=1.03,
)
STAMPED = POISED.but(right=(0.045, 0.46, 0.29), head=(7, 0, 0), chest=(2, 4, 0), squash=0.94)
STAMP = keyed(
    POISED,
    (0.2, POISED.but(right=(0.28, 0.56, 0.25)), ease),
    (0.3, STAMPED, fall),
    (0.48, STAMPED.but(squash=0.99), snap),
    (0.75, POISED.but(right=(0.22, 0.46, 0.26), head=(8, 4, -5), squash=1), ease),
)

RAISED = STAND.but(
    right=(0.35, 0.54, 0.13), right_tool=(-20, 0, 22), left=(0.2, 0.35, 0.2), chest=(-5, -12, 0),
    head=(6, 10, 0), squash=1.04,
)  # fmt: skip
STRUCK = RAISED.but(
    right=(0.2, 0.39, 0.22), right_tool=(82, 12, 0), chest=(8, 8, 0), head=(3, -6, 0), squash=0.94
)
HAMMER = keyed(RAISED, (0.24, STRUCK, fall), (0.4, mix(STRUCK, RAISED, 0.18), rise))

CHECKING = STAND.but(
    left=(0.17, 0.37, 0.25), left_tool=(22, 0, 8), right=(0.21, 0.49, 0.23),
    right_tool=(108, 58, 0), head=(9, 4, 5),
)  # fmt: skip
MARKING = CHECKING.but(right=(0.2, 0.445, 0.22), right_tool=(113, 58, 0), head=(13, 0, 0))
TICK = keyed(
    CHECKING,
    (0.2, CHECKING.but(head=(9, 10, -5)), ease),
    (0.34, MARKING, ease),
    (0.44, MARKING.but(right=(0.15, 0.44, 0.25), squash=0.96), ease),
    (0.58, CHECKING.but(right=(0.33, 0.55, 0.2), right_tool=(30, 20, 0), squash=1.05), snap),
    (0.78, CHECKING.but(right=(0.3, 0.51, 0.2), right_tool=(45, 30, 0), head=(-6, -6, 0)), ease),
)

CLIPS = {
    "ring": Clip(1.25, ring, steps=True, tools={"gripR": "bell"}),
    "sort": Clip(2, SORT, tools={"gripL": "letters", "gripR": "letter"}),
    "scan": Clip(4, scan, steps=True, tools={"gripR": "scanner"}),
    "tinker": Clip(2.5, TINKER, tools={"gripR": "spanner"}),
    "stamp": Clip(1.5, STAMP, tools={"gripL": "clipboard", "gripR": "stamp"}),
    "type": Clip(3, typing, steps=True, tools={"lap": "laptop"}),
    "hammer": Clip(0.75, HAMMER, tools={"gripR": "hammer"}),
    "tick": Clip(2, TICK, tools={"gripL": "checklist", "gripR": "pencil"}),
    "peer": Clip(4, peer, steps=True, tools={"gripR": "magnifier"}),
}
