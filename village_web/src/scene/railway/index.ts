/** The long walk: a cart at the true percentage of a storage check, its lamps and its sign. */
import { MathUtils, Matrix4, type Vector3 } from "three";
import type { Layout } from "../../wire.gen";
import type { Layer, SceneFacts, SceneFrame } from "../frame";
import { ShadedMesh } from "../life/shading";
import { Board } from "./board";
import { boardCorners, buildRailway } from "./model";
import { fragmentShader, vertexShader } from "./shader";
import { Track } from "./track";
import { lampsLit, walkOf } from "./walk";

/** How briskly the cart closes on a new report, per second. It never runs ahead of one. */
const EASING = 1.2;
const ARRIVED = 0.0005;

export class Railway implements Layer {
  readonly root: ShadedMesh;
  readonly uniforms = {
    cart: { value: new Matrix4() },
    lampsLit: { value: 0 },
    hasCart: { value: 1 },
    running: { value: 0 },
    paused: { value: 0 },
  };
  private track: Track;
  private board: Board;
  private corners: Vector3[];
  private walk = walkOf([]);
  private share = 0;
  private time = 0;

  constructor(layout: Layout, canvas = document.createElement("canvas")) {
    this.track = new Track(layout);
    this.corners = boardCorners(this.track);
    this.board = new Board(canvas);
    this.board.write(this.walk.wording);
    this.root = new ShadedMesh(buildRailway(this.track), {
      vertexShader,
      fragmentShader,
      uniforms: { ...this.uniforms, board: { value: this.board.texture } },
      transparent: true,
    });
    // After smoke and fog, in which its glows would cut holes, and before the signs of trouble.
    this.root.renderOrder = 10.5;
  }

  /** The corners of its board, while that has something to tell. */
  get noticeCorners(): Vector3[] {
    const { state, wording } = this.walk;
    return state !== "parked" || wording.alarm ? this.corners : [];
  }

  show({ storage }: SceneFacts): void {
    const walk = walkOf(storage);
    // Only progress within one check is a journey. Anything else would pass through false places.
    const continues = walk.id === this.walk.id && this.walk.share !== null;
    const share = walk.share ?? 0;
    if (!continues || share < this.share) this.share = share;
    this.walk = walk;
    this.board.write(walk.wording);
  }

  update(frame: SceneFrame): void {
    const { uniforms, walk } = this;
    const target = walk.share ?? 0;
    this.share = MathUtils.damp(this.share, target, EASING, Math.abs(frame.time - this.time));
    if (frame.reducedMotion || target - this.share < ARRIVED) this.share = target;
    this.time = frame.time;

    this.track.frameAt(this.share, uniforms.cart.value);
    uniforms.lampsLit.value = lampsLit(this.share);
    uniforms.hasCart.value = Number(walk.share !== null);
    uniforms.running.value = Number(walk.state === "running");
    uniforms.paused.value = Number(walk.state === "paused");
    this.root.follow(frame);
  }
}
