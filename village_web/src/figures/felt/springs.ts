import { Matrix4, Quaternion, Vector3 } from "three";
import type { SpringEntry } from "./manifest";
import type { Joint, Rig } from "./rig";

interface Feel {
  /** Swings a second. */
  rate: number;
  /** Under 1, so that it overshoots. */
  damping: number;
  /** Radians that one bone may stray from the clip. */
  limit: number;
}

const FEELS: Record<string, Feel> = {
  ear: { rate: 3.4, damping: 0.28, limit: 0.36 },
  tail: { rate: 2.4, damping: 0.35, limit: 0.22 },
  bag: { rate: 3.0, damping: 0.35, limit: 0.16 },
  pendant: { rate: 3.0, damping: 0.35, limit: 0.16 },
  tuft: { rate: 2.8, damping: 0.22, limit: 0.36 },
  held: { rate: 2.2, damping: 0.3, limit: 0.45 },
};
const LONGEST_STEP = 1 / 120;
/** After a longer gap than this, in seconds, there is no motion worth continuing. */
const LONGEST_FRAME = 0.25;
/** A tip that moves more metres than this in a frame was put there, and did not travel. */
const LONGEST_MOVE = 1;
/** Toy units that a tip may stray, so that a long tail cannot swing through its owner. */
const LEEWAY = 0.045;
/** The share of a steady pace that is felt as wind. */
const DRAG = 0.15;

const target = new Vector3();
const pace = new Vector3();
const pull = new Vector3();
const aim = new Vector3();
const pivot = new Vector3();
const frame = new Matrix4();
const inverse = new Matrix4();
const turn = new Quaternion();
const limited = new Quaternion();

/** A weight on a spring at the tip of one bone, which points the bone at it. */
export class Spring {
  private readonly position = new Vector3();
  private readonly velocity = new Vector3();
  private readonly lastTarget = new Vector3();
  private readonly direction: Vector3;
  private started = false;

  /** `tip` is measured from the bone's joint; `clearance` is metres to keep off the ground. */
  constructor(
    private readonly rig: Rig,
    private readonly joint: Joint,
    private readonly tip: Vector3,
    private readonly feel: Feel,
    private readonly clearance: number,
  ) {
    this.direction = tip.clone().normalize();
  }

  /** `stance` takes the toy into the world. Bones above this one must have been placed. */
  update(delta: number, stance: Matrix4): void {
    const { rig, joint } = this;
    rig.place(joint);
    rig.frameOf(joint, frame).premultiply(stance);
    target.copy(this.tip).applyMatrix4(frame);
    const travelled = this.started && target.distanceTo(this.lastTarget) < LONGEST_MOVE;
    if (travelled && delta > 0 && delta < LONGEST_FRAME) this.swing(delta);
    else this.settle();
    this.lastTarget.copy(target);

    inverse.copy(frame).invert();
    aim.copy(this.position).applyMatrix4(inverse).normalize();
    turn.setFromUnitVectors(this.direction, aim);
    limited.identity().rotateTowards(turn, this.feel.limit);
    aim.copy(this.tip).applyQuaternion(limited).applyMatrix4(frame);
    this.position.copy(aim);

    // A tail lies on the seat or the ground, whatever the limit says.
    const ground = pivot.setFromMatrixPosition(stance).y;
    const floor = Math.min(ground + this.clearance, pivot.setFromMatrixPosition(frame).y);
    if (aim.y < floor) {
      limited.setFromUnitVectors(this.direction, aim.setY(floor).applyMatrix4(inverse).normalize());
    }
    rig.turn(joint, limited);
    rig.place(joint);
  }

  private settle(): void {
    this.position.copy(target);
    this.velocity.set(0, 0, 0);
    this.started = true;
  }

  private swing(delta: number): void {
    const stiffness = 2 * Math.PI * this.feel.rate;
    const steps = Math.ceil(delta / LONGEST_STEP);
    const step = delta / steps;
    pace.subVectors(target, this.lastTarget).multiplyScalar((1 - DRAG) / delta);
    for (let done = 0; done < steps; done++) {
      pull.lerpVectors(this.lastTarget, target, done / steps).sub(this.position);
      this.velocity.addScaledVector(pull, stiffness * stiffness * step);
      this.velocity.lerp(pace, 2 * this.feel.damping * stiffness * step);
      this.position.addScaledVector(this.velocity, step);
    }
  }
}

export function springsFor(rig: Rig, entries: SpringEntry[], scale: number): Spring[] {
  return entries.map(({ bone, tip, girth }) => {
    const feel = FEELS[bone.replace(/\d[LR]?$/, "")];
    if (!feel) throw new Error(`No spring is defined for the bone "${bone}"`);
    const offset = new Vector3().fromArray(tip).sub(rig.joint(bone).at);
    const limit = Math.min(feel.limit, LEEWAY / offset.length());
    return new Spring(rig, rig.joint(bone), offset, { ...feel, limit }, girth * scale);
  });
}
