import type { Texture } from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { type GLTF, GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { unpacked } from "../../packed";

const URLS = import.meta.glob<string>("../../../../assets/cast/*.glb", {
  query: "?url&no-inline",
  import: "default",
  eager: true,
});

/** A material's two pictures, still compressed. */
export interface Pictures {
  colour: Blob;
  relief: Blob;
}

// The loader would decode every picture at full size and keep it. We pick the size ourselves.
const loader = new GLTFLoader().setMeshoptDecoder(MeshoptDecoder).register(() => ({
  name: "EXT_texture_webp",
  loadTexture: () => Promise.resolve(null as unknown as Texture),
}));

export async function loadFile(name: string): Promise<GLTF> {
  const url = URLS[`../../../../assets/cast/${name}.glb`];
  if (!url) throw new Error(`assets/cast has no ${name}.glb`);
  const response = await unpacked(url);
  return loader.parseAsync(await response.arrayBuffer(), "");
}

export async function picturesOf(file: GLTF, materialName: string): Promise<Pictures> {
  const { json } = file.parser;
  const material = json.materials.find((each: { name: string }) => each.name === materialName);
  const read = async (slot: { index: number }): Promise<Blob> => {
    const image = json.images[json.textures[slot.index].extensions.EXT_texture_webp.source];
    const bytes = await file.parser.getDependency("bufferView", image.bufferView);
    return new Blob([bytes], { type: image.mimeType });
  };
  return {
    colour: await read(material.pbrMetallicRoughness.baseColorTexture),
    // glTF has no slot for heights, so they ride in this one.
    relief: await read(material.emissiveTexture),
  };
}

/** Shares one load between callers, and forgets a failure so that the next caller tries again. */
export function shared<T>(cache: Map<string, Promise<T>>, key: string, load: () => Promise<T>) {
  const pending = cache.get(key) ?? load();
  if (!cache.has(key)) {
    cache.set(key, pending);
    pending.catch(() => cache.delete(key));
  }
  return pending;
}
