/** Places along the layout's railway. */
import { MathUtils, type Matrix4, Vector3 } from "three";
import type { Layout } from "../../wire.gen";
import { distance, type Position, turfHeight } from "../plain/terrain";

/** The cart's middle stays this far from the ends, so that its wheels stay on the rails. */
const MARGIN = 0.7;
const AXLE = 0.45;

const front = new Vector3();
const back = new Vector3();

export class Track {
  readonly length: number;
  private spans: { from: Position; to: Position; start: number; length: number }[] = [];

  constructor(private layout: Layout) {
    let start = 0;
    for (const [index, to] of layout.railway.slice(1).entries()) {
      const from = layout.railway[index] as Position;
      const length = distance(...to, from);
      this.spans.push({ from, to, start, length });
      start += length;
    }
    this.length = start;
  }

  pointAt(metres: number, into: Vector3): Vector3 {
    for (const { from, to, start, length } of this.spans) {
      if (start > 0 && metres < start) break;
      into.x = MathUtils.lerp(from[0], to[0], (metres - start) / length);
      into.z = MathUtils.lerp(from[1], to[1], (metres - start) / length);
    }
    return into.setY(turfHeight(this.layout, into.x, into.z));
  }

  /** The frame of a cart that has gone a share of the way, with +Z ahead and +X inland. */
  frameAt(share: number, into: Matrix4): Matrix4 {
    const metres = MathUtils.lerp(MARGIN, this.length - MARGIN, share);
    this.pointAt(metres + AXLE, front);
    this.pointAt(metres - AXLE, back);
    into.makeRotationY(Math.atan2(front.x - back.x, front.z - back.z));
    return into.setPosition(front.lerp(back, 0.5));
  }
}
