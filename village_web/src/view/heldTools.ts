/** Draws every tool in every paw in one call. */
import { BatchedMesh, type BufferGeometry, type Mesh } from "three";
import type { Figure, Toolkit } from "../figures/figure";

const MOST = 96;

export class HeldTools {
  readonly mesh: BatchedMesh;
  private inUse = MOST;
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

  /** The tools stay with their toys, hidden, and only lend their places. */
  show(holders: { figure: Figure }[]): void {
    let slot = 0;
    for (const { figure } of holders) {
      for (const tool of figure.tools ?? []) {
        if (slot < MOST) this.hold(slot++, tool);
      }
    }
    for (let spare = slot; spare < this.inUse; spare++) this.mesh.setVisibleAt(spare, false);
    this.inUse = slot;
  }

  private hold(slot: number, tool: Mesh): void {
    const shape = this.shapes.get(tool.geometry) ?? 0;
    // Any setting makes the batch list its draws again.
    if (shape !== this.mesh.getGeometryIdAt(slot)) this.mesh.setGeometryIdAt(slot, shape);
    this.mesh.setVisibleAt(slot, true);
    this.mesh.setMatrixAt(slot, tool.matrixWorld);
  }
}
