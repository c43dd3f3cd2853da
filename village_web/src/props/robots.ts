/** A case robot's plan, and the light on its antenna. */
import { Color, MathUtils, Vector3 } from "three";
import type { Look } from "../wire.gen";
import { leaving, type Playing, pixelAt, pop, progress } from "./playing";
import { pointOf, shift } from "./toys";

const WARM = new Color(2.6, 1.5, 0.3);
const BULBS: Partial<Record<Look, Color>> = {
  investigator: new Color(0.4, 1.8, 2.8),
  verifier: new Color(0.7, 2.5, 0.6),
  worker: new Color(2.8, 0.9, 0.35),
};
const WHITE_HOT = new Color(2.5, 2.5, 2.2);
/** Metres from the middle of the notice board to just clear of the notes on it. */
const BOARD_FACE = 0.11;

const at = new Vector3();

export function plan(playing: Playing): void {
  const { pieces, layout, frame, cue, age } = playing;
  const board = layout.props.find(({ kind }) => kind === "notice_board");
  if (!board) return;
  const facing = MathUtils.degToRad(board.facing);
  // It lies on the board's face, however near to that `at` is.
  const [x, y, z] = cue.at;
  const out = (x - board.at[0]) * Math.sin(facing) + (z - board.at[1]) * Math.cos(facing);
  shift(at.set(x, y, z), facing, 0, 0.26, BOARD_FACE - out + (cue.id % 5) * 0.006);
  const swing = frame.reducedMotion ? 0 : Math.sin(age * 7) * 0.35 * Math.exp(-age * 2.2);
  const sheet = pieces.model("plan", at).turned(facing, 0, swing + ((cue.id % 3) - 1) * 0.06);
  sheet.sized(pop(progress(age, 0, 0.3)) * leaving(playing));
}

export function antenna(playing: Playing): void {
  const { pieces, frame, age, toy } = playing;
  if (!toy) return;
  pointOf(toy, "antenna", at);
  const color = BULBS[toy.part.body.look] ?? WARM;
  const lit = progress(age, 0, 0.3) * leaving(playing) * toy.pose.scale;
  const throb = frame.reducedMotion ? 1 : 1 + 0.12 * Math.sin(age * 5);
  const radius = Math.max(0.3, pixelAt(frame, at) * 8) * lit;
  const halo = pieces.card("glow", at).tinted(color);
  halo.sized(radius * throb);
  const core = pieces.card("glow", at).tinted(WHITE_HOT);
  core.sized(radius * 0.4);

  const glint = progress(age, 0.1, 0.9);
  if (frame.reducedMotion || glint === 1) return;
  const star = pieces.card("star", at).tinted(color);
  star.sized(radius * 1.2 * Math.sin(glint * Math.PI)).turned(0, 0, glint * 1.5);
}
