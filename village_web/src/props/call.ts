/** One draw call, of whichever of the stock's pieces it is told to list. */
import { BufferAttribute, BufferGeometry, DynamicDrawUsage, Sphere } from "three";
import { ShadedMesh, type Shading } from "../scene/life/shading";
import type { Stock } from "./stock";

/** One empty triangle, since a call with none is not made. */
const NOTHING = [0, 0, 0];

export class Call extends ShadedMesh {
  private index: BufferAttribute;
  private listed: number[] = [];

  constructor(
    private stock: Stock,
    shading: Shading,
    renderOrder: number,
  ) {
    super(new BufferGeometry(), shading);
    this.index = new BufferAttribute(new Uint16Array(stock.geometry.index?.count ?? 0), 1);
    this.geometry.attributes = stock.geometry.attributes;
    this.geometry.setIndex(this.index.setUsage(DynamicDrawUsage)).setDrawRange(0, NOTHING.length);
    this.geometry.boundingSphere = new Sphere(); // Or sorting would measure every vertex.
    this.renderOrder = renderOrder;
    this.receiveShadow = true;
  }

  list(slots: number[]): void {
    const { index, listed } = this;
    this.isEmpty = slots.length === 0;
    if (slots.length === listed.length && slots.every((slot, n) => slot === listed[n])) return;
    this.listed = [...slots];
    index.array.set(NOTHING);
    let count = 0;
    for (const slot of slots) {
      const corners = this.stock.corners[slot] as Uint16Array;
      index.array.set(corners, count);
      count += corners.length;
    }
    count = Math.max(count, NOTHING.length);
    index.clearUpdateRanges();
    index.addUpdateRange(0, count);
    index.needsUpdate = true;
    this.geometry.setDrawRange(0, count);
  }
}
