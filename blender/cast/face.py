"""Eyes, brows and mouth, rebuilt with the same vertices for each shape key.

The keys add up cleanly because each has its own job. Only `blink` shuts the eyes: the button
sinks and a thread surfaces. The moods bend that thread while it still lies under the felt, so
`happy` and `blink` together make the arched eyes of a beaming toy.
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
LID_ARCH = {"happy": 0.72, "sad": -0.2}
BROW_LIFT = {"sad": (0.018, -0.014), "happy": (0.01, 0.008), "talk": (0.006, 0.005)}
MOUTH_DROP = {"talk": 0.056, "happy": 0.054}
LONGEST_MOUTH = 0.105
JAW_DROP = 0.026
THROAT, TONGUE = "#5a1c22", "#e8787c"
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
    points: Array  # (rows, sides, 3)
    colour: str
    finish: Finish
    bones: Bones = HEAD
    closed: bool = True  # each row is a ring

    def faces(self) -> Array:
        a = np.arange(self.points.size // 3).reshape(self.points.shape[:2])
        b = np.roll(a, -1, 1)
        if not self.closed:
            a, b = b[:, :-1], a[:, :-1]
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
            elif self.key == "happy":  # the cheek pushes the lower lid up into an arch
                p[..., 1] = np.maximum(p[..., 1], -0.74 - 0.1 * p[..., 0] ** 2) + 0.06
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
            self.thread(lid, 0.007, face.lid, key == "blink"),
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

    def lip_line(self) -> Array:
        """Half of it, from the middle outward."""
        lips = MUZZLE_LIPS if self.face.cleft else PLAIN_LIPS
        half = np.array(lips.get(self.key, lips["neutral"])) * (self.face.mouth_width, 1)
        return np.asarray(half + np.array([0, self.face.mouth_y]))

    def lips(self) -> list[Trim]:
        face, half = self.face, self.lip_line()
        if face.beaked:
            return []
        if face.cleft:
            cleft = np.array([(0, face.mouth_y + up) for up in (face.cleft, 0.01, -0.004)])
            lines = [half, half * (-1, 1), cleft]
        else:
            lines = [np.concatenate([half[:0:-1] * (-1, 1), half])]
        return [self.thread(line, 0.0052 if face.screen else 0.0038, INK) for line in lines]

    def lay(self, x: Array, top: Array, bottom: Array, lift: float, colour: str) -> Trim:
        """A scrap of felt between two curves, in enough rows to follow a round muzzle."""
        shares = np.linspace(0, 1, 5 if self.near else 3)
        rows = [np.column_stack([x, top + share * (bottom - top)]) for share in shares]
        front = np.array([self.head.front(row, lift) for row in rows])
        if self.face.screen:
            return Trim(front, self.face.screen, "glow", closed=False)
        return Trim(front, colour, "thread", closed=False)

    def drop(self) -> float:
        """Under a long snout the chin slopes away, and a full drop would run down the throat."""
        y, gape = self.face.mouth_y, self.face.gape
        drops = np.linspace(0, MOUTH_DROP.get(self.key, 0) * gape, 12)
        chin = self.head.front(np.column_stack([np.zeros(12), y - drops]))
        return float(drops[length(chin - chin[0]) <= LONGEST_MOUTH].max())

    def opening(self) -> list[Trim]:
        """Shut, it is a sliver behind the lips, so it opens smoothly under any mix of keys."""
        face, half, happy = self.face, self.lip_line(), self.key == "happy"
        angle = np.linspace(0, np.pi, 11 if self.near else 5)
        across, bulge = -np.cos(angle), np.sin(angle)
        width = face.mouth_width * (0.92 if happy else 0.72) * (1 if face.cleft else 1.15)
        drop = self.drop()

        def edges(x: Array) -> tuple[Array, Array]:
            lip = np.interp(np.abs(x), half[:, 0], half[:, 1])
            if not drop:
                return lip, lip - 0.001
            corner = np.interp(width, half[:, 0], half[:, 1])
            depth = corner - face.mouth_y + drop
            jaw = corner - depth * np.sqrt(np.clip(1 - (x / width) ** 2, 0, 1))
            return lip, np.minimum(jaw, lip - 0.001)

        lift = 0.004 if drop else 0.001
        throat = self.lay(across * width, *edges(across * width), lift, THROAT)
        if face.screen:
            return [throat]
        x = across * width * 0.58
        lip, jaw = edges(x)
        middle, reach = (0.82, 0.42) if face.pants and happy else (0.72, 0.23)
        top, bottom = (lip + (jaw - lip) * (middle + way * reach * bulge) for way in (-1, 1))
        return [throat, self.lay(x, top, bottom, lift * 1.7, TONGUE)]

    def trims(self) -> list[Trim]:
        eyes = self.eye(1) + self.eye(-1) + self.tears(1) + self.tears(-1)
        return eyes + self.lips() + self.opening()


def squash_muzzle(points: Array, muzzle: Array) -> Array:
    """Talking pinches the muzzle, like a hand inside a puppet."""
    reach = smoothstep(0.13, 0.02, length(points - muzzle))[:, None]
    return np.asarray(points + reach * ((0, 0.01, -0.008) + (points - muzzle) * (0.1, -0.08, 0)))


def open_jaw(points: Array, hinge: Array, key: str) -> Array:
    if key not in MOUTH_DROP:
        return points
    return np.asarray((points - hinge) @ turned((20, 0, 0)).T + hinge - (0, JAW_DROP, 0))
