/** The renderer, set up for a quality tier and kept within what the device can do. */
import {
  Material,
  Mesh,
  type Object3D,
  PerspectiveCamera,
  type Scene,
  Texture,
  Vector2,
  WebGLRenderer,
  WebGLRenderTarget,
} from "three";
import { EFFECTS, type Effect, type Quality } from "../quality";
import { Governor } from "./governor";
import { type Lens, type Look, plainLens, ToyLens } from "./lens";

interface Tier {
  pixelRatio: number;
  /** A large screen is drawn at less than its own density, rather than with more than this. */
  megapixels: number;
  without: Effect[];
}

const TIERS: Record<Quality, Tier> = {
  simple: {
    pixelRatio: 1.5,
    megapixels: 2.2,
    without: ["small_life", "depth_blur", "bloom", "birds", "near_detail", "fine_weather"],
  },
  low: { pixelRatio: 1.5, megapixels: 2.2, without: ["small_life", "depth_blur", "bloom"] },
  medium: { pixelRatio: 2, megapixels: 4.2, without: [] },
  high: { pixelRatio: 2.5, megapixels: 9, without: [] },
};

/** Far below the island, and looking away from it. */
const BLIND = new PerspectiveCamera(1, 1, 1, 2).translateY(-1000);

export class Projector {
  readonly renderer: WebGLRenderer;
  readonly canvas: HTMLCanvasElement;
  frames = 0;
  private lens: Lens;
  private governor: Governor;
  private nowhere = new WebGLRenderTarget(1, 1);
  private size = new Vector2(1, 1);

  constructor(private quality: Quality) {
    this.renderer = new WebGLRenderer({ antialias: quality === "simple" });
    this.renderer.info.autoReset = false; // A frame's figures cover all of its passes.
    Object.assign(this.renderer.shadowMap, { enabled: true, autoUpdate: false });
    this.lens = quality === "simple" ? plainLens(this.renderer) : new ToyLens(this.renderer);
    this.governor = new Governor(EFFECTS.filter((name) => !TIERS[quality].without.includes(name)));
    this.canvas = this.renderer.domElement;
    this.canvas.setAttribute("role", "img");
    this.canvas.setAttribute("aria-label", "The island");
    this.canvas.addEventListener("webglcontextrestored", () => this.redrawShadows());
  }

  get effects(): ReadonlySet<Effect> {
    return this.governor.effects;
  }

  measure(interval: number, now: number): void {
    if (this.governor.measure(interval, now)) this.resize(this.size.x, this.size.y);
  }

  resize(width: number, height: number): void {
    const { pixelRatio, megapixels } = TIERS[this.quality];
    const most = Math.sqrt((megapixels * 1e6) / (width * height));
    const share = this.effects.has("full_resolution")
      ? 1
      : this.effects.has("half_resolution")
        ? 0.75
        : 0.55;
    const ratio = Math.min(devicePixelRatio, pixelRatio, most) * share;
    // Setting a canvas's size clears it, even when the size is the same.
    if (ratio === this.renderer.getPixelRatio() && width === this.size.x && height === this.size.y)
      return;
    this.size.set(width, height);
    this.renderer.setDrawingBufferSize(width, height, ratio);
    this.lens.resize();
  }

  /** Compiles shaders and uploads textures ahead, so that nothing stutters when it first appears. */
  async prepare(object: Object3D, camera: PerspectiveCamera, scene: Scene): Promise<void> {
    await this.lens.prepare(object, camera, scene);
    // three.js looks a program's uniforms up at its first use, and waits for the GPU as it does.
    for (const program of this.renderer.info.programs ?? []) program.getUniforms();
    object.traverse((child) => {
      const map =
        child instanceof Mesh &&
        child.material instanceof Material &&
        Reflect.get(child.material, "map");
      if (map instanceof Texture) this.renderer.initTexture(map);
    });
  }

  /** Returns false if the frame went on shadows, and the picture is still to be drawn. */
  render(scene: Scene, camera: PerspectiveCamera, focus: Look["focus"], bloom: number): boolean {
    const { renderer, effects } = this;
    renderer.info.reset();
    this.frames++;
    if (this.quality === "simple" && renderer.shadowMap.needsUpdate) {
      // The weakest devices are never asked for shadows and picture in one frame.
      renderer.setRenderTarget(this.nowhere);
      renderer.render(scene, BLIND);
      renderer.setRenderTarget(null);
      return false;
    }
    const look = {
      focus,
      blur: effects.has("depth_blur"),
      bloom: effects.has("bloom") ? bloom : 0,
    };
    this.lens.render(scene, camera, look);
    return true;
  }

  redrawShadows(): void {
    this.renderer.shadowMap.needsUpdate = true;
  }
}
