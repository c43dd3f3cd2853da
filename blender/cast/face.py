"""Eyes, brows and mouth, rebuilt with the same vertices for each shape key.

The keys add up cleanly because each has its own job. Only `blink` shuts the eyes: the button
sinks and a thread surfaces. The moods bend that thread while it still lies under the felt.
"""

from dataclasses import dataclass

import numpy as np

from blender.arrays import Array, length, smoothstep, spline, turned, unit
from blender.cast.skeleton import HEAD, Bones
from blender.cast.spec import INK, Face, Finish
from blender.shapes import Shape

SHAPE_KEYS = ("blink", "happy", "sad", "talk")
TEAR = "#8fd0f5"
SUNK = -0.014
LID_ARCH = {"happy": 0.6, "sad": -0.2}
BROW_LIFT = {"sad": (0.018, -0.014), "happy": (0.01, 0.008), "talk": (0.006, 0.005)}
MOUTH_DROP = {"talk": 0.034, "happy": 0.026}
# Half a mouth, from the middle outward: (share of its width, height).
MUZZLE_LIPS = {
    "neutral": [(0, 0), (0.33, -0.013), (0.72, -0.01), (1, 0.009)],
    "happy": [(0, 0), (0.4, -0.011), (0.85, -0.002), (1.18, 0.02)],
    "sad": [(0, 0), (0.25, -0.004), (0.52, -0.013), (0.75, -0.026)],
}
PLAIN_LIPS = {
    "neutral": [(0, -0.01), (0.35, -0.008), (0.7, -0.001), (1, 0.011)],
    "happy": [(0, -0.004), (0.42, -0.002), (0.84, 0.005), (1.18, 0.018)],
    "sad": [(0, 0), (0.28, -0.002), (0.55, -0.008), (0.8, -0.019)],
}
DROP = [(0.001, -1), (0.65, -0.8), (1, -0.2), (0.8, 0.5), (0.35, 1.2), (0.001, 1.9)]


@dataclass(frozen=True)
class Trim:
    points: Array  # (rows, sides, 3); each row is a closed ring
    colour: str
    finish: Finish
    bones: Bones = HEAD

    def faces(self) -> Array:
        a = np.arange(self.points.size // 3).reshape(self.points.shape[:2])
        b = np.roll(a, -1, 1)
        lower, upper = np.stack([a[:-1], b[:-1], b[1:]], -1), np.stack([a[:-1], b[1:], a[1:]], -1)
        return np.asarray(np.concatenate([lower, upper]).reshape(-1, 3))


def circle(sides: int) -> Array:
    angle = np.linspace(0, 2 * np.pi, sides, endpoint=False)
    return np.column_stack([np.cos(angle), np.sin(angle)])


def teardrop(centre: Array, radius: float, bones: Bones, sides: int) -> Trim:
    x, z = circle(sides).T
    rings = [np.column_stack([x * r, np.full(sides, y), -z * r]) for r, y in DROP]
    return Trim(centre + radius * np.array(rings), TEAR, "gloss", bones)


def tear_duct(head: Shape, face: Face, side: int = 1) -> Array:
    """Where a tear waits, out of sight behind the eye, for the `cry` clip to throw it."""
    return np.asarray(head.spot(face.eye[0] * side, face.eye[1]) - (0, 0.01, 0.06))


@dataclass(frozen=True)
class Embroiderer:
    """Sews one face in one state: "neutral" or a shape key."""

    head: Shape
    face: Face
    key: str
    near: bool

    def thread(self, knots: Array, radius: float, colour: str, shown: bool = True) -> Trim:
        """Floss laid on the head, with ends that dive into the felt."""
        count, sides = (10, 5) if self.near else (4, 3)
        radius *= 1 if self.near else 1.5
        path = self.head.front(spline(knots, count), radius * 0.45 if shown else SUNK)
        normal = self.head.normal(path)
        across = unit(np.cross(np.gradient(path, axis=0), normal))
        girth = np.full((count, 1, 1), radius)
        girth[[0, -1]] *= 0.3 if self.near else 0.7
        ring = circle(sides)
        offsets = ring[:, :1] * normal[:, None] + ring[:, 1:] * across[:, None]
        if self.face.screen:
            return Trim(path[:, None] + girth * offsets, self.face.screen, "glow")
        return Trim(path[:, None] + girth * offsets, colour, "thread")

    def button(self, side: int) -> list[Trim]:
        face = self.face
        seat = self.head.spot(face.eye[0] * side, face.eye[1])
        out = unit(self.head.normal(seat[None], 0.02)[0] + (0, 0, 0.35))
        across = unit(np.cross((0, 1, 0), out))
        frame = np.array([across, np.cross(out, across), out]) * face.eye_radius

        def disc(profile: list[tuple[float, float]], sides: int, x: float, y: float) -> Array:
            ring = circle(sides)
            p = np.array([np.column_stack([ring * r + (x, y), [z] * sides]) for r, z in profile])
            if face.screen:
                p *= (0.8, 1.1, 0.3)
            if self.key == "blink":
                p = p * (0.8, 0.15, 0.2) - (0, 0, 0.55)
            elif self.key == "sad":
                p[..., 1] = np.minimum(p[..., 1], 0.72 - 0.38 * side * p[..., 0])
            elif self.key == "happy":  # wider and brighter, and lifted by the cheek
                p[..., 1] = np.maximum(p[..., 1], -0.86) + 0.08
                p[..., :2] *= 1.07
            return np.asarray(seat + p @ frame)

        sides = 20 if self.near else 8
        iris = [(1, -0.2), (1.02, 0.12), (0.95, 0.28), (face.pupil, 0.43)]
        pupil = [(face.pupil, 0.43), (0.52, 0.57), (0.28, 0.64), (0.001, 0.66)]
        spark = [(0.24, 0.55), (0.2, 0.65), (0.001, 0.69)]
        if not self.near:
            iris, pupil, spark = iris[1::2], pupil[::3], spark[::2]
        catch_light = Trim(disc(spark, sides // 2, -0.3, 0.34), "#ffffff", "glow")
        if face.screen:
            return [Trim(disc(iris + pupil[1:], sides, 0, 0), face.screen, "glow"), catch_light]
        trims = [
            Trim(disc(iris, sides, 0, 0), face.iris, "gloss"),
            Trim(disc(pupil, sides, 0, 0), "#0c0809", "gloss"),
            catch_light,
        ]
        if self.near:
            glint = disc([(0.11, 0.56), (0.001, 0.61)], 8, 0.38, -0.3)
            trims.append(Trim(glint, "#e8dccf", "glow"))
        return trims

    def eye(self, side: int) -> list[Trim]:
        face, key = self.face, self.key
        radius, centre = face.eye_radius, np.array([face.eye[0] * side, face.eye[1]])
        arch = LID_ARCH.get(key, -0.4)
        across = np.array([-1.1, -0.6, 0, 0.6, 1.1])
        heights = arch * np.array([-0.6, 0.4, 0.7, 0.4, -0.6])
        if key == "sad":
            heights -= 0.25 * side * across
        lid = centre + radius * np.column_stack([across, heights])
        inner, outer = BROW_LIFT.get(key, (0, 0))
        slant = 0 if key in ("happy", "sad") else face.brow_slant
        middle = (inner + outer) / 2 + (-0.002 if key == "sad" else 0.006)
        brow = [(-0.026 * side, inner - slant), (0, middle), (0.03 * side, outer - 0.005)]
        trims = [
            *self.button(side),
            self.thread(lid, 0.006, face.lid, key == "blink"),
            self.thread(
                centre + np.add(brow, (0, radius + face.brow_gap)), face.brow_weight, face.brow
            ),
        ]
        if face.lashes and self.near:
            shut = [(0.9, 0.0), (1.2, -0.02), (1.45, 0.05)]
            lash = np.array(shut if key == "blink" else [(0.6, 0.62), (1.1, 0.68), (1.42, 0.95)])
            trims.append(self.thread(centre + radius * lash * (side, 1), 0.004, face.lid))
        return trims

    def tears(self, side: int) -> list[Trim]:
        face, sides = self.face, 8 if self.near else 3
        bones = ("tearL" if side > 0 else "tearR",)
        trims = [teardrop(tear_duct(self.head, face, side), 0.019, bones, sides)]
        if face.tearful:
            welling = self.key == "sad"
            x, y = (face.eye[0] + 0.026) * side, face.eye[1] - face.eye_radius - 0.022
            seat = self.head.spot(x, y, 0.007 if welling else SUNK)
            trims.append(teardrop(seat, 0.017 if welling else 0.003, HEAD, sides))
        return trims

    def mouth(self, y: float) -> list[Trim]:
        face = self.face
        lips = MUZZLE_LIPS if face.cleft else PLAIN_LIPS
        half = np.array(lips.get(self.key, lips["neutral"])) * (face.mouth_width, 1)
        weight = 0.0052 if face.screen else 0.0038
        if face.cleft:
            lines = [half, half * (-1, 1), np.array([(0, face.cleft), (0, 0.01), (0, -0.004)])]
        else:
            lines = [np.concatenate([half[:0:-1] * (-1, 1), half])]
        trims = [self.thread(np.add(line, (0, y)), weight, INK) for line in lines]
        # A shut mouth is a sliver behind the thread, so it opens smoothly under any mix of keys.
        drop = MOUTH_DROP.get(self.key, 0) * (1 if face.cleft else 1.25)
        # Under a long snout the chin slopes away, and the same drop would run down the throat.
        drop *= float(self.head.normal(self.head.spot(0, y - 0.025)[None])[0, 2].clip(0.75, 1))
        across, up = circle(16 if self.near else 6).T
        for colour, width, top, bottom in (("#5a1c22", 0.66, 0, 1), ("#e8787c", 0.4, 0.55, 0.92)):
            x = across * width * face.mouth_width * (1 if face.cleft else 1.45)
            lip = y + np.interp(np.abs(x), half[:, 0], half[:, 1])
            depth = (top + bottom - up * (bottom - top)) / 2 if top else np.maximum(-up, 0)
            rim = lip - 0.0015 * depth
            if drop:
                rim = np.where(
                    depth > 0.01, np.minimum(y - 0.012 * bool(face.cleft) - drop * depth, lip), lip
                )
            spine = (rim + rim[-np.arange(len(x))]) / 2
            rows = [np.column_stack([x, row]) for row in (rim, spine)]
            rings = np.array(
                [self.head.front(row, 0.003 + 0.002 * top if drop else 0.001) for row in rows]
            )
            if face.screen:
                return [*trims, Trim(rings, face.screen, "glow")]
            trims.append(Trim(rings, colour, "thread"))
        return trims

    def trims(self) -> list[Trim]:
        mouth = self.mouth(self.face.mouth_y) if self.face.mouth_y else []
        return self.eye(1) + self.eye(-1) + self.tears(1) + self.tears(-1) + mouth


def squash_muzzle(points: Array, muzzle: Array) -> Array:
    """Talking pinches the muzzle, like a hand inside a puppet."""
    reach = smoothstep(0.13, 0.02, length(points - muzzle))[:, None]
    return np.asarray(points + reach * ((0, 0.01, -0.008) + (points - muzzle) * (0.1, -0.08, 0)))


def open_jaw(points: Array, hinge: Array, key: str) -> Array:
    angle = {"talk": 26, "happy": 16}.get(key, 0)
    return np.asarray((points - hinge) @ turned((angle, 0, 0)).T + hinge)
