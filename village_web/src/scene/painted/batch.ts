/** Every piece of one version in one buffer. Drawing some of them is a matter of listing triangles. */
import { BufferAttribute, BufferGeometry, DynamicDrawUsage, Matrix4, Vector3 } from "three";
import type { Shape, Shapes } from "./files";
import { ROOMS_A_FLOOR } from "./hotel";
import type { LightMap } from "./lightMap";
import type { Piece } from "./pieces";
import { SURFACE } from "./surfaces";

/** Street light fades out on a tree between these heights, in metres. */
const LIT_BELOW = 1.8;
const DARK_ABOVE = 4.5;

const at = new Vector3();
const normal = new Vector3();
const toWorld = new Matrix4();

export class Batch {
  /** The triangles of each piece that has been stamped. */
  readonly corners = new Map<Piece, Uint32Array>();
  readonly position: BufferAttribute;
  /** The normal, and the number of the piece's lot. */
  private facing: BufferAttribute;
  private paint: BufferAttribute;
  private finish: BufferAttribute;
  private light: BufferAttribute;
  private stamped = 0;

  constructor(
    pieces: Piece[],
    private shapes: Shapes,
    private lightMap: LightMap,
  ) {
    const count = pieces.reduce((sum, { model }) => sum + (shapes.get(model.name)?.count ?? 0), 0);
    this.position = new BufferAttribute(new Float32Array(count * 3), 3);
    this.facing = new BufferAttribute(new Int8Array(count * 4), 4, true);
    this.paint = new BufferAttribute(new Uint8Array(count * 4), 4, true);
    this.finish = new BufferAttribute(new Uint8Array(count * 4), 4, true);
    this.light = new BufferAttribute(new Uint8Array(count * 4), 4, true);
  }

  /** Copies a piece's model into the buffer, where it stands. */
  stamp(piece: Piece): void {
    const shape = this.shapes.get(piece.model.name);
    if (!shape) return;
    const first = this.stamped;
    this.stamped += shape.count;
    this.paint.array.set(shape.paint, first * 4);
    this.finish.array.set(shape.finish, first * 4);
    this.light.array.set(shape.light, first * 4);
    toWorld.multiplyMatrices(piece.matrix, shape.unpack);
    const isFirstVersion = piece.box.isEmpty();
    for (let vertex = 0; vertex < shape.count; vertex++) {
      this.place(piece, shape, vertex, first + vertex);
      if (isFirstVersion) piece.box.expandByPoint(at);
    }
    piece.box.getBoundingSphere(piece.sphere);
    const corners = new Uint32Array(shape.corners);
    for (let index = 0; index < corners.length; index++) (corners[index] as number) += first;
    this.corners.set(piece, corners);
  }

  /** A geometry over the buffer, which draws nothing until it is given a list. */
  createGeometry(mostTriangles: number): BufferGeometry {
    const { position, facing, paint, finish, light } = this;
    const geometry = new BufferGeometry();
    geometry.attributes = { position, facing, paint, finish, light };
    const index = new BufferAttribute(new Uint32Array(mostTriangles * 3), 1);
    geometry.setIndex(index.setUsage(DynamicDrawUsage)).setDrawRange(0, 0);
    return geometry;
  }

  trianglesOf(piece: Piece): number {
    return (this.corners.get(piece)?.length ?? 0) / 3;
  }

  /** Makes a geometry draw just the pieces that are wanted. */
  list(geometry: BufferGeometry, isWanted: (piece: Piece) => boolean): void {
    const index = geometry.index as BufferAttribute;
    let count = 0;
    for (const [piece, corners] of this.corners) {
      if (!isWanted(piece)) continue;
      index.array.set(corners, count);
      count += corners.length;
    }
    geometry.setDrawRange(0, count);
    if (count === 0) return;
    index.clearUpdateRanges();
    index.addUpdateRange(0, count);
    index.needsUpdate = true;
  }

  private place(piece: Piece, shape: Shape, from: number, to: number): void {
    const [facing, finish, light] = [this.facing.array, this.finish.array, this.light.array];
    const slot = to * 4;
    at.fromArray(shape.points, from * 4).applyMatrix4(toWorld);
    at.toArray(this.position.array, to * 3);
    normal.fromArray(shape.normals, from * 4).transformDirection(piece.matrix);
    normal.multiplyScalar(127).round().toArray(facing, slot);
    facing[slot + 3] = piece.placement.when === "vacant" ? 0 : piece.lot;

    if (light[slot + 3]) (light[slot + 3] as number) += piece.motionsBefore;
    if (finish[slot] === SURFACE.room || finish[slot] === SURFACE.roomShutter) {
      (finish[slot + 3] as number) += (piece.placement.floors ?? 0) * ROOMS_A_FLOOR;
    }
    if (piece.model.repeated) this.addLamplight(piece, slot);
  }

  private addLamplight({ lot, placement }: Piece, slot: number): void {
    const { lightMap } = this;
    const light = this.light.array;
    const above = at.y - (placement.floors === undefined ? placement.at[1] : 0);
    const fade = Math.min(1, Math.max(0, (DARK_ABOVE - above) / (DARK_ABOVE - LIT_BELOW)));
    const share = at.y < -1 ? 0 : fade * 0.8;
    light[slot] = Math.max(light[slot] ?? 0, lightMap.streetAt(at.x, at.z) * share);
    if (lot > 0) {
      light[slot + 2] = lot;
    } else {
      light[slot + 1] = lightMap.houseAt(at.x, at.z) * share;
      light[slot + 2] = lightMap.lotAt(at.x, at.z);
    }
  }
}
