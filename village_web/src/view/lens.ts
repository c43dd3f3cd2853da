/** From scene to screen: a soft shoulder on the highlights, depth blur, bloom and a vignette. */
import {
  CustomToneMapping,
  DepthTexture,
  HalfFloatType,
  MathUtils,
  type Object3D,
  type PerspectiveCamera,
  type Scene,
  ShaderChunk,
  ShaderMaterial,
  type Texture,
  Vector2,
  Vector4,
  type WebGLRenderer,
  WebGLRenderTarget,
} from "three";
import { FullScreenQuad } from "three/addons/postprocessing/Pass.js";

// Linear up to a soft shoulder, with no toe: the stock curves either crush or bleach painted colour.
ShaderChunk.tonemapping_pars_fragment = /* glsl */ `
  vec3 CustomToneMapping(vec3 color) {
    color += max(max(color.r, max(color.g, color.b)) - 1.0, 0.0) * 0.04;
    return min(color, 0.55) + 0.45 * (1.0 - exp(-max(color - 0.55, 0.0) / 0.45));
  }
`;

const VERTEX = /* glsl */ `
  varying vec2 place;
  void main() {
    place = uv;
    gl_Position = vec4(position.xy, 0.0, 1.0);
  }
`;

const BLUR = /* glsl */ `
  uniform sampler2D map;
  uniform vec2 reach;
  uniform float cut;
  varying vec2 place;

  void main() {
    vec3 sum = vec3(0.0);
    for (float tap = 0.5; tap < 12.0; tap++) {
      vec2 spiral = sqrt(tap / 12.0) * vec2(cos(tap * 2.4), sin(tap * 2.4));
      sum += clamp(texture2D(map, place + reach * spiral).rgb - cut, 0.0, 8.0);
    }
    gl_FragColor = vec4(sum / 12.0, 1.0);
  }
`;

const COMPOSITE = /* glsl */ `
  #include <packing>
  uniform sampler2D sharp, soft, halo, depth;
  uniform vec4 range; // Near, far, the distance in focus, and how far from that is sharp.
  uniform vec2 reach;
  uniform float blur, bloom;
  varying vec2 place;

  float blurAt(vec2 where) {
    float away = -perspectiveDepthToViewZ(texture2D(depth, where).x, range.x, range.y);
    // The backdrop stays sharp, for the sake of the moon and stars.
    if (away > range.y * 0.9) return 0.0;
    return smoothstep(0.55, 1.5, abs(away - range.z) / range.w);
  }

  void main() {
    vec3 color = texture2D(sharp, place).rgb;
    if (blur > 0.0) {
      float share = min(blurAt(place), min(blurAt(place + reach), blurAt(place - reach)));
      color = mix(color, texture2D(soft, place).rgb, blur * share);
    }
    if (bloom > 0.0) color += texture2D(halo, place).rgb * bloom * 3.0;
    gl_FragColor = vec4(color * (1.0 - 0.45 * dot(place - 0.5, place - 0.5)), 1.0);
    #include <tonemapping_fragment>
    #include <colorspace_fragment>
    // A little noise keeps the sky's gradient from banding.
    gl_FragColor.rgb += (fract(52.98 * fract(dot(gl_FragCoord.xy, vec2(0.0671, 0.00584)))) - 0.5) / 255.0;
  }
`;

/** Radii, as shares of the picture's height. */
const SOFT_RADIUS = 0.003;
const BRIGHT_RADIUS = 0.007;
const HALO_RADIUS = 0.016;
/** With fewer metres than this in focus, the rest is blurred more, up to so many times. */
const SHALLOW = 6;
const MOST_SOFTENED = 2.2;
const GLOWS_ABOVE = 0.95;

export interface Look {
  /** Metres from the lens to what is sharp, and from there to what is not, if a shot says. */
  focus: { distance: number; depth?: number };
  blur: boolean;
  /** Zero for none. */
  bloom: number;
}

export interface Lens {
  resize(): void;
  /** Compiles an object's shaders in the background, as they will be used. */
  prepare(object: Object3D, camera: PerspectiveCamera, scene: Scene): Promise<unknown>;
  render(scene: Scene, camera: PerspectiveCamera, look: Look): void;
}

/** Straight onto the canvas, in no more passes than the scene's own. */
export function plainLens(renderer: WebGLRenderer): Lens {
  renderer.toneMapping = CustomToneMapping;
  return {
    resize() {},
    prepare: (object, camera, scene) => renderer.compileAsync(object, camera, scene),
    render: (scene, camera) => renderer.render(scene, camera),
  };
}

const buffer = () => new WebGLRenderTarget(1, 1, { type: HalfFloatType, depthBuffer: false });

function pass<Uniforms extends ShaderMaterial["uniforms"]>(
  fragmentShader: string,
  uniforms: Uniforms,
) {
  const options = { uniforms, vertexShader: VERTEX, fragmentShader, depthTest: false };
  return { quad: new FullScreenQuad(new ShaderMaterial(options)), uniforms };
}

/** The scene always goes through a buffer, so that shedding an effect recompiles no shader. */
export class ToyLens implements Lens {
  private sharp = new WebGLRenderTarget(1, 1, {
    type: HalfFloatType,
    samples: 4,
    depthTexture: new DepthTexture(1, 1),
  });
  private soft = buffer();
  private bright = buffer();
  private halo = buffer();
  private blur = pass(BLUR, {
    map: { value: null as Texture | null },
    reach: { value: new Vector2() },
    cut: { value: 0 },
  });
  private composite = pass(COMPOSITE, {
    sharp: { value: this.sharp.texture },
    depth: { value: this.sharp.depthTexture },
    soft: { value: this.soft.texture },
    halo: { value: this.halo.texture },
    range: { value: new Vector4() },
    reach: { value: new Vector2() },
    blur: { value: 0 },
    bloom: { value: 0 },
  });

  constructor(private renderer: WebGLRenderer) {
    renderer.toneMapping = CustomToneMapping;
  }

  resize(): void {
    const { x, y } = this.renderer.getDrawingBufferSize(new Vector2());
    this.sharp.setSize(x, y);
    this.soft.setSize(Math.ceil(x / 2), Math.ceil(y / 2));
    for (const small of [this.bright, this.halo]) small.setSize(Math.ceil(x / 4), Math.ceil(y / 4));
  }

  prepare(object: Object3D, camera: PerspectiveCamera, scene: Scene): Promise<unknown> {
    this.renderer.setRenderTarget(this.sharp);
    return this.renderer.compileAsync(object, camera, scene);
  }

  render(scene: Scene, camera: PerspectiveCamera, { focus, blur, bloom }: Look): void {
    const { renderer } = this;
    renderer.setRenderTarget(this.sharp);
    renderer.render(scene, camera);
    const depth = focus.depth ?? 0.16 * focus.distance + 7;
    const radius = SOFT_RADIUS * MathUtils.clamp(SHALLOW / depth, 1, MOST_SOFTENED);
    if (blur || bloom > 0) this.blurInto(this.soft, this.sharp, radius);
    if (bloom > 0) {
      this.blurInto(this.bright, this.soft, BRIGHT_RADIUS, GLOWS_ABOVE);
      this.blurInto(this.halo, this.bright, HALO_RADIUS);
    }
    const { quad, uniforms } = this.composite;
    uniforms.range.value.set(camera.near, camera.far, focus.distance, depth);
    uniforms.reach.value.set(radius / camera.aspect / 2, radius / 2);
    uniforms.blur.value = Number(blur);
    uniforms.bloom.value = bloom;
    renderer.setRenderTarget(null);
    quad.render(renderer);
  }

  private blurInto(to: WebGLRenderTarget, from: WebGLRenderTarget, radius: number, cut = 0): void {
    const { quad, uniforms } = this.blur;
    uniforms.map.value = from.texture;
    uniforms.reach.value.set((radius * to.height) / to.width, radius);
    uniforms.cut.value = cut;
    this.renderer.setRenderTarget(to);
    quad.render(this.renderer);
  }
}
