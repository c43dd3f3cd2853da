/** The alarm clock that rings over an animal whose job is overdue. */
import { CircleGeometry, Color, CylinderGeometry, Vector3 } from "three";
import { COCOA, GOLD, RED, WHITE } from "../figures/simple/palette";
import {
  block,
  disc,
  dome,
  ORIGIN,
  pair,
  pip,
  shaper,
  stick,
  times,
} from "../figures/simple/shapes";
import { leaving, type Playing, pixelAt, pop, progress } from "./playing";
import { shift } from "./toys";

const casing = shaper(new CylinderGeometry(0.5, 0.5, 1, 20));
const dial = shaper(new CircleGeometry(0.5, 20));

function hourMark(quarter: number) {
  const angle = (quarter * Math.PI) / 2;
  return disc(RED, [0.155 * Math.sin(angle), 0.155 * Math.cos(angle), 0.087], 0.032);
}

/** About the middle of its face, and from the back forwards, as the Simple tier needs. */
export const ALARM_CLOCK = [
  ...pair(
    stick(GOLD, [0.15, -0.22, 0], [0.05, 0.14, 0.05], [0, 0, 32]),
    dome(GOLD, [0.16, 0.25, 0], [0.24, 0.13, 0.24], [0, 0, -32]),
  ),
  stick(GOLD, [0, 0.27, 0], [0.03, 0.12, 0.03]),
  pip(GOLD, [0, 0.34, 0], 0.07),
  casing(RED, ORIGIN, [0.46, 0.16, 0.46], [90, 0, 0]),
  dial(WHITE, [0, 0, 0.083], 0.38),
  ...times(4, hourMark),
  block(COCOA, [0.029, 0.052, 0.09], [0.03, 0.15, 0.008], [0, 0, -29]),
  block(COCOA, [-0.04, -0.012, 0.09], [0.11, 0.036, 0.008], [0, 0, 16]),
];

const RING_EVERY = 1.8;
const RINGS_FOR = 1.2;
const LEAST_PIXELS = 44;
const LARGEST = 2.6;
const CLANG = new Color(2.4, 1.9, 0.7);

const at = new Vector3();
const from = new Vector3();
const to = new Vector3();

export function alarm(playing: Playing): void {
  const { pieces, frame, age, toy } = playing;
  if (!toy) return;
  const { x, y, z } = toy.pose;
  const lens = frame.camera.position;
  const facing = Math.atan2(lens.x - x, lens.z - z);
  // It grows with distance, so that it still reads from across the room.
  const scale = Math.min(LARGEST, Math.max(1, pixelAt(frame, at.set(x, y, z)) * LEAST_PIXELS));
  const size = scale * pop(progress(age, 0, 0.3)) * leaving(playing);
  const isRinging = frame.reducedMotion || age % RING_EVERY < RINGS_FOR;
  const shake = isRinging && !frame.reducedMotion ? Math.sin(age * 38) : 0;
  // Beside the badge, which has the place straight overhead.
  shift(at, facing, -0.25 - 0.45 * scale, 1.3 + 0.03 * Math.abs(shake), 0.45);
  const clock = pieces.model("alarm", at).turned(facing, -0.2, 0.16 * shake);
  clock.sized(size);
  if (!isRinging) return;

  for (const angle of [-1.25, -0.85, -0.45, 0.45, 0.85, 1.25]) {
    const [across, up] = [Math.sin(angle) * size, Math.cos(angle) * size];
    const near = 0.45 + 0.03 * shake * Math.sign(angle);
    shift(from.copy(at), facing, across * near, up * near, 0);
    shift(to.copy(at), facing, across * (near + 0.14), up * (near + 0.14), 0);
    pieces.line(from, to).tinted(CLANG);
  }
}
