/** The actors' figures, kept in step with the cues. */
import { Frustum, Group, MathUtils, Matrix4, type Object3D, Sphere, Vector3 } from "three";
import type { Throng } from "../figures/felt/throng";
import type { Figure, Performance } from "../figures/figure";
import { createSimpleFigure } from "../figures/simple";
import type { Part } from "../player/cueBook";
import { type Pose, poseAt } from "../player/motion";
import type { Quality } from "../quality";
import type { SceneFrame } from "../scene/frame";
import type { Activity } from "../wire.gen";
import { HeldTools } from "./heldTools";

/** A bubble stays up to be read; the mouth moves only for this share of that time. */
const TALKING_SHARE = 0.55;
/** How many figures may use their near model at once, the largest first. */
const NEAR_MODELS: Record<Quality, number> = { simple: 0, low: 2, medium: 5, high: 16 };

const SUBJECT_BONUS = 2;
/** Or a toy's shadow would tint its soles. */
const AFTER_SHADOWS = 1;

const frustum = new Frustum();
const matrix = new Matrix4();
const bounds = new Sphere();

export interface Member {
  part: Part;
  pose: Pose;
  figure: Figure;
  /** Whether it was in view, and so posed, in the last frame. */
  isSeen: boolean;
  /** How tall it stood on screen in the last frame. */
  pixels: number;
  activity: Activity;
  since: number;
  previous: { activity: Activity; since: number } | null;
}

export class Troupe {
  readonly root = new Group();
  readonly members = new Map<string, Member>();
  /** How many felt models are on their way. */
  loading = 0;
  /** Whether anyone in the last frame was waiting for finer textures. */
  isSharpening = false;
  /** Whom the camera follows, and who therefore always gets the finest model. */
  subject: string | null = null;
  /** Metres from the lens beyond which a film is out of focus. */
  blurredBeyond = Infinity;
  /** Radians by which someone's head is turned. */
  glanceOf: (member: Member) => number = () => 0;
  private tools: HeldTools | null = null;
  private throng: Throng | null = null;
  private sharedReady = Promise.resolve();
  private undressed = new Set<Member>();

  constructor(
    private quality: Quality,
    private prepare: (figure: Object3D) => Promise<void>,
    private onDressed: () => void,
  ) {
    // Only those in view are posed, in `perform`, so the renderer need not walk everyone's bones.
    this.root.updateMatrixWorld = () => {};
    // A toy in the wings has its shader compiled with the scene's, ready for any late arrival.
    const understudy = createSimpleFigure("worker").root;
    understudy.visible = false;
    this.root.add(understudy);
  }

  /** Puts everyone in place, without posing their limbs. */
  place(parts: Map<string, Part>, time: number, lens: Vector3): void {
    for (const [id, member] of this.members) {
      const look = parts.get(id)?.body.look;
      if (look === member.part.body.look) continue;
      // A gnome who changes hats keeps the old one on until the new one has loaded.
      if (look && this.quality !== "simple") this.undressed.add(member);
      else this.dismiss(id, member);
    }
    for (const [id, part] of parts) {
      const pose = poseAt(part.body, time, lens);
      const { activity } = part.body;
      const member = this.members.get(id) ?? this.admit(part, pose);
      if (member.activity !== activity || time < member.since) {
        member.previous = { activity: member.activity, since: member.since };
        member.activity = activity;
        member.since = part.body.start;
      }
      member.part = part;
      member.pose = pose;
      stand(member);
    }
  }

  perform(frame: SceneFrame, lampLightAt: (x: number, z: number) => number): void {
    const { time, delta, camera, screenHeight, light, effects } = frame;
    const members = [...this.members.values()];
    const pixelsAtAMetre = screenHeight / (2 * Math.tan(MathUtils.degToRad(camera.fov / 2)));
    frustum.setFromProjectionMatrix(
      matrix.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse),
    );
    for (const member of members) {
      const { root, height } = member.figure;
      member.isSeen = frustum.intersectsSphere(bounds.set(root.position, height * 1.8));
      root.visible = member.isSeen;
      member.pixels = (height * pixelsAtAMetre) / camera.position.distanceTo(root.position);
    }

    const seen = members.filter(({ isSeen }) => isSeen).sort((a, b) => b.pixels - a.pixels);
    const nearModels = effects.has("near_detail") ? NEAR_MODELS[this.quality] : 1;
    for (const [rank, member] of seen.entries()) {
      const { figure, pose } = member;
      const lamplight = light.night > 0 ? light.night * lampLightAt(pose.x, pose.z) : 0;
      const isSubject = member.part.id === this.subject;
      const isBlurred =
        effects.has("depth_blur") &&
        camera.position.distanceTo(figure.root.position) > this.blurredBeyond;
      const staysFar = (rank >= nearModels || isBlurred) && !isSubject;
      const pixels = isSubject ? member.pixels * SUBJECT_BONUS : member.pixels;
      const performance = performanceOf(member, time, this.glanceOf(member));
      figure.perform(performance, { time, delta, pixels, lamplight, staysFar });
    }
    this.throng?.settle();
    this.isSharpening = seen.some(({ figure }) => figure.isSharpening);
    this.tools?.show(seen);
  }

  /** Starts loading felt models for those who have none. Call once a picture is up. */
  dress(): void {
    if (this.quality === "simple") return;
    for (const member of this.undressed) void this.dressOne(member, this.quality);
    this.undressed.clear();
  }

  private async dressOne(member: Member, quality: Exclude<Quality, "simple">): Promise<void> {
    this.loading++;
    try {
      const { loadFeltFigure, Throng } = await import("../figures/felt");
      const felt = await loadFeltFigure(member.part.body.look, quality);
      const isFirst = this.throng === null;
      this.throng ??= new Throng();
      this.tools ??= new HeldTools(felt.toolkit);
      felt.join(this.throng);
      if (isFirst) {
        const together = this.throng.root.add(this.tools.mesh);
        together.renderOrder = AFTER_SHADOWS;
        this.sharedReady = this.prepare(together).then(() => void this.root.add(together));
      }
      await Promise.all([this.sharedReady, this.prepare(felt.root)]);
      this.change(member, felt);
    } catch (error) {
      // The code-built toy then stays.
      console.warn(`The felt model for ${member.part.body.look} could not be loaded.`, error);
    }
    this.loading--;
    this.onDressed();
  }

  private change(member: Member, figure: Figure): void {
    if (this.members.get(member.part.id) !== member) {
      figure.dispose();
      return;
    }
    this.root.remove(member.figure.root).add(figure.root);
    member.figure.dispose();
    member.figure = figure;
    stand(member);
  }

  private admit(part: Part, pose: Pose): Member {
    const figure = createSimpleFigure(part.body.look);
    const { activity } = part.body;
    const member = {
      part,
      pose,
      figure,
      isSeen: false,
      pixels: 0,
      activity,
      since: part.body.start,
      previous: null,
    };
    this.root.add(figure.root);
    this.members.set(part.id, member);
    if (this.quality !== "simple") this.undressed.add(member);
    return member;
  }

  private dismiss(id: string, member: Member): void {
    this.root.remove(member.figure.root);
    member.figure.dispose();
    this.members.delete(id);
    this.undressed.delete(member);
  }
}

function stand({ figure, pose }: Member): void {
  figure.root.renderOrder = AFTER_SHADOWS;
  figure.root.position.set(pose.x, pose.y, pose.z);
  if (figure.root.rotation.y !== pose.heading) figure.root.rotation.y = pose.heading;
  figure.root.scale.setScalar(Math.max(pose.scale, 0.001));
}

function performanceOf(
  { part, pose, activity, since, previous }: Member,
  time: number,
  glance: number,
): Performance {
  const { speech } = part;
  const spoken = speech ? (time - speech.start) / ((speech.end ?? time) - speech.start) : 1;
  return {
    activity,
    elapsed: time - since,
    previous: previous && { activity: previous.activity, elapsed: time - previous.since },
    distance: pose.distance,
    speed: pose.speed,
    expression: part.face?.expression ?? (part.prop?.mark === "failed" ? "sad" : "neutral"),
    talking: spoken < TALKING_SHARE,
    glance,
  };
}

/** A point on a member's body: 0 is the feet and 1 the top of the head. */
export function pointOn({ figure, pose }: Member, share: number, target = new Vector3()): Vector3 {
  return target.set(pose.x, pose.y + figure.height * share, pose.z);
}
