import {
  Color,
  InstancedBufferAttribute,
  InstancedBufferGeometry,
  Mesh,
  PlaneGeometry,
  ShaderMaterial,
  Vector3,
} from "three";
import type { Appearance } from "./appearance";

/** What the states need to know of a building, whoever modelled it. */
export interface Outline {
  /** The middle of the ground floor. */
  base: Vector3;
  /** The highest point of the roof, in metres above the base. */
  height: number;
  /** Half the width of the footprint. */
  radius: number;
  chimney: Vector3 | null;
}

export interface Showing {
  outline: Outline;
  appearance: Appearance;
}

/** The uniforms that all of the island's shaders read. */
export function createAmbience() {
  return {
    /** Seconds. Stands still under reduced motion. */
    time: { value: 0 },
    /** From 0 by day to 1 at night. */
    night: { value: 0 },
    lightDirection: { value: new Vector3() },
    direct: { value: new Color() },
    /** The light on the shaded side of smoke and fog. */
    airLight: { value: new Color() },
  };
}

export type Ambience = ReturnType<typeof createAmbience>;

/** Transparent quads that a shader places and animates, drawn in one call. */
export class Cards {
  readonly mesh: Mesh<InstancedBufferGeometry, ShaderMaterial>;

  constructor(ambience: Ambience, vertexShader: string, fragmentShader: string) {
    const material = new ShaderMaterial({
      uniforms: ambience,
      vertexShader,
      fragmentShader,
      transparent: true,
      depthWrite: false,
    });
    this.mesh = new Mesh(new InstancedBufferGeometry(), material);
    this.mesh.frustumCulled = false;
    this.set([]);
  }

  /** Each card gives four numbers for each of the shader's attributes. */
  set(cards: Record<string, number[]>[]): void {
    const quad = new PlaneGeometry();
    const geometry = new InstancedBufferGeometry();
    geometry.setIndex(quad.index).setAttribute("position", quad.getAttribute("position"));
    geometry.instanceCount = cards.length;
    for (const name of Object.keys(cards[0] ?? {})) {
      const values = Float32Array.from(cards.flatMap((card) => card[name] ?? []));
      geometry.setAttribute(name, new InstancedBufferAttribute(values, 4));
    }
    this.mesh.geometry.dispose();
    this.mesh.geometry = geometry;
  }
}

export function linear(color: number): number[] {
  return new Color(color).toArray();
}
