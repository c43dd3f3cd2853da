/** The painted island's one material. */
import {
  Color,
  CustomBlending,
  Data3DTexture,
  LinearFilter,
  NoBlending,
  RedFormat,
  RepeatWrapping,
  ShaderMaterial,
  UniformsLib,
  UniformsUtils,
} from "three";
import type { Light } from "../frame";
import { scatter } from "../plain/terrain";
import type { States } from "../states";
import type { Dissolve } from "./dissolve";
import { WINDOWS } from "./hotel";
import type { Motions } from "./motions";
import { SHADOW_VERTEX, VERTEX } from "./shader";
import { FRAGMENT } from "./surfaces";

const SPECKLE_SIDE = 32;
const COLOURS = ["ambient", "bounce", "zenith", "haze", "horizon"] as const;

/** Tiling noise: the only texture, for brush marks, grain, grass and ripples. */
function createSpeckle(): Data3DTexture {
  const side = SPECKLE_SIDE;
  const data = Uint8Array.from({ length: side ** 3 }, (_, index) => scatter(index) * 255);
  return Object.assign(new Data3DTexture(data, side, side, side), {
    format: RedFormat,
    minFilter: LinearFilter,
    magFilter: LinearFilter,
    wrapS: RepeatWrapping,
    wrapT: RepeatWrapping,
    wrapR: RepeatWrapping,
    needsUpdate: true,
  });
}

export class ToyMaterial extends ShaderMaterial {
  readonly rooms = new Float32Array(Math.ceil(WINDOWS / 4) * 4);

  constructor(states: States, motions: Motions) {
    super({ vertexShader: VERTEX, fragmentShader: FRAGMENT, lights: true });
    this.blending = NoBlending; // With the default, its see-through twin would need another shader.
    this.defines = { SITES: states.count, MOTIONS: motions.count };
    this.uniforms = {
      ...UniformsUtils.clone(UniformsLib.lights),
      ...states.uniforms,
      ...Object.fromEntries(COLOURS.map((name) => [name, { value: new Color() }])),
      motions: { value: motions.values },
      opacity: { value: 1 },
      rooms: { value: this.rooms },
      speckle: { value: createSpeckle() },
    };
  }

  follow(light: Light): void {
    for (const name of COLOURS) this.uniforms[name]?.value.copy(light[name]);
  }
}

/** The same paint, for a version that is fading in or out. */
export class FadingMaterial extends ShaderMaterial {
  private share = { value: 0 };

  constructor({ vertexShader, fragmentShader, defines, uniforms }: ToyMaterial) {
    super({ vertexShader, fragmentShader, defines, lights: true, polygonOffset: true });
    this.blending = CustomBlending; // Blended, and still drawn before the toys and their shadows.
    this.uniforms = {
      ...uniforms,
      ...UniformsUtils.clone(UniformsLib.lights),
      opacity: this.share,
    };
  }

  follow({ opacity, isPastHalf }: Dissolve): void {
    this.share.value = opacity;
    // Where the two versions share a surface, the new one is always in front.
    this.polygonOffsetFactor = this.polygonOffsetUnits = isPastHalf ? 1 : -1;
  }
}

export function createShadowMaterial(): ShaderMaterial {
  const fragmentShader = "void main() { gl_FragColor = vec4(1.0); }";
  return new ShaderMaterial({ vertexShader: SHADOW_VERTEX, fragmentShader });
}
