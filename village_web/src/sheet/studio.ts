import {
  CircleGeometry,
  DirectionalLight,
  HemisphereLight,
  MathUtils,
  Mesh,
  MeshDepthMaterial,
  PerspectiveCamera,
  Scene,
  ShadowMaterial,
  WebGLRenderer,
} from "three";
import { loadFeltFigure } from "../figures/felt";
import { hasEyesShut } from "../figures/felt/expression";
import type { FeltFigure } from "../figures/felt/feltFigure";
import { closeUps } from "../figures/felt/library";
import { CLIPS, modelOf } from "../figures/felt/manifest";
import type { FigureFrame, Performance } from "../figures/figure";
import type { Activity, Expression, Look } from "../wire.gen";

export interface Shot {
  look: Look;
  label?: string;
  /** Degrees that the toy turns to its left. */
  turn?: number;
  activity?: Activity;
  /** How far through the clip, from 0 to 1. */
  phase?: number;
  /** Play this first, then the change of activity, so that fades and springs show. */
  after?: Activity;
  expression?: Expression;
  blink?: number;
  talk?: number;
  /** `toy` fills the frame with any toy; `scale` keeps their sizes true to each other. */
  framing?: "toy" | "scale" | "action" | "face";
  /** The height on screen that the figure is told it has. */
  pixels?: number;
}

const LENS_DEGREES = 16;
const FRAME_SECONDS = 1 / 60;
const RUN_UP_FRAMES = 70;

export function performanceOf(shot: Shot): Performance {
  const { activity = "idle", phase = 0, expression = "neutral" } = shot;
  const { seconds, stride } = CLIPS[activity];
  return {
    activity,
    elapsed: phase * seconds,
    previous: null,
    distance: phase * stride * modelOf(shot.look).entry.scale,
    speed: stride ? 1 : 0,
    expression,
    talking: false,
  };
}

/** Plays `before` frame by frame, stops dead at the origin, and goes on to the shot's moment. */
function rehearse(figure: FeltFigure, shot: Shot, before: Activity, frame: FigureFrame): void {
  const final = performanceOf(shot);
  const pace = CLIPS[before].stride ? 1.2 : 0;
  for (let step = -RUN_UP_FRAMES; step * FRAME_SECONDS <= final.elapsed; step++) {
    const [seconds, behind] = [step * FRAME_SECONDS, Math.min(step * FRAME_SECONDS, 0) * pace];
    const earlier = { activity: before, elapsed: seconds + RUN_UP_FRAMES * FRAME_SECONDS };
    const acting = step < 0 ? { ...earlier, speed: pace } : { elapsed: seconds, previous: earlier };
    figure.root.position.set(0, 0, behind).applyEuler(figure.root.rotation);
    const delta = step === -RUN_UP_FRAMES ? 0 : FRAME_SECONDS;
    figure.perform({ ...final, ...acting, distance: behind }, { ...frame, delta });
  }
}

/** The height to look at and how much to take in, in metres. */
function view({ look, framing = "toy" }: Shot): [number, number] {
  const { scale, top } = modelOf(look).entry;
  if (framing === "scale") return [0.78, 1.8];
  if (framing === "action") return [0.58 * top, 1.36 * top];
  if (framing === "face") {
    // From the chest to above the tallest hat or antenna.
    const [low, high] = [0.4 * scale, Math.max(1.16 * scale, 1.045 * top)];
    return [(low + high) / 2, high - low];
  }
  return [top * 0.5, top * 1.14];
}

/** Photographs one toy at a time, lit like the island at noon: one sun and the sky. */
export class Studio {
  readonly renderer = new WebGLRenderer({ antialias: true, alpha: true });
  private readonly scene = new Scene();
  private readonly camera = new PerspectiveCamera(LENS_DEGREES, 1, 0.5, 30);
  private readonly figures = new Map<Look, FeltFigure>();
  private readonly floor = new Mesh(
    new CircleGeometry(4).rotateX(-Math.PI / 2),
    new ShadowMaterial({ opacity: 0.2 }),
  );
  private clock = 0;

  constructor() {
    this.renderer.shadowMap.enabled = true;
    const sun = new DirectionalLight("#ffefd0", 2.3);
    sun.position.set(-2.3, 4.4, 4.2);
    sun.castShadow = true;
    Object.assign(sun.shadow, { radius: 5, normalBias: 0.02, bias: -0.002 });
    Object.assign(sun.shadow.camera, { left: -1.6, right: 1.6, top: 2, bottom: -1.2, far: 12 });
    this.floor.receiveShadow = true;
    this.scene.add(sun, this.floor, new HemisphereLight("#e2e8ff", "#d2c4c3", 1.75));
  }

  async figure(look: Look): Promise<FeltFigure> {
    const known = this.figures.get(look);
    if (known) return known;
    const figure = await loadFeltFigure(look, "medium");
    const shadow = new MeshDepthMaterial();
    shadow.onBeforeCompile = (shader) => figure.material.lendBones(shader);
    figure.body.customDepthMaterial = shadow;
    this.figures.set(look, figure);
    return figure;
  }

  /** The picture lasts until the next one is taken. */
  async photograph(shot: Shot, width: number, height: number): Promise<HTMLCanvasElement> {
    const figure = await this.figure(shot.look);
    const [middle, span] = view(shot);
    figure.root.rotation.y = MathUtils.degToRad(shot.turn ?? 0);
    this.clock += 10; // so that earlier sitters give up their full-size textures
    const pixels = shot.pixels ?? (height * figure.height) / span;
    const frame = { time: this.clock, delta: 0, pixels };
    figure.perform(performanceOf(shot), frame);
    await closeUps.settled();
    figure.perform(performanceOf(shot), frame);
    if (shot.after) rehearse(figure, shot, shot.after, frame);
    const weights = figure.body.morphTargetInfluences ?? [];
    weights[0] = shot.blink ?? Number(hasEyesShut(performanceOf(shot)));
    weights[3] = shot.talk ?? weights[3] ?? 0;

    const distance = span / 2 / Math.tan(MathUtils.degToRad(LENS_DEGREES / 2));
    this.camera.aspect = width / height;
    this.camera.updateProjectionMatrix();
    this.camera.position.set(0, middle + distance * 0.12, distance);
    this.camera.lookAt(0, middle, 0);
    this.floor.visible = shot.framing !== "face";
    figure.root.traverse((part) => {
      part.castShadow = true;
    });
    this.scene.add(figure.root);
    const canvas = this.renderer.domElement;
    if (canvas.width !== width || canvas.height !== height) {
      this.renderer.setSize(width, height, false);
    }
    this.renderer.render(this.scene, this.camera);
    figure.root.removeFromParent();
    return canvas;
  }
}
