/** What the shaders of wires, railway, life and weather have in common. */
import {
  type BufferGeometry,
  Color,
  type IUniform,
  MathUtils,
  Mesh,
  ShaderMaterial,
  type ShaderMaterialParameters,
  Vector3,
} from "three";
import type { SceneFrame } from "../frame";

/**
 * Shaders have only single precision, so their clock starts afresh this often, in seconds. Nothing
 * jumps then, as long as every motion goes through `turns`, `wave` or `rounds`.
 */
export const PERIOD = 3600;

const COMMON = /* glsl */ `
  uniform float clock, night, screenHeight;
  uniform uint seed;
  uniform vec3 lightDirection, direct, ambient, bounce;
  const float TAU = 6.2831853;

  // From 0 to 1, about so many times a second.
  float turns(float rate, float phase) {
    return fract(clock * round(rate * ${PERIOD}.0) / ${PERIOD}.0 + phase);
  }

  float wave(float rate, float phase) {
    return sin(TAU * turns(rate, phase));
  }

  // The number of the turn under way, and how far it has gone.
  vec2 rounds(float rate, float phase) {
    float count = round(rate * ${PERIOD}.0);
    float total = clock * count / ${PERIOD}.0 + phase;
    return vec2(mod(floor(total) + 0.5, count), fract(total));
  }

  // In whole numbers, since the sine of a large number differs from one GPU to the next.
  vec4 chance(float first, float second) {
    uint state = seed + uint(first) * 747796405u + uint(second) * 2891336453u;
    for (int stir = 0; stir < 2; stir++) state = (state ^ (state >> 16)) * 2246822519u;
    state ^= state >> 15;
    return vec4((uvec4(state) >> uvec4(0, 8, 16, 24)) & 255u) / 255.0;
  }

  vec3 lightOn(vec3 facing) {
    float sunny = max(dot(facing, lightDirection), 0.0);
    return mix(bounce, ambient, facing.y * 0.5 + 0.5) + direct * sunny;
  }

  vec3 airLight() {
    return ambient + direct * 0.45;
  }
`;

const VERTEX_TOOLS = /* glsl */ `
  attribute vec3 color;
  attribute vec4 tag;

  // Metres across a CSS pixel, at a point in view space.
  float pixelAt(vec3 view) {
    return max(-view.z, 0.1) * 2.0 / (projectionMatrix[1][1] * screenHeight);
  }

  // Rolls, pitches nose down, and then turns from +Z towards +X.
  mat3 attitude(float yaw, float pitch, float roll) {
    vec3 s = sin(vec3(yaw, pitch, roll));
    vec3 c = cos(vec3(yaw, pitch, roll));
    return mat3(c.x, 0, -s.x, 0, 1, 0, s.x, 0, c.x)
      * mat3(1, 0, 0, 0, c.y, s.y, 0, -s.y, c.y)
      * mat3(c.z, s.z, 0, -s.z, c.z, 0, 0, 0, 1);
  }
`;

/** For things coloured at their vertices. Without `centroid`, their edges would sparkle. */
export const TINTED = /* glsl */ `
  centroid varying vec4 tint;
  vec4 shade() {
    return tint;
  }
`;

const MAIN = /* glsl */ `
  void main() {
    gl_FragColor = shade();
    #include <tonemapping_fragment>
    #include <colorspace_fragment>
  }
`;

export interface Shading extends ShaderMaterialParameters {
  vertexShader: string;
  /** Defines `vec4 shade()`, in linear light. */
  fragmentShader: string;
  uniforms?: Record<string, IUniform>;
}

/** The wall clock as shaders read it. It stands still under reduced motion. */
function shaderClock({ wall, reducedMotion }: SceneFrame): number {
  return reducedMotion ? 0 : MathUtils.euclideanModulo(wall, PERIOD);
}

/** One draw call of a `Mesher`'s geometry, which its shader places, moves and lights. */
export class ShadedMesh extends Mesh<BufferGeometry, ShaderMaterial> {
  private readonly common = {
    clock: { value: 0 },
    seed: { value: 0 },
    night: { value: 0 },
    screenHeight: { value: 1 },
    lightDirection: { value: new Vector3() },
    direct: { value: new Color() },
    ambient: { value: new Color() },
    bounce: { value: new Color() },
  };

  private hasDrawn = false;

  constructor(geometry: BufferGeometry, shading: Shading) {
    super(geometry, new ShaderMaterial());
    this.material.setValues({
      ...shading,
      uniforms: { ...this.common, ...shading.uniforms },
      vertexShader: COMMON + VERTEX_TOOLS + shading.vertexShader,
      fragmentShader: COMMON + shading.fragmentShader + MAIN,
    });
    this.frustumCulled = false;
    this.matrixAutoUpdate = false;
  }

  /** With nothing to show it is still drawn once, so that the GPU has its shader ready. */
  set isEmpty(isEmpty: boolean) {
    this.visible = !(isEmpty && this.hasDrawn);
  }

  override onAfterRender(): void {
    this.hasDrawn = true;
  }

  follow(frame: SceneFrame): void {
    const { common } = this;
    const { light } = frame;
    common.clock.value = shaderClock(frame);
    common.seed.value = frame.seed >>> 0;
    common.night.value = light.night;
    common.screenHeight.value = frame.screenHeight;
    common.lightDirection.value = light.direction;
    common.direct.value = light.direct;
    common.ambient.value = light.ambient;
    common.bounce.value = light.bounce;
  }
}
