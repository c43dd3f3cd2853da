import { type Color, Vector3 } from "three";
import type { Mesher } from "../../figures/simple/mesher";

const CORNERS = [
  new Vector3(-1, -1, 0),
  new Vector3(1, -1, 0),
  new Vector3(1, 1, 0),
  new Vector3(-1, 1, 0),
];

/** Adds a square for a shader to spread out: its corners share a position, and differ in normal. */
export function addCard(mesher: Mesher, at: Vector3, color: Color): void {
  const [first = 0] = CORNERS.map((corner) => mesher.vertex(at, corner, color));
  mesher.triangle(first, first + 1, first + 2);
  mesher.triangle(first, first + 2, first + 3);
}

/** Where the next triangle will be in the index, for use in a draw range. */
export function mark(mesher: Mesher): number {
  return mesher.finish("tag").index?.count ?? 0;
}
