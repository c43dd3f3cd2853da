/** Code-built toys: the Simple tier, and stand-ins while the felt models load. */
import {
  type BufferGeometry,
  Float32BufferAttribute,
  Group,
  Matrix4,
  MeshLambertMaterial,
  Skeleton,
  SkinnedMesh,
  Sphere,
  Vector3,
} from "three";
import type { Activity, Look } from "../../wire.gen";
import type { Figure } from "../figure";
import { animate } from "./animate";
import { TOYS } from "./looks";
import { Mesher } from "./mesher";
import { PROPS } from "./props";
import { createBones, JOINT_NAMES, type Joint, type Parts } from "./rig";

const LOOKS = Object.keys(TOYS);
const BOUNDS = new Sphere(new Vector3(0, 0.8, 0.3), 2.2);

const material = new MeshLambertMaterial({ vertexColors: true });
// A soft fill from the lens keeps faces readable in shade and at night.
material.onBeforeCompile = (shader) => {
  shader.fragmentShader = shader.fragmentShader.replace(
    "#include <emissivemap_fragment>",
    "totalEmissiveRadiance += diffuseColor.rgb * (0.06 + 0.16 * max(normal.z, 0.0));",
  );
};

/** By look, then by the props in hand. Swapping geometry spares the triangles of unused props. */
const geometries = new Map<Look, Map<Parts | undefined, BufferGeometry>>();

function geometryFor(look: Look, activity: Activity): BufferGeometry {
  const toy = TOYS[look];
  const props = PROPS[activity] ?? toy.keepsake;
  const variants = geometries.get(look) ?? new Map<Parts | undefined, BufferGeometry>();
  const geometry = variants.get(props) ?? sew([...toy.parts, props ?? {}]);
  geometries.set(look, variants.set(props, geometry));
  return geometry;
}

function sew(parts: Parts[]): BufferGeometry {
  const mesher = new Mesher();
  for (const [index, joint] of JOINT_NAMES.entries()) {
    mesher.tag.set([index, 0, 0, 0]);
    mesher.add(parts.flatMap((part) => part[joint] ?? []));
  }
  const geometry = mesher.finish("skinIndex");
  const count = geometry.getAttribute("position").count;
  const weights = new Float32BufferAttribute(count * 4, 4);
  for (let vertex = 0; vertex < count; vertex++) weights.setX(vertex, 1);
  return geometry.setAttribute("skinWeight", weights);
}

export function createSimpleFigure(look: Look): Figure {
  const toy = TOYS[look];
  const bones = createBones(toy);
  // Shapes are modelled in their bone's own space, so there is no bind pose to undo.
  const skeleton = new Skeleton(
    JOINT_NAMES.map((joint) => bones[joint]),
    JOINT_NAMES.map(() => new Matrix4()),
  );
  const mesh = new SkinnedMesh(geometryFor(look, "idle"), material);
  mesh.add(bones.whole, bones.ground);
  mesh.bind(skeleton, new Matrix4());
  mesh.boundingSphere = BOUNDS;
  mesh.scale.setScalar(toy.scale);
  const timeOffset = LOOKS.indexOf(look) * 1.37;
  const root = new Group().add(mesh);

  return {
    root,
    height: toy.height * toy.scale,
    perform(performance, frame) {
      mesh.geometry = geometryFor(look, performance.activity);
      animate(bones, performance, frame.time + timeOffset, toy.scale);
      root.updateMatrixWorld(true);
    },
    pointOn: (bone, offset) => offset.applyMatrix4(bones[bone as Joint].matrixWorld),
    dispose: () => skeleton.dispose(),
  };
}
