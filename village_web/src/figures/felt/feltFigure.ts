import { Group, Matrix4, Mesh, SkinnedMesh, Sphere, Vector3 } from "three";
import type { Activity, Look } from "../../wire.gen";
import type { Figure, FigureFrame, Performance, Toolkit } from "../figure";
import { act, fadeOf } from "./acting";
import { DETAIL, type FeltQuality, MARGIN } from "./detail";
import { Expression } from "./expression";
import { keepPawsOut } from "./hulls";
import { closeUps, type Model, type Repertoire } from "./library";
import { CLIPS, type ModelEntry } from "./manifest";
import { FeltMaterial } from "./material";
import { restPose } from "./pose";
import { Rig } from "./rig";
import { hangPlumb, type Spring, springsFor } from "./springs";
import type { Throng } from "./throng";

/** Below this many pixels nobody could see a spring or a paw's exact place. */
const FINE_MOTION_FROM = 60;
/** How often a second a toy in the throng is posed, by its height in pixels. */
const posesASecond = (pixels: number) => (pixels < 30 ? 10 : pixels < 80 ? 15 : 30);
const SPEECH_BOB = 0.06;
const PAWS = ["pawL", "pawR"];
const HAT_BONES = ["hat", "tuft1", "tuft2"];
/** Holds any toy in any clip, so that culling never has to skin the mesh. */
const BOUNDS = new Sphere(new Vector3(0, 0.65, 0), 1.05);

const pose = restPose();
const ground = new Vector3();
const moved = new Matrix4();

export class FeltFigure implements Figure {
  readonly root = new Group();
  readonly height: number;
  readonly body: SkinnedMesh;
  readonly toolkit: Toolkit;
  tools: Mesh[] = [];
  private readonly material = new FeltMaterial();
  private readonly rig: Rig;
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
    this.rig = new Rig(model.skeleton);
    this.springs = springsFor(this.rig, entry.springs, entry.scale);
    this.expression = new Expression(serial * 17.3);

    const hat = entry.looks[look]?.hat;
    const names = model.skeleton.bones.map((bone) => bone.name);
    if (hat) {
      const bones = HAT_BONES.map((name) => names.indexOf(name));
      this.hat = { colour: this.material.dyeHat(hat, bones), bones };
    }
    this.body = new SkinnedMesh(model.near.geometry, this.material.wear(model.near.maps));
    this.body.name = `felt ${look}`;
    this.body.bind(this.rig.skeleton, new Matrix4());
    this.body.boundingSphere = BOUNDS;
    // It casts none: the island's shadow map is not redrawn as figures move.
    this.body.receiveShadow = true;
    this.body.scale.setScalar(entry.scale);
    this.root.add(this.body.add(this.rig.bone("root")));
    this.rig.strike(restPose());
  }

  perform(performance: Performance, frame: FigureFrame): void {
    this.chooseDetail(frame);
    const lamplight = frame.lamplight ?? 0;
    const throng = this.body.geometry === this.model.far.geometry ? this.throng : null;
    this.body.visible = throng === null;
    if (throng === null) {
      this.material.lamplight = lamplight;
      this.posedAt = null;
      this.pose(performance, frame);
      return;
    }
    // They take turns, so that every frame has the same share of the work.
    const rate = posesASecond(frame.pixels);
    const turn = Math.floor(frame.time * rate + this.serial / 12);
    this.sincePosed += frame.delta;
    if (turn === this.posedAt) {
      this.carryAlong();
    } else {
      this.pose(performance, { ...frame, delta: this.sincePosed });
      [this.posedAt, this.sincePosed] = [turn, 0];
      const { skeleton } = this.rig;
      skeleton.update();
      const bones = skeleton.boneMatrices as Float32Array;
      throng.pose(this.place, bones, this.body.morphTargetInfluences ?? [], lamplight);
    }
    throng.show(
      this.place,
      moved.multiplyMatrices(this.body.matrixWorld, this.body.bindMatrixInverse),
    );
  }

  /** Between two poses, the toy and its tools move as one piece. */
  private carryAlong(): void {
    const { body, tools } = this;
    if (tools.length > 0) moved.copy(body.matrixWorld).invert();
    this.root.updateWorldMatrix(false, false);
    body.updateWorldMatrix(false, false);
    for (const tool of tools) tool.matrixWorld.premultiply(moved).premultiply(body.matrixWorld);
  }

  get isSharpening(): boolean {
    return closeUps.isComing(this.model);
  }

  /** Leaves the drawing of its far model to a throng, and of its tools to the caller. */
  join(throng: Throng): void {
    this.throng = throng;
    this.place = throng.admit(this.model, this.hat);
    this.rig.bone("root").visible = false; // The renderer need not search the bones for tools.
  }

  private pose(performance: Performance, frame: FigureFrame): void {
    act(this.repertoire.clips, performance, this.entry.scale, pose);
    this.rig.strike(pose);
    hangPlumb(this.rig.bone("held"));
    this.equip(performance);
    const weights = this.body.morphTargetInfluences ?? [];
    this.expression.update(performance, frame, weights);
    // From above a snout hides the mouth, so the head bobs with each syllable, like a puppet's.
    this.rig.bone("head").rotateX(-SPEECH_BOB * (weights[3] ?? 0));
    this.root.updateMatrixWorld(true);
    if (frame.pixels < FINE_MOTION_FROM) return;

    keepPawsOut(this.rig, this.model.hulls);
    ground.setFromMatrixPosition(this.root.matrixWorld);
    for (const spring of this.springs) spring.update(frame.delta, ground.y);
    // The springs have moved their own bones. Only what the paws hold is left.
    for (const paw of PAWS) this.rig.bone(paw).updateMatrixWorld(true);
  }

  /** Geometry and textures stay loaded: they belong to the model, which others may share. */
  dispose(): void {
    this.root.removeFromParent();
    this.throng?.dismiss(this.place);
    this.material.dispose();
    this.rig.skeleton.dispose();
  }

  private chooseDetail({ pixels, time, staysFar }: FigureFrame): void {
    const { near, far } = this.model;
    const detail = DETAIL[this.quality];
    const wasNear = this.body.geometry === near.geometry;
    const isLarge = pixels * (wasNear ? MARGIN : 1) > detail.nearFrom;
    const level = isLarge && !staysFar ? near : far;
    const sharp = level === near && closeUps.ask(this.model, pixels, time, detail.closeUps);
    this.body.geometry = level.geometry;
    this.material.wear(sharp || level.maps);
  }

  /** In a cross-fade the old tools shrink away, then the new ones grow. */
  private equip(performance: Performance): void {
    const fade = fadeOf(performance);
    const { activity } = fade < 0.5 && performance.previous ? performance.previous : performance;
    if (activity !== this.equippedFor) {
      this.equippedFor = activity;
      for (const tool of this.tools) tool.removeFromParent();
      this.tools = Object.entries(CLIPS[activity].tools).map(([bone, name]) => {
        const tool = new Mesh(this.repertoire.tools.get(name), this.repertoire.toolMaterial);
        tool.receiveShadow = true;
        this.rig.bone(bone).add(tool);
        return tool;
      });
    }
    const same = performance.previous?.activity === performance.activity;
    const size = same ? 1 : Math.max(Math.abs(2 * fade - 1), 0.001);
    for (const tool of this.tools) tool.scale.setScalar(size);
  }
}
