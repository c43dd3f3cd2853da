/** Moving parts. The vertex shader turns or slides each by the numbers set here. */
import { MathUtils, Vector3 } from "three";
import { flywheelTurns, WORKSHOP } from "../../props/strain";
import { EXPLODED_DROP, type SceneFrame } from "../frame";
import type { Motion } from "./manifest";
import type { Piece } from "./pieces";

const TURN = Math.PI * 2;
/** The Workshop's wheels go by its load. Their periods only gear them to this, the flywheel's. */
const FLYWHEEL_PERIOD = 3;
/** What a clock shows that has never run. */
const STOPPED_AT = 10 + 10 / 60;

export class Motions {
  /** For each part: its pivot and angle, then its axis and how far it has slid. */
  readonly values: Float32Array;
  private parts: { motion: Motion; lot: number; isDriven: boolean }[];

  constructor(pieces: Piece[]) {
    this.parts = pieces.flatMap(({ model, lot }) =>
      model.motions.map((motion) => ({ motion, lot, isDriven: model.name === WORKSHOP })),
    );
    this.values = new Float32Array(this.parts.length * 8);
    for (const { model, matrix, motionsBefore } of pieces) {
      for (const [number, { kind, pivot, axis }] of model.motions.entries()) {
        const slot = (motionsBefore + number) * 8;
        new Vector3(...pivot).applyMatrix4(matrix).toArray(this.values, slot);
        new Vector3(...axis).transformDirection(matrix).toArray(this.values, slot + 4);
        this.setHand(slot, kind, STOPPED_AT);
      }
    }
  }

  get count(): number {
    return this.parts.length;
  }

  /** `runs` is by lot number. A part whose building does not run stays where it stopped. */
  update(frame: SceneFrame, runs: boolean[]): void {
    const { time, hour, exploded, reducedMotion } = frame;
    const driven = flywheelTurns(frame) * FLYWHEEL_PERIOD;
    const { values, parts } = this;
    for (let part = 0; part < parts.length; part++) {
      const { motion, lot, isDriven } = parts[part] as (typeof parts)[number];
      const slot = part * 8;
      if (motion.kind === "lowered") values[slot + 7] = exploded * (EXPLODED_DROP - motion.reach);
      if (isDriven) values[slot + 3] = ((driven / motion.period) % 1) * TURN;
      if (isDriven || !runs[lot]) continue;
      this.setHand(slot, motion.kind, hour);
      if (reducedMotion) continue;
      const phase = ((time / motion.period + part * 0.37) % 1) * TURN;
      if (motion.kind === "spin") values[slot + 3] = phase;
      if (motion.kind === "slide") values[slot + 7] = Math.sin(phase) * motion.reach;
      if (motion.kind === "swing")
        values[slot + 3] = Math.sin(phase) * MathUtils.degToRad(motion.reach);
    }
  }

  private setHand(slot: number, kind: Motion["kind"], hour: number): void {
    if (kind === "hour") this.values[slot + 3] = (hour / 12) * TURN;
    if (kind === "minute") this.values[slot + 3] = (hour % 1) * TURN;
  }
}
