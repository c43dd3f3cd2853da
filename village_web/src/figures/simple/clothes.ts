/** Hats are in the head's space, and everything else in the body's. */
import { CREAM, GOLD, INK, LEATHER } from "./palette";
import { block, disc, dome, drum, hoop, pair, pip, type Shape, spike, tyre } from "./shapes";

export function peakedCap(cloth: number, band: number): Shape[] {
  return [
    drum(band, [0, 0.32, 0.04], [0.34, 0.1, 0.32]),
    dome(cloth, [0, 0.42, 0.04], [0.43, 0.12, 0.4]),
    pip(cloth, [0, 0.29, 0.2], [0.34, 0.05, 0.24], [12, 0, 0]),
    disc(GOLD, [0, 0.37, 0.245], 0.08),
  ];
}

export function hardHat(color: number, y: number): Shape[] {
  return [
    dome(color, [0, y + 0.12, 0], [0.62, 0.24, 0.58]),
    drum(color, [0, y, 0.04], [0.7, 0.035, 0.7]),
  ];
}

export function collar(color: number): Shape {
  return tyre(color, [0, 0.21, 0.01], [0.56, 0.52, 0.45], [90, 0, 0]);
}

export function scarf(color: number): Shape[] {
  return [collar(color), block(color, [0.12, 0.08, 0.25], [0.1, 0.24, 0.04], [-14, 20, 6])];
}

export function bowTie(color: number): Shape[] {
  return [
    ...pair(spike(color, [0.07, 0.15, 0.25], [0.14, 0.16, 0.07], [0, 0, 90])),
    pip(color, [0, 0.15, 0.26], 0.065),
  ];
}

export function belt(color: number): Shape[] {
  return [
    hoop(color, [0, -0.08, 0], [0.6, 0.55, 0.7], [90, 0, 0]),
    disc(GOLD, [0, -0.08, 0.28], 0.09),
  ];
}

export function satchel(): Shape[] {
  return [
    block(LEATHER, [0, 0.04, 0.262], [0.46, 0.05, 0.02], [-8, 0, -42]),
    block(LEATHER, [0.22, -0.14, 0.2], [0.22, 0.18, 0.1], [0, 32, 0]),
    block(CREAM, [0.22, -0.04, 0.2], [0.14, 0.08, 0.02], [0, 32, 10]),
  ];
}

export function spectacles(size: number, color = INK): Shape[] {
  return [
    ...pair(hoop(color, [0.165, 0, 0.35], [size, size, 0.2], [0, 16, 0])),
    block(color, [0, 0.02, 0.375], [0.35 - size, 0.02, 0.02]),
  ];
}
