/** Reads the island's model files. */
import { type BufferAttribute, type InterleavedBufferAttribute, type Matrix4, Mesh } from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import farUrl from "../../../../assets/island/far.glb?url&no-inline";
import nearUrl from "../../../../assets/island/near.glb?url&no-inline";
import { unpacked } from "../../packed";

export type Version = "far" | "near";

/** One model as it was packed: four numbers to a vertex in each array. */
export interface Shape {
  /** From `points` to metres. */
  unpack: Matrix4;
  count: number;
  points: ArrayLike<number>;
  normals: ArrayLike<number>;
  paint: ArrayLike<number>;
  finish: ArrayLike<number>;
  light: ArrayLike<number>;
  corners: ArrayLike<number>;
}

export type Shapes = Map<string, Shape>;

export async function fetchShapes(version: Version): Promise<Shapes> {
  const response = await unpacked(version === "far" ? farUrl : nearUrl);
  return parseShapes(await response.arrayBuffer());
}

export async function parseShapes(bytes: ArrayBuffer): Promise<Shapes> {
  const { scene } = await new GLTFLoader().setMeshoptDecoder(MeshoptDecoder).parseAsync(bytes, "");
  scene.updateMatrixWorld();
  const shapes: Shapes = new Map();
  for (const node of scene.children) {
    node.traverse((mesh) => {
      if (!(mesh instanceof Mesh)) return;
      const { position, normal, color, color_1, color_2 } = mesh.geometry.attributes;
      shapes.set(node.name, {
        unpack: mesh.matrixWorld,
        count: position.count,
        points: inFours(position),
        normals: inFours(normal),
        paint: inFours(color),
        finish: inFours(color_1),
        light: inFours(color_2),
        corners: mesh.geometry.index.array,
      });
    });
  }
  return shapes;
}

/** The packer pads every attribute to four numbers, and keeps each in a buffer of its own. */
function inFours(attribute: BufferAttribute | InterleavedBufferAttribute): ArrayLike<number> {
  const { array, count } = attribute;
  const first = "offset" in attribute ? attribute.offset : 0;
  const stride = "data" in attribute ? attribute.data.stride : attribute.itemSize;
  if (stride !== 4) throw new Error("The island's file is not packed as expected");
  return array.subarray(first, first + count * 4);
}
