/** Every piece that could ever be drawn, sewn into one geometry. A vertex's `tag` is its slot. */
import { type BufferGeometry, Vector3 } from "three";
import { Mesher, paint } from "../figures/simple/mesher";
import { addCard } from "../scene/life/cards";
import { MODELS, type Model } from "./models";

/** How the shaders treat a piece. Those from `puff` on are cards. */
export const FORM = {
  solid: 0,
  shadow: 1,
  ribbon: 2,
  billow: 3,
  glitter: 4,
  puff: 5,
  flame: 6,
  glow: 7,
  star: 8,
  tear: 9,
  stamp: 10,
  line: 11,
  ring: 12,
  pool: 13,
} as const;

export type Form = keyof typeof FORM;
export type Kind = Model | "card" | "shadow" | "ribbon" | "billow" | "glitter";

export const MIST = { ribbons: 9, spans: 36, billows: 90, glitter: 420 };
const MOST_SHADOWS = 48;
const MOST_CARDS = 240;

/** The copies of one kind: the slot of the first, and how many there are. */
export interface Shelf {
  first: number;
  most: number;
}

export interface Stock {
  geometry: BufferGeometry;
  shelves: Record<Kind, Shelf>;
  /** By slot: the corners of its triangles. */
  corners: Uint16Array[];
}

const WHITE = paint(0xffffff);
const MIDDLE = new Vector3();

/** X runs from -1 to 1 in so many columns, and Y from 0 to 1. */
function addGrid(mesher: Mesher, columns: number, rows: number): void {
  const place = new Vector3();
  for (let row = 0; row <= rows; row++) {
    for (let column = 0; column <= columns; column++) {
      const last = mesher.vertex(
        place.set((column / columns) * 2 - 1, row / rows, 0),
        MIDDLE,
        WHITE,
      );
      if (row === 0 || column === 0) continue;
      const below = last - columns - 1;
      mesher.triangle(below - 1, below, last);
      mesher.triangle(below - 1, last, last - 1);
    }
  }
}

export function sewStock(): Stock {
  const mesher = new Mesher();
  const shelves = {} as Stock["shelves"];
  let slots = 0;

  /** Each copy has so many parts, which a shader tells apart by the tag's second number. */
  function shelve(kind: Kind, most: number, parts: number, addPart: () => void): void {
    shelves[kind] = { first: slots, most };
    for (let copy = 0; copy < most; copy++, slots++) {
      for (let part = 0; part < parts; part++) {
        mesher.tag.set([slots, part]);
        addPart();
      }
    }
  }

  const card = () => addCard(mesher, MIDDLE, WHITE);
  shelve("shadow", MOST_SHADOWS, 1, () => addGrid(mesher, 2, 4));
  shelve("ribbon", 1, MIST.ribbons, () => addGrid(mesher, 1, MIST.spans));
  shelve("billow", 1, MIST.billows, card);
  shelve("glitter", 1, MIST.glitter, card);
  shelve("card", MOST_CARDS, 1, card);
  for (const [model, { most, shapes }] of Object.entries(MODELS)) {
    shelve(model as Model, most, 1, () => mesher.add(shapes));
  }
  const geometry = mesher.finish("tag");
  return { geometry, shelves, corners: cornersBySlot(geometry) };
}

function cornersBySlot(geometry: BufferGeometry): Uint16Array[] {
  const index = Uint16Array.from(geometry.index?.array ?? []);
  const tags = geometry.getAttribute("tag");
  const corners: Uint16Array[] = [];
  let start = 0;
  for (let end = 3; end <= index.length; end += 3) {
    if (end < index.length && tags.getX(index[end] as number) === corners.length) continue;
    corners.push(index.subarray(start, end));
    start = end;
  }
  return corners;
}
