import { BufferAttribute, type BufferGeometry, Mesh, SkinnedMesh } from "three";
import { type Clips, readClips } from "./clips";
import { CloseUps } from "./closeUps";
import { FIBRE_BYTES } from "./fibres";
import { loadFile, type Pictures, picturesOf, shared } from "./files";
import { type Hull, hullsOf } from "./hulls";
import { decodeMaps, disposeMaps, type Maps } from "./maps";
import { FeltMaterial } from "./material";
import { type Joint, jointsOf } from "./rig";

export interface Level {
  geometry: BufferGeometry;
  maps: Maps;
}

/** What all figures of one model share. */
export interface Model {
  near: Level;
  far: Level;
  joints: Joint[];
  hulls: Hull[];
  /** The near textures, kept compressed until a close-up wants them at full size. */
  pictures: Pictures;
}

/** What all models share. */
export interface Repertoire {
  clips: Clips;
  tools: Map<string, BufferGeometry>;
  toolMaterial: FeltMaterial;
}

const models = new Map<string, Promise<Model>>();
const repertoires = new Map<string, Promise<Repertoire>>();
let residentBytes = FIBRE_BYTES;

export const closeUps = new CloseUps<Model, Maps>(
  (model) => decodeMaps(model.pictures),
  disposeMaps,
);

/** GPU memory for every texture loaded so far, if all of them were drawn. */
export function textureBytes(): number {
  return closeUps.lent().reduce((sum, maps) => sum + maps.bytes, residentBytes);
}

/** three.js keeps shape keys in a texture of four floats a vertex. */
function shapeKeyBytes(geometry: BufferGeometry): number {
  const keys = geometry.morphAttributes.position?.length ?? 0;
  const rows = Math.ceil(geometry.getAttribute("position").count / 4096);
  return keys * Math.min(rows * 4096, rows * geometry.getAttribute("position").count) * 16;
}

async function readModel(name: string, textureSize: number): Promise<Model> {
  const file = await loadFile(name);
  const meshes = file.scene.getObjectsByProperty("isSkinnedMesh", true);
  const [near, far] = ["near", "far"].map((level) =>
    meshes.find((mesh) => mesh instanceof SkinnedMesh && mesh.material.name === level),
  );
  if (!(near instanceof SkinnedMesh && far instanceof SkinnedMesh)) {
    throw new Error(`${name}.glb lacks a near or a far model`);
  }
  const pictures = await picturesOf(file, "near");
  const model = {
    near: { geometry: near.geometry, maps: await decodeMaps(pictures, textureSize) },
    far: { geometry: far.geometry, maps: await decodeMaps(await picturesOf(file, "far")) },
    joints: jointsOf(near.skeleton),
    hulls: hullsOf(near),
    pictures,
  };
  for (const { geometry, maps } of [model.near, model.far]) {
    residentBytes += maps.bytes + shapeKeyBytes(geometry);
    // `uv1` marks stray fibres. Left out, it would read whatever another shader last put there.
    const none = new Uint8Array(geometry.getAttribute("position").count * 2);
    if (!geometry.hasAttribute("uv1")) geometry.setAttribute("uv1", new BufferAttribute(none, 2));
  }
  return model;
}

async function readRepertoire(): Promise<Repertoire> {
  const [clipFile, toolFile] = await Promise.all([loadFile("clips"), loadFile("tools")]);
  const tools = new Map<string, BufferGeometry>();
  for (const node of toolFile.scene.children) {
    const mesh = node.getObjectByProperty("isMesh", true);
    if (mesh instanceof Mesh) tools.set(node.name, mesh.geometry);
  }
  const clips = readClips(clipFile.animations, clipFile.scene);
  const maps = await decodeMaps(await picturesOf(toolFile, "tools"));
  residentBytes += maps.bytes;
  return { clips, tools, toolMaterial: new FeltMaterial().wear(maps) };
}

export function loadModel(name: string, textureSize: number): Promise<Model> {
  return shared(models, `${name} ${textureSize}`, () => readModel(name, textureSize));
}

export function loadRepertoire(): Promise<Repertoire> {
  return shared(repertoires, "all", readRepertoire);
}
