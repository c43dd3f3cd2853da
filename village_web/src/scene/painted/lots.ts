/** What the pieces that are present add up to: a building on each lot, and solids for rays. */
import {
  Box3,
  BufferAttribute,
  BufferGeometry,
  Mesh,
  MeshBasicMaterial,
  Sphere,
  Vector3,
} from "three";
import type { Layout } from "../../wire.gen";
import type { Lot } from "../picking";
import { standing } from "../plain/terrain";
import type { Batch } from "./batch";
import type { Piece } from "./pieces";

/** Vanes and flagpoles stand about this share of a building's height above its roof. */
const ORNAMENTS = 0.1;
/** Flowers, grass and cobbles hide nobody. */
const LOWEST_SOLID = 0.9;
/** Triangles in one solid. */
const RUN = 800;

const UNDRAWN = new MeshBasicMaterial();

export function lotsOf(layout: Layout, present: Piece[]): Lot[] {
  return [...layout.sites, ...layout.plots].map((site, index) => {
    const own = present.filter(({ lot, model }) => lot === index + 1 || model.name === site.id);
    const frame = standing(layout, site.at, site.facing);
    const base = new Vector3().setFromMatrixPosition(frame);
    const top = own.reduce((box, piece) => box.union(piece.box), new Box3()).max.y;
    const [chimney = null] = own.flatMap(({ model, matrix }) =>
      model.chimney ? new Vector3(...model.chimney).applyMatrix4(matrix) : [],
    );
    const height = (top - base.y) * (1 - ORNAMENTS);
    return {
      site,
      frame,
      outline: { base, height, radius: Math.max(...site.size) / 2, chimney },
      vacant: own.some(({ placement }) => placement.when === "vacant"),
    };
  });
}

/** Undrawn meshes for each piece, small enough that a ray tests few of their triangles. */
export function solidsOf(batch: Batch): Map<Piece, Mesh[]> {
  const solids = new Map<Piece, Mesh[]>();
  for (const [piece, corners] of batch.corners) {
    const { box, model } = piece;
    if (box.max.y - box.min.y < LOWEST_SOLID && !model.casts) continue;
    const meshes = [];
    // The packer keeps neighbouring triangles together.
    for (let first = 0; first < corners.length; first += RUN * 3) {
      const run = corners.subarray(first, first + RUN * 3);
      meshes.push(Object.assign(solidOf(batch.position, run), { name: model.name }));
    }
    solids.set(piece, meshes);
  }
  return solids;
}

function solidOf(position: BufferAttribute, corners: Uint32Array): Mesh {
  const geometry = new BufferGeometry().setAttribute("position", position);
  geometry.setIndex(new BufferAttribute(corners, 1));
  const [box, point] = [new Box3(), new Vector3()];
  for (const corner of corners) box.expandByPoint(point.fromArray(position.array, corner * 3));
  geometry.boundingBox = box;
  geometry.boundingSphere = box.getBoundingSphere(new Sphere());
  return new Mesh(geometry, UNDRAWN);
}
