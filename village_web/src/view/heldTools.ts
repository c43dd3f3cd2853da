/** Draws every tool in every paw in one call. */
import { BatchedMesh, type BufferGeometry, type Mesh } from "three";
import type { Toolkit } from "../figures/figure";

const MOST = 96;

export class HeldTools {
  readonly mesh: BatchedMesh;
  private shapes = new Map<BufferGeometry, number>();

  constructor({ geometries, material }: Toolkit) {
    const total = (count: (geometry: BufferGeometry) => number) =>
      geometries.reduce((sum, geometry) => sum + count(geometry), 0);
    const vertices = total((geometry) => geometry.getAttribute("position").count);
    this.mesh = new BatchedMesh(
      MOST,
      vertices,
      total((geometry) => geometry.index?.count ?? 0),
      material,
    );
    Object.assign(this.mesh, { frustumCulled: false, perObjectFrustumCulled: false });
    Object.assign(this.mesh, { sortObjects: false, receiveShadow: true });
    for (const geometry of geometries) this.shapes.set(geometry, this.mesh.addGeometry(geometry));
    for (let slot = 0; slot < MOST; slot++) this.mesh.addInstance(0);
    this.show([]);
  }

  /** The tools stay on their bones, hidden, and only lend their places. */
  show(tools: Mesh[]): void {
    for (let slot = 0; slot < MOST; slot++) {
      const tool = tools[slot];
      this.mesh.setVisibleAt(slot, tool !== undefined);
      if (!tool) continue;
      const shape = this.shapes.get(tool.geometry) ?? 0;
      // Any setting makes the batch list its draws again.
      if (shape !== this.mesh.getGeometryIdAt(slot)) this.mesh.setGeometryIdAt(slot, shape);
      this.mesh.setMatrixAt(slot, tool.matrixWorld);
    }
  }
}
