/** The pieces of an animal: body, limbs, face and ears. */
import { MathUtils, PlaneGeometry, Vector3 } from "three";
import { BLUSH, INK, SKY, WHITE } from "./palette";
import type { Parts } from "./rig";
import {
  arch,
  ball,
  bead,
  block,
  disc,
  dome,
  drop,
  globe,
  mirrored,
  ORIGIN,
  pair,
  pip,
  type Shape,
  shaper,
  type Triple,
} from "./shapes";

const HEAD: Triple = [0.8, 0.66, 0.68];
const BODY: Triple = [0.58, 0.6, 0.52];

/** An oval on a round surface: degrees round from the front and up, then its two half-widths. */
type Oval = readonly [yaw: number, pitch: number, width: number, height: number];

/** A piece of felt sewn flat on an ellipsoid. Higher layers lie over lower ones. */
function patch(surface: Triple, color: number, oval: Oval, layer: number): Shape {
  const [yaw, pitch, width, height] = oval.map(MathUtils.degToRad) as [...Oval];
  // Cells must be small, or their middles sink beneath the curve.
  const cells = (half: number) => Math.ceil(half / 0.19) + 1;
  const form = new PlaneGeometry(2, 2, cells(width), cells(height));
  const position = form.getAttribute("position");
  const point = new Vector3();
  for (let index = 0; index < position.count; index++) {
    const [x, y] = [position.getX(index), position.getY(index)];
    // Rounds the square off into an oval.
    const round = yaw + x * Math.sqrt(1 - (y * y) / 2) * width;
    const up = pitch + y * Math.sqrt(1 - (x * x) / 2) * height;
    point.setFromSphericalCoords(1, Math.PI / 2 - up, round);
    position.setXYZ(index, point.x, point.y, point.z);
    form.getAttribute("normal").setXYZ(index, point.x, point.y, point.z);
  }
  const lift = 0.508 + layer * 0.007;
  return shaper(form)(color, ORIGIN, [surface[0] * lift, surface[1] * lift, surface[2] * lift]);
}

export function marking(color: number, oval: Oval, layer = 1): Shape {
  return patch(HEAD, color, oval, layer);
}

/** A marking on both sides of the face. */
export function markings(color: number, oval: Oval, layer = 1): Shape[] {
  const [yaw, pitch, width, height] = oval;
  return [marking(color, oval, layer), marking(color, [-yaw, pitch, width, height], layer)];
}

export function bib(color: number, oval: Oval = [0, -2, 34, 48], layer = 1): Shape {
  return patch(BODY, color, oval, layer);
}

export function limbs(sleeve: number, paw: number, foot = paw): Parts {
  const arm = [bead(sleeve, [0, -0.11, 0], [0.17, 0.32, 0.17]), bead(paw, [0, -0.25, 0], 0.155)];
  const leg = [bead(foot, [0, -0.12, 0.02], [0.21, 0.29, 0.25])];
  return { leftArm: arm, rightArm: arm, leftLeg: leg, rightLeg: leg };
}

export function birdLimbs(wing: number, foot: number): Parts {
  const arm = drop(wing, [0.03, -0.15, 0], [0.14, 0.46, 0.3], [0, 0, 186]);
  const leg = [
    pip(foot, [0, -0.12, 0], [0.08, 0.28, 0.08]),
    bead(foot, [0, -0.215, 0.06], [0.19, 0.08, 0.25]),
  ];
  return { leftArm: [arm], rightArm: [mirrored(arm)], leftLeg: leg, rightLeg: leg };
}

/** A head and a body, with rosy cheeks. */
export function plush(fur: number, coat = fur): Parts {
  return {
    head: [globe(fur, ORIGIN, HEAD), ...markings(BLUSH, [42, -18, 9, 7], 3)],
    body: [ball(coat, ORIGIN, BODY)],
  };
}

/** Button eyes, and what stands in for them when shut or sad. */
export function eyes(size = 0.105, line = INK): Parts {
  const glint = size * 0.3;
  return {
    eyes: [
      ...pair(bead(INK, [0.165, 0, 0.322], [size, size * 1.15, 0.06], [0, 20, 0])),
      disc(WHITE, [0.165 + glint * 0.7, glint * 0.8, 0.353], glint),
      disc(WHITE, [-0.165 + glint * 0.3, glint * 0.8, 0.358], glint),
    ],
    lids: pair(arch(line, [0.165, -0.015, 0.338], [0.125, 0.11, 0.12], [0, 20, 0])),
    sorrow: [
      ...pair(block(line, [0.16, 0.11, 0.315], [0.12, 0.024, 0.03], [0, 20, -22])),
      pip(SKY, [0.2, -0.1, 0.315], [0.055, 0.09, 0.05]),
    ],
  };
}

export function mouth(line = INK, width = 0.1, inside = 0x8c2838): Parts {
  return {
    smile: [arch(line, [0, 0.015, 0], [width, 0.07, 0.08], [0, 0, 180])],
    gape: [dome(inside, [0, -0.012, 0], [width * 1.25, 0.07, 0.04], [0, 0, 180])],
  };
}

export const SNOUT_MOUTH: Triple = [0, -0.045, 0.162];

export function snout(color: number, nose = INK, noseSize = 0.09): Parts {
  return {
    ...mouth(),
    muzzle: [
      bead(color, [0, -0.01, 0.05], [0.27, 0.19, 0.24]),
      pip(nose, [0, 0.04, 0.165], [noseSize, noseSize * 0.72, noseSize * 0.8]),
    ],
  };
}

export function pointedEars(fur: number, inside: number, height: number, splay = 24): Shape[] {
  const lean = MathUtils.degToRad(splay);
  const x = 0.22 + Math.sin(lean) * height * 0.36;
  const y = 0.21 + Math.cos(lean) * height * 0.36;
  return pair(
    drop(fur, [x, y, -0.01], [0.28, height, 0.15], [0, 0, -splay]),
    drop(inside, [x, y - 0.005, 0.04], [0.17, height * 0.7, 0.08], [0, 0, -splay]),
  );
}

export function roundEars(fur: number, inside: number, size: number, x = 0.3, y = 0.24): Shape[] {
  return pair(
    bead(fur, [x, y, 0.02], [size, size, size * 0.55]),
    disc(inside, [x, y, 0.022 + size * 0.27], size * 0.55),
  );
}

export function cheekTufts(color: number): Shape[] {
  return pair(drop(color, [0.37, -0.12, 0.06], [0.2, 0.26, 0.24], [0, 0, -104]));
}
