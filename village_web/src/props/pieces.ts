/** The pieces of one frame: where each is, as a table for the shaders, and the order to draw them. */
import { type Color, DataTexture, FloatType, RGBAFormat, type Vector3 } from "three";
import type { Model } from "./models";
import { FORM, type Form, type Kind, type Stock } from "./stock";

/** A slot is a row of four texels: place and form, turn and stage, size, and colour. */
const ROW = 16;

/** Sets the numbers of the piece that was added last. */
export class Piece {
  start = 0;

  constructor(private table: Float32Array) {}

  /** Radians. A card has only a roll. */
  turned(yaw: number, pitch = 0, roll = 0): this {
    return this.write(4, yaw, pitch, roll);
  }

  /** A scale for a model, and metres from its middle to its edge for a card. */
  sized(x: number, y = x, z = x): this {
    return this.write(8, x, y, z);
  }

  /** From 0 to 1: how far a flame has cooled, a ring has spread or the mist has swept. */
  staged(stage: number): this {
    this.table[this.start + 7] = stage;
    return this;
  }

  tinted({ r, g, b }: Color): this {
    return this.write(12, r, g, b);
  }

  faded(opacity: number): this {
    this.table[this.start + 15] = opacity;
    return this;
  }

  private write(offset: number, x: number, y: number, z: number): this {
    const first = this.start + offset;
    this.table[first] = x;
    this.table[first + 1] = y;
    this.table[first + 2] = z;
    return this;
  }
}

export class Pieces {
  readonly texture: DataTexture;
  /** Slots, in the order that they were added. */
  readonly shadows: number[] = [];
  readonly solids: number[] = [];
  readonly soft: number[] = [];
  readonly mist: number[] = [];
  private table: Float32Array;
  private distances: Float32Array;
  private piece: Piece;
  private taken = new Map<Kind, number>();

  constructor(private stock: Stock) {
    // What is asked for beyond the stock goes to a spare row, which is never drawn.
    const rows = stock.corners.length + 1;
    this.table = new Float32Array(rows * ROW);
    this.distances = new Float32Array(rows);
    this.piece = new Piece(this.table);
    this.texture = new DataTexture(this.table, ROW / 4, rows, RGBAFormat, FloatType);
  }

  clear(): void {
    this.taken.clear();
    for (const slots of [this.shadows, this.solids, this.soft, this.mist]) slots.length = 0;
    this.texture.needsUpdate = true;
  }

  model(model: Model, at: Vector3): Piece {
    return this.add(model, "solid", at, this.solids);
  }

  card(form: Form, at: Vector3): Piece {
    return this.add("card", form, at, this.soft);
  }

  line(from: Vector3, to: Vector3): Piece {
    return this.card("line", from).sized(to.x - from.x, to.y - from.y, to.z - from.z);
  }

  /** Of a body that stands at a point. Its size is the body's radius and its height. */
  shadow(at: Vector3): Piece {
    return this.add("shadow", "shadow", at, this.shadows);
  }

  veil(part: "ribbon" | "billow" | "glitter", at: Vector3): Piece {
    return this.add(part, part, at, this.mist);
  }

  /** Sorts in place, the farthest first. */
  sort(slots: number[], lens: Vector3): number[] {
    const { table, distances } = this;
    for (const slot of slots) {
      const x = (table[slot * ROW] as number) - lens.x;
      const y = (table[slot * ROW + 1] as number) - lens.y;
      const z = (table[slot * ROW + 2] as number) - lens.z;
      distances[slot] = x * x + y * y + z * z;
    }
    return slots.sort((a, b) => (distances[b] as number) - (distances[a] as number));
  }

  private add(kind: Kind, form: Form, at: Vector3, slots: number[]): Piece {
    const { first, most } = this.stock.shelves[kind];
    const taken = this.taken.get(kind) ?? 0;
    const slot = taken < most ? first + taken : this.stock.corners.length;
    if (taken < most) slots.push(slot);
    this.taken.set(kind, taken + 1);

    const { table, piece } = this;
    piece.start = slot * ROW;
    at.toArray(table, piece.start);
    table[piece.start + 3] = FORM[form];
    for (let offset = 4; offset < ROW; offset++) table[piece.start + offset] = offset < 8 ? 0 : 1;
    return piece;
  }
}
