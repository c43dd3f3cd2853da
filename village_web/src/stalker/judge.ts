/** What the lens really sees, by rays against the meshes. It is loaded only with `?debug`. */
import {
  Box3,
  type BufferAttribute,
  BufferGeometry,
  DoubleSide,
  Float32BufferAttribute,
  Line3,
  Mesh,
  type Object3D,
  type PerspectiveCamera,
  Ray,
  Vector3,
} from "three";
import { MeshBVH } from "three-mesh-bvh";
import { PART } from "../scene/railway/model";
import { isOnScreen } from "../view/sight";
import { type Member, pointOn } from "../view/troupe";

/** A lens this near anything, in metres, is against it. */
const AGAINST = 0.25;
/** A toy is skinned on the GPU, so a capsule as wide as its head stands in for its mesh. */
const TOY = { radius: 0.32, from: 0.25, to: 0.8 };
const AXES = [-1, 1].flatMap((way) => [
  new Vector3(way, 0, 0),
  new Vector3(0, way, 0),
  new Vector3(0, 0, way),
]);

export interface Subject {
  id: string;
  foot: Vector3;
  head: Vector3;
  top: Vector3;
}

const ray = new Ray();
const [spine, sightLine] = [new Line3(), new Line3()];

function toyIn(line: Line3, members: Iterable<Member>, room: number, but?: string) {
  for (const member of members) {
    if (member.part.id === but) continue;
    pointOn(member, TOY.from, spine.start);
    pointOn(member, TOY.to, spine.end);
    const reach = TOY.radius * member.figure.height * member.pose.scale + room;
    if (line.distanceSqToLine3(spine) < reach * reach) return member.part.id;
  }
  return null;
}

/** The railway without its glows and its cart, which only the GPU puts in their places. */
export function fixedPartOf({ geometry }: Mesh): Mesh {
  const { tag, position } = geometry.attributes;
  const corners = [...(geometry.index?.array ?? [])];
  const fixed = new BufferGeometry().setAttribute("position", position as BufferAttribute);
  fixed.setIndex(corners.filter((corner) => (tag?.getX(corner) ?? 0) <= PART.face));
  return Object.assign(new Mesh(fixed), { name: "railway" });
}

export class Judge {
  private solids: Object3D[] = [];
  private trees = new Map<Object3D, MeshBVH>();
  private parts: { name: string; box: Box3; solid: Mesh }[] = [];

  constructor(
    private scenery: () => Object3D[],
    private members: Map<string, Member>,
  ) {}

  see({ id, foot, head, top }: Subject, camera: PerspectiveCamera) {
    const hiddenBy =
      this.between(camera.position, head) ??
      toyIn(sightLine.set(camera.position, head), this.members.values(), 0, id);
    const [low, high] = [foot.clone().project(camera).y, top.clone().project(camera).y];
    return {
      onScreen: isOnScreen(head, camera),
      clear: hiddenBy === null,
      hiddenBy,
      /** The share of the picture's height that it fills, of what is in the picture. */
      size: (Math.min(high, 1) - Math.max(low, -1)) / 2,
    };
  }

  /** What the lens is inside or against, or has passed through on its way from `from`. */
  touched(lens: Vector3, from: Vector3): string | null {
    const toy = toyIn(sightLine.set(from, lens), this.members.values(), AGAINST);
    const against = this.all().find(
      ({ box, solid }) =>
        box.distanceToPoint(lens) < AGAINST &&
        (this.treeOf(solid).closestPointToPoint(lens, undefined, 0, AGAINST)?.distance ?? 1) <
          AGAINST,
    );
    return toy ?? against?.name ?? this.between(from, lens);
  }

  /** What a point is inside of: most ways that it looks, it sees the backs of faces. */
  around(point: Vector3): string | null {
    const backs = AXES.flatMap((axis) => {
      const hit = this.first(ray.set(point, axis), Infinity);
      return hit?.isBack ? [hit.name] : [];
    });
    return backs.length > AXES.length / 2 ? (backs[0] ?? null) : null;
  }

  private between(from: Vector3, to: Vector3): string | null {
    const far = from.distanceTo(to);
    if (far === 0) return null;
    ray.origin.copy(from);
    ray.direction.subVectors(to, from).normalize();
    return this.first(ray, far)?.name ?? null;
  }

  private first(along: Ray, far: number) {
    let nearest: { name: string; isBack: boolean } | undefined;
    let reach = far;
    for (const { name, box, solid } of this.all()) {
      if (box.distanceToPoint(along.origin) > reach || !along.intersectsBox(box)) continue;
      const hit = this.treeOf(solid).raycastFirst(along, DoubleSide, 0, reach);
      if (!hit) continue;
      reach = hit.distance;
      nearest = { name, isBack: (hit.face?.normal.dot(along.direction) ?? 0) > 0 };
    }
    return nearest;
  }

  /** Cottages and the hotel's floors come and go. */
  private all() {
    const solids = this.scenery();
    const isSame = (solid: Object3D, index: number) => solid === this.solids[index];
    if (solids.length !== this.solids.length || !solids.every(isSame)) {
      this.solids = [...solids];
      this.parts = solids
        .filter((solid) => solid instanceof Mesh)
        .map((solid) => ({
          name: solid.name,
          box: this.treeOf(solid).getBoundingBox(new Box3()),
          solid,
        }));
    }
    return this.parts;
  }

  /** Of a copy in the world's axes, since building a tree reorders the triangles. */
  private treeOf(solid: Mesh): MeshBVH {
    let tree = this.trees.get(solid);
    if (!tree) {
      const { index, attributes } = solid.geometry;
      const position = attributes.position as BufferAttribute;
      const [points, point] = [[] as number[], new Vector3()];
      for (let corner = 0; corner < (index ?? position).count; corner++) {
        point.fromBufferAttribute(position, index ? index.getX(corner) : corner);
        point.applyMatrix4(solid.matrixWorld).toArray(points, corner * 3);
      }
      const copy = new BufferGeometry();
      tree = new MeshBVH(copy.setAttribute("position", new Float32BufferAttribute(points, 3)));
      this.trees.set(solid, tree);
    }
    return tree;
  }
}
