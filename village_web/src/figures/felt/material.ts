import {
  Color,
  MeshStandardMaterial,
  type Texture,
  Vector3,
  type WebGLProgramParametersWithUniforms,
} from "three";
import { fibres } from "./fibres";
import { BONES } from "./manifest";
import type { Maps } from "./maps";

// As in blender/cast/model.py.
const RELIEF_RANGE = 0.024;
const SWATCH = 1 / 32;

const VARYINGS = /* glsl */ `
  varying vec3 vRest, vRestNormal, vDye;
  varying vec3 vTuft; // across the fan, up it, and a seed; all zero on the rest of the toy
`;

// Uniforms reach the GPU in one call, where three.js's texture of bones takes eight.
const BONES_HEAD = /* glsl */ `
  uniform mat4 bones[${BONES.length}];
  const mat4 bindMatrix = mat4(1.0), bindMatrixInverse = mat4(1.0);
  mat4 getBoneMatrix(float slot) {
    return bones[int(slot)];
  }
`;

const VERTEX_HEAD = /* glsl */ `${VARYINGS}
  uniform vec3 hatColour, hatBones;
  #ifdef USE_SKINNING
    attribute vec2 uv1;
  #endif
`;

const VERTEX = /* glsl */ `
  // Thread follows the shape keys, or an opening mouth would stretch its twist into stripes.
  vRest = uv.y < ${SWATCH} ? transformed : position;
  vRestNormal = normal;
  vDye = vec3(1.0);
  vTuft = vec3(0.0);
  #ifdef USE_SKINNING
    if (any(equal(hatBones, vec3(skinIndex.x)))) vDye = hatColour;
  #endif
`;

// A tuft from blender/cast/strays.py opens into a fan that faces the lens, if it is on the outline.
const OPEN_TUFT = /* glsl */ `
  #ifdef USE_SKINNING
    float corner = floor(uv1.x * 4.0 + 0.5);
    if (corner > 0.0) {
      vec3 outward = normalize(transformedNormal), toLens = normalize(-mvPosition.xyz);
      float size = length(modelViewMatrix[0].xyz) * smoothstep(0.5, 0.3, abs(dot(outward, toLens)));
      vec3 sideways = normalize(cross(outward, toLens));
      vec2 fan = corner < 1.5 ? vec2(0.0) : vec2(corner < 2.5 ? 1.0 : -1.0, 1.0);
      mvPosition.xyz += size * (0.036 * fan.x * sideways + (0.04 * fan.y - 0.023) * outward);
      gl_Position = projectionMatrix * mvPosition;
      vTuft = vec3(fan, 1.0 + 20.0 * fract(dot(uv, vec2(127.1, 311.7))));
    }
  #endif
`;

const FRAGMENT_HEAD = /* glsl */ `${VARYINGS}
  uniform sampler2D relief, fibres;
  uniform float lamplight;
  // Projected from three sides in the rest pose, so it has no seams and never swims.
  float fibre(vec3 p, vec3 facing) {
    vec3 sides = vec3(texture2D(fibres, p.yz).r, texture2D(fibres, p.zx).r, texture2D(fibres, p.xy).r);
    return 2.0 * dot(facing, sides) - 1.0;
  }
  float heightAt(vec2 offset) {
    return texture2D(relief, vMapUv + offset).r;
  }
`;

const COLOUR = /* glsl */ `
  // Flat-coloured parts point at a strip of swatches, whose height says what they are made of.
  float trim = step(vMapUv.y, ${SWATCH});
  float code = heightAt(vec2(0.0));
  float glow = trim * step(0.75, code);
  float gloss = trim * step(0.25, code) - glow;
  float wool = 1.0 - glow - gloss;
  diffuseColor.rgb *= vDye;

  vec3 facing = pow(abs(normalize(vRestNormal)), vec3(6.0));
  facing /= facing.x + facing.y + facing.z;
  float grain = fibre(vRest * 2.5, facing) * wool;
  float mottle = fibre(vRest * 0.7 + 0.37, facing) * wool;
  float pale = smoothstep(0.2, 0.7, diffuseColor.g); // grain on white felt reads as dirt
  diffuseColor.rgb *= 1.0 + (0.62 * grain + 0.34 * mottle) * (1.0 - 0.58 * pale);
  diffuseColor.rgb += 0.08 * max(grain, 0.0);

  // The twist of thread, and the coarser satin stitch of whatever glows.
  float pitch = mix(620.0, 400.0, glow);
  float closeness = saturate(1.5 - 0.8 * pitch * length(fwidth(vRest)));
  float twist = trim * (1.0 - gloss) * closeness * sin(pitch * (vRest.x + vRest.y));
  diffuseColor.rgb *= 1.0 + 0.18 * twist - 0.08 * glow * closeness;
`;

const SURFACE = /* glsl */ `
  vec2 texel = max(1.0 / vec2(textureSize(relief, 0)), 0.5 * fwidth(vMapUv));
  vec2 slope = (1.0 - trim) * ${RELIEF_RANGE} / (2.0 * texel) * vec2(
    heightAt(vec2(texel.x, 0.0)) - heightAt(vec2(-texel.x, 0.0)),
    heightAt(vec2(0.0, texel.y)) - heightAt(vec2(0.0, -texel.y)));
  float nap = 0.0008 * grain + 0.0012 * mottle + 0.0006 * twist;
  vec2 rise = vec2(dot(slope, dFdx(vMapUv)) + dFdx(nap), dot(slope, dFdy(vMapUv)) + dFdy(nap));
  vec3 stepX = dFdx(-vViewPosition), stepY = dFdy(-vViewPosition);
  // Heights are in toy units, and the toy may be drawn at any size.
  rise *= (length(stepX) + length(stepY)) / max(length(dFdx(vRest)) + length(dFdy(vRest)), 1e-6);
  vec3 acrossY = cross(stepY, normal), acrossX = cross(normal, stepX);
  float area = dot(stepX, acrossY);
  vec3 tilt = (1.0 - trim) * step(vTuft.z, 0.5) * (rise.x * acrossY + rise.y * acrossX) * sign(area) / max(abs(area), 1e-12);

  vec3 toEye = normalize(vViewPosition);
  float rim = pow(1.0 - saturate(dot(normal, toEye)), 1.8);
  float lensward = max(normal.z, 0.0);
  normal = normalize(normal - tilt / max(1.0, length(tilt)));
  roughnessFactor = mix(1.0, 0.22, gloss);
  // Loose fibres catch the light along the outline.
  diffuseColor.rgb = mix(diffuseColor.rgb, sqrt(diffuseColor.rgb) * 0.95, wool * rim * (0.3 + grain));

  // Buttons reflect a pretend window, which needs no environment map.
  vec3 mirrored = reflect(-toEye, normal);
  float window = gloss * smoothstep(0.6, 0.8, dot(mirrored, vec3(-0.4, 0.75, 0.52)));
  diffuseColor.rgb *= mix(1.0, 0.45 + 0.6 * smoothstep(-0.5, 0.4, mirrored.y), gloss);
  totalEmissiveRadiance = glow * (0.95 - 0.5 * rim) * diffuseColor.rgb;
  diffuseColor.rgb *= 1.0 - 0.8 * glow;
`;

const LIGHT = /* glsl */ `
  reflectedLight.directSpecular *= mix(0.1, 1.0, gloss);
  reflectedLight.indirectSpecular *= gloss;
  // Wool scatters light into its own shade. It follows the sky, so nobody glows at night.
  vec3 sky = irradiance;
  #if NUM_HEMI_LIGHTS > 0
    sky = hemisphereLights[0].skyColor;
  #endif
  // A warm fill from the lens keeps faces readable, and matters more as the sky dims.
  float fill = mix(0.4, 0.09, saturate(sky.g / 1.3)) * (0.25 + 0.75 * lensward);
  reflectedLight.indirectDiffuse += fill * vec3(1.0, 0.86, 0.66) * diffuseColor.rgb;
  reflectedLight.indirectDiffuse += lamplight * vec3(0.75, 0.42, 0.14) * (0.6 + 0.4 * normal.y) * diffuseColor.rgb;
  vec3 scattered = wool * (0.02 + 0.05 * pale + 0.14 * rim) * diffuseColor.rgb;
  reflectedLight.indirectDiffuse += 0.65 * sky * (scattered + window * (0.035 + 0.6 * diffuseColor.rgb));
`;

// All of a fan is cut away but for a few curling hairs of uneven length.
const HAIRS = /* glsl */ `
  float lane = 4.0 * vTuft.x / max(vTuft.y, 0.01);
  float lanePixel = length(vec2(dFdx(lane), dFdy(lane))), fanPixel = fwidth(vTuft.y);
  if (vTuft.z > 0.5) {
    vec2 luck = sin(floor(lane) * vec2(12.9, 7.3) + vTuft.z * vec2(5.0, 3.0));
    float along = length(vTuft.xy * vec2(0.5, 1.0));
    float curl = 0.42 * sin(luck.y * 14.0 * along + vTuft.z);
    // From afar they would only flicker, so they draw back into the felt.
    float reach = (0.72 + 0.28 * luck.x * abs(luck.x)) * smoothstep(0.2, 0.03, fanPixel);
    if (along > reach || abs(fract(lane) - 0.5 - curl) > 0.36 * lanePixel) discard;
    outgoingLight = 1.15 * outgoingLight + 0.2 * dot(outgoingLight, vec3(0.33)); // light gets through
  }
`;

// Cream felt in full sun would burn out and lose its stitches.
const SHOULDER = /* glsl */ `
  #ifndef TONE_MAPPING
    float peak = max(max(outgoingLight.r, outgoingLight.g), max(outgoingLight.b, 1e-4));
    if (peak > 0.65) outgoingLight *= mix((1.0 - 0.35 * exp((0.65 - peak) / 0.35)) / peak, 1.0, glow);
  #endif
`;

/** Felt, thread, buttons and lamps in one material, so that a toy is one draw call. */
export class FeltMaterial extends MeshStandardMaterial {
  private readonly felt = {
    relief: { value: null as Texture | null },
    fibres: { value: fibres() },
    bones: { value: null as Float32Array | null },
    lamplight: { value: 0 },
    hatColour: { value: new Color() },
    hatBones: { value: new Vector3(-1, -1, -1) },
  };

  set lamplight(share: number) {
    this.felt.lamplight.value = share;
  }

  /** A rig's matrices, which are read afresh for each frame. */
  set skin(matrices: Float32Array) {
    this.felt.bones.value = matrices;
  }

  /** Has any material's shader follow the same bones. */
  lendBones(shader: WebGLProgramParametersWithUniforms): void {
    if (!shader.skinning) return;
    shader.uniforms.bones = this.felt.bones;
    shader.vertexShader = shader.vertexShader.replace(
      "#include <skinning_pars_vertex>",
      BONES_HEAD,
    );
  }

  wear(maps: Maps): this {
    this.map = maps.colour;
    this.felt.relief.value = maps.relief;
    return this;
  }

  /** Dyes whatever hangs from three bones, and gives the dye. */
  dyeHat(colour: string, bones: number[]): Color {
    // The hat is sewn in pale grey, so that its stitches can be paler still.
    this.felt.hatColour.value.set(colour).multiplyScalar(1.3);
    this.felt.hatBones.value.fromArray(bones);
    return this.felt.hatColour.value;
  }

  override onBeforeCompile(shader: WebGLProgramParametersWithUniforms): void {
    Object.assign(shader.uniforms, this.felt);
    this.lendBones(shader);
    shader.vertexShader = (VERTEX_HEAD + shader.vertexShader)
      .replace("#include <morphtarget_vertex>", `$&${VERTEX}`)
      .replace("#include <project_vertex>", `$&${OPEN_TUFT}`);
    shader.fragmentShader = shader.fragmentShader
      .replace("void main() {", `${FRAGMENT_HEAD}$&`)
      .replace("#include <map_fragment>", `$&${COLOUR}`)
      .replace("#include <normal_fragment_maps>", SURFACE)
      .replace("#include <lights_fragment_end>", `$&${LIGHT}`)
      .replace("#include <opaque_fragment>", `${HAIRS}${SHOULDER}$&`);
  }
}
