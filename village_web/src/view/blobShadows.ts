/** A soft shadow under everyone in one draw call, so that the sun's shadow map can be kept. */
import {
  CircleGeometry,
  Float32BufferAttribute,
  InstancedMesh,
  Matrix4,
  MeshBasicMaterial,
} from "three";
import type { Member } from "./troupe";

const MOST = 64;
const SEGMENTS = 14;
const LIFT = 0.06;

function softDisc(): CircleGeometry {
  const disc = new CircleGeometry(1, SEGMENTS).rotateX(-Math.PI / 2);
  const centre = [0.06, 0.04, 0.14, 0.75];
  const rim = Array.from({ length: SEGMENTS + 1 }, () => [0.06, 0.04, 0.14, 0]);
  disc.setAttribute("color", new Float32BufferAttribute([centre, ...rim].flat(), 4));
  return disc;
}

export class BlobShadows {
  readonly mesh = new InstancedMesh(
    softDisc(),
    new MeshBasicMaterial({ vertexColors: true, transparent: true, depthWrite: false }),
    MOST,
  );
  private matrix = new Matrix4();

  constructor() {
    this.mesh.frustumCulled = false;
  }

  show(members: Member[]): void {
    this.mesh.count = Math.min(members.length, MOST);
    for (const [index, { part, pose }] of members.slice(0, MOST).entries()) {
      const size = part.body.radius * 1.9 * pose.scale;
      this.matrix.makeScale(size, 1, size).setPosition(pose.x, pose.y + LIFT, pose.z);
      this.mesh.setMatrixAt(index, this.matrix);
    }
    this.mesh.instanceMatrix.needsUpdate = true;
  }
}
