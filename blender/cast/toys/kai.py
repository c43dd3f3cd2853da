"""Kai, the beaver at the mill, never without his rod."""

from blender.cast.kit import bodies, clothes, hats, heads, props
from blender.cast.kit.heads import front
from blender.cast.skeleton import SLUNG, TAIL, chain
from blender.cast.spec import Face, Patch, Piece, Seam, Toy, placed
from blender.shapes import above, ahead, egg, oval, pillow, plane, stroke

FUR, TAN, DARK, DENIM = "#9a5f38", "#e6c398", "#5e4234", "#3f7f8c"
SHOULDERS = 0.022


def paddle() -> Piece:
    blade = oval(0, 0.31, 0.13, 0.2).blend(stroke(0.09, (0, 0), (0, 0.15)), 0.06)
    quilting = [
        Seam(plane((0, 0, 0), (slant, 1, 0)).stripes(0.13), "running", TAN, only=above(0.1))
        for slant in (1, -1)
    ]
    return Piece(pillow(blade, 0.028, 0.8, 0.04), DARK, TAIL, 520, (*quilting, Seam(ahead(0))))


def toy() -> Toy:
    face = Face(
        eye=(0.122, 0.775), eye_radius=0.036, mouth_y=0.664, mouth_width=0.078, gape=1.6,
        brow="#3d281c",
    )  # fmt: skip
    jowls = egg((0.052, 0.684, 0.185), (0.085, 0.062, 0.08)).mirror()
    chin = egg((0, 0.615, 0.135), (0.125, 0.08, 0.11))
    skull = heads.skull(0.295, 0.245).blend(jowls, 0.03).blend(chin, 0.03)
    muzzle = Patch(front(oval(0, 0.645, 0.15, 0.105)), TAN)
    ear = heads.ears(oval(0, 0.012, 0.058, 0.058), FUR, DARK, border=0.018)
    ears, ear_bones = heads.on_head(ear, (0.228, 0.85, -0.01), (0, 10, -58), 0.07)
    body = bodies.belly(0.2)
    tackle = [
        *props.rod(0.92, SLUNG),
        *placed(props.fishing_float(0.15, SLUNG), (0, 0.91, 0), (0, 0, 36)),
    ]
    tail_bones = chain(
        TAIL, (0, 0.18, -0.13), (-0.12, 0.25, -0.21), (-0.25, 0.32, -0.29), (-0.38, 0.4, -0.37)
    )
    return Toy(
        heads.head(
            skull, FUR, face, muzzle, heads.freckles(0.062, 0.705, FUR), heads.blush(0.205, 0.68)
        ),
        face,
        [
            heads.nose(skull, 0.724, 0.04),
            heads.teeth(skull, 0.656, 0.032),
            ears,
            paddle().at((0, 0, 0), (0, 80, 0)).at((0, 0.18, -0.13), (-64, 58, 0)),
            bodies.torso(body, FUR, bodies.bib(TAN)),
            bodies.arms(FUR, DARK, SHOULDERS),
            bodies.legs(DENIM, DARK, "#8a6552", TAN),
            *clothes.dungarees(body, DENIM, "#f2d9a0"),
            *placed(hats.bucket_hat("#a9a66a", "#5d6b3c"), (0, 0.935, 0.01), (-4, 0, 6)),
            *placed(tackle, (0, 0.32, -0.205), (-5, 0, -36)),
        ],
        joints=ear_bones | tail_bones,
        shoulders=SHOULDERS,
    )
