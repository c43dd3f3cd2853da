"""Standing about, and body language. The left paw talks, since the right may be full."""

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

EASY = STAND.but(head=(-3, 0, 0))


def idle(t: float) -> Pose:
    breath = pulse(t, 2)
    return STAND.paws(0.27 + 0.006 * breath, 0.297 + 0.004 * breath, 0.035).but(
        squash=1 + 0.012 * breath,
        shift=(0.006 * sway(t), 0, 0),
        hips=(0, 0, -1.2 * sway(t)),
        head=(-3 - 1.5 * breath, 7 * sway(t, lag=0.15), 3 * sway(t, lag=0.3)),
        tail=(0, 8 * sway(t, 2, 0.2), 0),
    )


def listen(t: float) -> Pose:
    """Leans in, chin on paw and head on one side, and agrees now and then."""
    nodding = pulse(t, 6) * pulse(t) ** 3
    return STAND.but(
        squash=1 + 0.012 * pulse(t, 2),
        shift=(0.012, 0, 0),
        hips=(3, 0, -3),
        chest=(5, 0, -5 + 1.5 * sway(t)),
        head=(-9 + 14 * nodding, 0, -12 + 3 * sway(t, lag=0.1)),
        left=(0.11, 0.49, 0.235),
        right=(0.15, 0.36, 0.21),
        ears=(14, 0, 6),
        tail=(0, 8 * sway(t, 2), 0),
    )


def wave(t: float) -> Pose:
    beat = sway(t, 3)
    return STAND.but(
        shift=(0.008 * sway(t), 0, 0),
        chest=(0, -6, 7),
        head=(-4, 5, 8 + 2 * sway(t, 3, 0.2)),
        left=(0.35 + 0.045 * beat, 0.6 - 0.03 * beat, 0.13),
        left_wrist=(0, 0, -20 * sway(t, 3, 0.15)),
        tail=(0, 8 * sway(t, 3), 0),
    )


def hopping(t: float, height: float) -> Pose:
    """A crouch, a stretch on the way up, and a squash on landing."""
    crouch = STAND.but(squash=0.88, shift=(0, -0.025, 0), head=(5, 0, 0))
    leap = STAND.but(squash=1.1, head=(-8, 0, 0))
    tucked = (0.115, 0.095, -0.02)
    top = STAND.but(hop=height, left_foot=tucked, right_foot=tucked, head=(-8, 0, 0))
    return keyed(
        STAND, (0.18, crouch, ease), (0.26, leap, fall), (0.48, top, rise), (0.7, leap, fall),
        (0.79, crouch, rise),
    )(t)  # fmt: skip


def jump_wave(t: float) -> Pose:
    waving = wave(t)
    return hopping(t, 0.22).but(
        chest=waving.chest, head=waving.head, left=waving.left, left_wrist=waving.left_wrist,
        right=(0.3, 0.33, 0.02),
    )  # fmt: skip


def cheer(t: float) -> Pose:
    up = pulse(t) ** 0.6
    return hopping(t, 0.15).paws(0.3 + 0.06 * up, 0.5 + 0.15 * up, 0.17 - 0.04 * up)


def head_shake(t: float) -> Pose:
    fading = pulse(t) ** 0.5
    return STAND.paws(0.29, 0.32, 0.07).but(
        chest=(3, 5 * fading * sway(t, 3, 0.15), 0),
        head=(5, 25 * fading * sway(t, 3), 0),
        ears=(10, 0, -14),
    )


def cry(t: float) -> Pose:
    sob, thrown = pulse(t, 4), (t * 2) % 1
    return SEATED.but(
        squash=1 - 0.035 * sob,
        chest=(3 + 2 * sob, 0, 0),
        head=(4 - 3 * sob, 5 * sway(t), 0),
        left=(0.17 + 0.015 * sway(t, 2), 0.61, 0.225),
        right=(0.17 - 0.015 * sway(t, 2), 0.61, 0.225),
        ears=(14, 0, -42),
        tears=(0.02 + 0.26 * thrown, 0.32 * thrown - 0.55 * thrown**2, 0.06 + 0.1 * thrown),
        tear_size=1.5 * max(sin(pi * min(thrown * 1.1, 1)), 0) ** 0.4,
    )


def hold_hat(t: float) -> Pose:
    shudder = sway(t, 6)
    return STAND.paws(0.235, 0.755, 0.13).but(
        squash=0.95,
        shift=(0.006 * shudder, -0.02, 0),
        chest=(4, 0, 4 * sway(t) + shudder),
        ears=(0, 0, -20),
    )


POINT = EASY.but(left=(0.27, 0.43, 0.2), chest=(1, -7, 2), head=(1, 6, -4))
SHRUG = EASY.but(left=(0.35, 0.42, 0.1), right=(0.3, 0.33, 0.07), head=(-7, -4, 5), squash=1.025)
TALK = keyed(
    EASY.but(left=(0.28, 0.34, 0.1)),
    (0.12, POINT, snap),
    (0.24, POINT.but(left=(0.27, 0.37, 0.2), head=(5, 4, -3)), ease),
    (0.36, POINT, snap),
    (0.5, POINT, ease),
    (0.62, SHRUG, snap),
    (0.82, SHRUG.but(head=(-3, -6, 6)), ease),
)
AGREEING = STAND.paws(0.3, 0.35, 0.1).but(head=(-14, 0, 0), chest=(-5, 0, 0), squash=1.04)
BOWED = STAND.paws(0.29, 0.33, -0.06).but(
    shift=(0, -0.015, -0.01), chest=(6, 0, 0), head=(22, 0, 0), squash=0.95,
    ears=(24, 0, 0),
)  # fmt: skip
NOD = keyed(
    EASY,
    (0.1, AGREEING, ease),
    (0.26, BOWED, ease),
    (0.42, AGREEING, ease),
    (0.58, BOWED, ease),
    (0.78, AGREEING, ease),
)
APPROVING = EASY.but(
    left=(0.33, 0.45, 0.19),
    thumb=1,
    chest=(-4, -12, 3),
    head=(-4, 12, 8),
    squash=1.03,
)
READY = EASY.but(left=(0.27, 0.37, 0.11), squash=0.97)
THUMBS_UP = keyed(READY, (0.16, APPROVING, snap), (0.85, APPROVING.but(squash=1), ease))
# What is caught belongs to the scene, so the paws stay a tube's width apart and in front.
WAITING = STAND.paws(0.19, 0.56, 0.32).but(head=(-28, 0, 0), chest=(-9, 0, 0), squash=1.03)
LEAPING = WAITING.paws(0.17, 0.62, 0.33).but(
    hop=0.14, squash=1.08, left_foot=(0.11, 0.1, -0.04), right_foot=(0.11, 0.1, -0.04)
)
HUGGING = STAND.paws(0.11, 0.39, 0.25).but(chest=(-4, 0, 0), head=(-5, 0, 6))
CATCH = keyed(
    WAITING,
    (0.14, WAITING.but(shift=(0.03, 0, 0), hips=(0, 0, -5)), ease),
    (0.26, WAITING.but(shift=(0, -0.025, 0), squash=0.9), ease),
    (0.42, LEAPING, rise),
    (0.58, HUGGING.but(squash=0.82, shift=(0, -0.03, -0.02), head=(8, 0, 0)), fall),
    (0.8, HUGGING, snap),
    (1, HUGGING, ease),
)

CLIPS = {
    "idle": Clip(5, idle, steps=True, stows=()),
    "talk": Clip(3.5, TALK, steps=True, stows=()),
    "listen": Clip(4, listen, steps=True),
    "wave": Clip(1.5, wave, steps=True, stows=(), mood="happy"),
    "jump_wave": Clip(1.125, jump_wave, stows=(), mood="happy"),
    "nod": Clip(1.5, NOD, steps=True, stows=()),
    "cheer": Clip(0.875, cheer, mood="happy", eyes_shut=True),
    "cry": Clip(1.75, cry, mood="sad", eyes_shut=True),
    "thumbs_up": Clip(2, THUMBS_UP, stows=(), mood="happy"),
    "head_shake": Clip(1.75, head_shake, stows=(), mood="sad"),
    "hold_hat": Clip(1.25, hold_hat, steps=True, mood="sad"),
    "catch": Clip(1.5, CATCH, loops=False),
}
