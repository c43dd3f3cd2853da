import { Group, Matrix4, Mesh, Quaternion, Skeleton, SkinnedMesh, Sphere, Vector3 } from "three";
import type { Activity, Look } from "../../wire.gen";
import type { Figure, FigureFrame, Performance, Toolkit } from "../figure";
import { act, fadeOf } from "./acting";
import { DETAIL, type FeltQuality, MARGIN } from "./detail";
import { Expression } from "./expression";
import { keepPawsOut } from "./hulls";
import { closeUps, type Model, type Repertoire } from "./library";
import { CLIPS, type ModelEntry } from "./manifest";
import { FeltMaterial } from "./material";
import { type Joint, Rig } from "./rig";
import { type Spring, springsFor } from "./springs";
import type { Throng } from "./throng";

/** Below this many pixels nobody could see a spring or a paw's exact place. */
const FINE_MOTION_FROM = 60;
/** How often a second a toy in the throng is posed, by its height in pixels. */
const posesASecond = (pixels: number) => (pixels < 30 ? 10 : pixels < 80 ? 15 : 30);
const SPEECH_BOB = 0.06;
const HAT_BONES = ["hat", "tuft1", "tuft2"];
/** Holds any toy in any clip, so that culling never has to skin the mesh. */
const BOUNDS = new Sphere(new Vector3(0, 0.65, 0), 1.05);

/** three.js wants a skeleton, though the shader reads the rig. */
const NO_BONES = new Skeleton();
const ACROSS = new Vector3(1, 0, 0);
const UP = new Vector3(0, 1, 0);

const nod = new Quaternion();
const size = new Vector3();
const axes = new Matrix4();

export class FeltFigure implements Figure {
  readonly root = new Group();
  readonly height: number;
  readonly body: SkinnedMesh;
  readonly toolkit: Toolkit;
  readonly rig: Rig;
  tools: Mesh[] = [];
  /** The joint that holds each tool. */
  private grips: Joint[] = [];
  readonly material = new FeltMaterial();
  private readonly springs: Spring[];
  private readonly expression: Expression;
  private equippedFor: Activity = "idle";
  private hat: Parameters<Throng["admit"]>[1] = null;
  private throng: Throng | null = null;
  private place = 0;
  private posedAt: number | null = null;
  private sincePosed = 0;

  /** `serial` tells figures apart, so that no two blink together. */
  constructor(
    look: Look,
    private readonly serial: number,
    private readonly entry: ModelEntry,
    private readonly model: Model,
    private readonly repertoire: Repertoire,
    private readonly quality: FeltQuality,
  ) {
    this.height = entry.height;
    this.toolkit = {
      geometries: [...repertoire.tools.values()],
      material: repertoire.toolMaterial,
    };
    this.rig = new Rig(model.joints);
    this.material.skin = this.rig.skin;
    this.springs = springsFor(this.rig, entry.springs, entry.scale);
    this.expression = new Expression(serial * 17.3);

    const hat = entry.looks[look]?.hat;
    if (hat) {
      const bones = HAT_BONES.map((name) => this.rig.joint(name).slot);
      this.hat = { colour: this.material.dyeHat(hat, bones), bones };
    }
    this.body = new SkinnedMesh(model.near.geometry, this.material.wear(model.near.maps));
    this.body.name = `felt ${look}`;
    this.body.bind(NO_BONES, new Matrix4());
    this.body.boundingSphere = BOUNDS;
    // It casts none: the island's shadow map is not redrawn as figures move.
    this.body.receiveShadow = true;
    this.body.scale.setScalar(entry.scale);
    this.body.updateMatrix();
    this.body.matrixAutoUpdate = false;
    this.root.add(this.body);
  }

  perform(performance: Performance, frame: FigureFrame): void {
    this.chooseDetail(frame);
    const throng = this.body.geometry === this.model.far.geometry ? this.throng : null;
    this.root.visible = throng === null;
    const hasMoved = this.followRoot();
    if (throng === null) {
      this.material.lamplight = frame.lamplight ?? 0;
      this.posedAt = null;
      this.pose(performance, frame);
    } else {
      const isPosed = this.poseInTurn(throng, performance, frame);
      throng.show(this.place);
      if (!(isPosed || hasMoved)) return;
      throng.stand(this.place, this.body.matrixWorld);
    }
    for (const tool of this.tools) tool.updateWorldMatrix(false, false, true);
  }

  pointOn(bone: string, offset: Vector3): Vector3 {
    this.rig.frameOf(this.rig.joint(bone), axes);
    return offset.applyMatrix4(axes).applyMatrix4(this.body.matrixWorld);
  }

  get isSharpening(): boolean {
    return closeUps.isComing(this.model);
  }

  /** Leaves the drawing of its far model to a throng, and of its tools to the caller. */
  join(throng: Throng): void {
    this.throng = throng;
    this.place = throng.admit(this.model, this.hat);
  }

  /** Returns whether it has been put somewhere else. Its root is placed in world coordinates. */
  private followRoot(): boolean {
    const { root } = this;
    root.updateMatrix();
    if (root.matrix.equals(root.matrixWorld) && this.posedAt !== null) return false;
    root.matrixWorld.copy(root.matrix);
    this.body.updateWorldMatrix(false, false, true);
    return true;
  }

  /** Far toys take turns, so that every frame has the same share of the work. */
  private poseInTurn(throng: Throng, performance: Performance, frame: FigureFrame): boolean {
    const turn = Math.floor(frame.time * posesASecond(frame.pixels) + this.serial / 12);
    this.sincePosed += frame.delta;
    if (turn === this.posedAt) return false;
    this.pose(performance, { ...frame, delta: this.sincePosed });
    this.posedAt = turn;
    this.sincePosed = 0;
    const shapeKeys = this.body.morphTargetInfluences ?? [];
    throng.pose(this.place, this.rig.skin, shapeKeys, frame.lamplight ?? 0);
    return true;
  }

  private pose(performance: Performance, frame: FigureFrame): void {
    const { rig } = this;
    act(this.repertoire.clips, performance, this.entry.scale, rig.pose);
    rig.hangPlumb(rig.joint("held"));
    const weights = this.body.morphTargetInfluences ?? [];
    this.expression.update(performance, frame, weights);
    // From above a snout hides the mouth, so the head bobs with each syllable, like a puppet's.
    rig.turn(rig.joint("head"), nod.setFromAxisAngle(ACROSS, -SPEECH_BOB * (weights[3] ?? 0)));
    if (performance.glance) {
      rig.turn(rig.joint("head"), nod.setFromAxisAngle(UP, performance.glance));
    }
    rig.strike();
    if (frame.pixels >= FINE_MOTION_FROM) {
      keepPawsOut(rig, this.model.hulls);
      for (const spring of this.springs) spring.update(frame.delta, this.body.matrixWorld);
    }
    this.equip(performance);
  }

  /** Geometry and textures stay loaded: they belong to the model, which others may share. */
  dispose(): void {
    this.root.removeFromParent();
    this.throng?.dismiss(this.place);
    this.material.dispose();
  }

  private chooseDetail({ pixels, time, staysFar }: FigureFrame): void {
    const { near, far } = this.model;
    const detail = DETAIL[this.quality];
    const wasNear = this.body.geometry === near.geometry;
    const isLarge = pixels * (wasNear ? MARGIN : 1) > detail.nearFrom;
    const level = isLarge && !staysFar ? near : far;
    if (level === far && !wasNear) return;
    const sharp = level === near && closeUps.ask(this.model, pixels, time, detail.closeUps);
    this.body.geometry = level.geometry;
    this.material.wear(sharp || level.maps);
  }

  /** In a cross-fade the old tools shrink away, then the new ones grow. */
  private equip(performance: Performance): void {
    const fade = fadeOf(performance);
    const { activity } = fade < 0.5 && performance.previous ? performance.previous : performance;
    if (activity !== this.equippedFor) this.takeUp(activity);
    const same = performance.previous?.activity === performance.activity;
    size.setScalar(same ? 1 : Math.max(Math.abs(2 * fade - 1), 0.001));
    for (const [index, tool] of this.tools.entries()) {
      this.rig.frameOf(this.grips[index] as Joint, tool.matrix).scale(size);
    }
  }

  private takeUp(activity: Activity): void {
    const { tools } = CLIPS[activity];
    this.equippedFor = activity;
    this.body.clear();
    this.grips = Object.keys(tools).map((bone) => this.rig.joint(bone));
    this.tools = Object.values(tools).map((name) => {
      const tool = new Mesh(this.repertoire.tools.get(name), this.repertoire.toolMaterial);
      tool.receiveShadow = true;
      tool.matrixAutoUpdate = false;
      tool.visible = this.throng === null;
      this.body.add(tool);
      return tool;
    });
  }
}
