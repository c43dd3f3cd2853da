/** Robots and gnomes: one pattern each, in several colours. */
import { eyes, limbs, mouth, plush } from "./anatomy";
import { belt, hardHat } from "./clothes";
import { BLUSH, COCOA, CREAM, LEATHER, SLATE, STEEL, WHITE, YELLOW } from "./palette";
import type { Parts, Toy } from "./rig";
import {
  arch,
  bead,
  block,
  cone,
  cushion,
  disc,
  drop,
  hoop,
  ORIGIN,
  pair,
  pip,
  stick,
  tyre,
} from "./shapes";

const GLOW = 0x8dffe4;
const SKIN = 0xf8c9a4;

export function robot(shell: number, outfit: Parts): Toy {
  const frame: Parts = {
    head: [
      cushion(shell, ORIGIN, [0.76, 0.6, 0.6]),
      cushion(0x232c3c, [0, -0.02, 0.24], [0.6, 0.42, 0.16]),
      ...pair(
        bead(STEEL, [0.38, 0, 0], [0.12, 0.22, 0.22]),
        disc(BLUSH, [0.21, -0.1, 0.322], [0.07, 0.04, 1]),
      ),
    ],
    body: [cushion(shell, ORIGIN, [0.52, 0.52, 0.44])],
    eyes: pair(disc(GLOW, [0.135, 0.01, 0.325], [0.1, 0.14, 1])),
    lids: pair(arch(GLOW, [0.135, -0.015, 0.325], 0.13)),
    sorrow: pair(block(GLOW, [0.14, 0.115, 0.32], [0.12, 0.022, 0.02], [0, 0, -20])),
  };
  return {
    scale: 0.92,
    height: 1.55,
    mouth: [0, -0.02, 0.078],
    parts: [frame, limbs(STEEL, SLATE), mouth(GLOW, 0.13, GLOW), outfit],
  };
}

export function antenna(light: number): Parts {
  return {
    head: [stick(SLATE, [0, 0.39, 0], [0.035, 0.22, 0.035]), bead(light, [0, 0.53, 0], 0.15)],
    body: [block(CREAM, [0, 0, 0.21], [0.26, 0.2, 0.04]), disc(light, [0, 0, 0.235], 0.12)],
  };
}

export const HI_VIS: Parts = {
  head: hardHat(YELLOW, 0.26),
  body: [
    cushion(0xff7a1c, [0, 0.02, 0], [0.56, 0.44, 0.48]),
    block(WHITE, [0, -0.05, 0], [0.5, 0.06, 0.49]),
    ...pair(block(WHITE, [0.12, 0.06, 0], [0.055, 0.22, 0.485])),
  ],
};

export function gnome(hat: number, smock: number, beard = WHITE, scale = 0.7): Toy {
  const features: Parts = {
    head: [
      cone(hat, [0, 0.52, -0.07], [0.72, 0.72, 0.66], [-9, 0, 0]),
      tyre(hat, [0, 0.19, -0.02], [0.8, 0.74, 0.45], [81, 0, 0]),
      pip(CREAM, [0, 0.88, -0.13], 0.13),
      bead(beard, [0, -0.04, -0.13], [0.8, 0.5, 0.52]),
      ...pair(pip(SKIN, [0.41, -0.02, 0.02], [0.12, 0.17, 0.1])),
    ],
    muzzle: [
      drop(beard, [0, -0.2, 0.02], [0.56, 0.5, 0.28], [-12, 0, 180]),
      bead(0xf59c86, [0, 0.035, 0.125], [0.15, 0.125, 0.13]),
    ],
    body: belt(LEATHER),
  };
  return {
    scale,
    height: 1.85,
    mouth: [0, -0.09, 0.152],
    parts: [plush(SKIN, smock), limbs(smock, SKIN, COCOA), eyes(0.09), mouth(), features],
  };
}

/** The foreman is taller, grey-bearded and wears a monocle. */
export function foreman(): Toy {
  const toy = gnome(0x2f4f9e, 0x8a5230, 0xc9ccd4, 0.8);
  const monocle = hoop(YELLOW, [0.165, 0, 0.35], 0.2, [0, 16, 0]);
  return { ...toy, parts: [...toy.parts, { head: [monocle] }] };
}
