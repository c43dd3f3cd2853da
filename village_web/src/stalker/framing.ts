/** Where a shot has the lens at a moment, and how that fits a screen of any shape. */
import { MathUtils, Vector3 } from "three";
import type { Shot } from "../wire.gen";

/** The columns of a key, after its time. Angles are in radians. */
export const CHANNELS = [
  "x",
  "y",
  "z",
  "pan",
  "tilt",
  "focus",
  "wide",
  "tall",
  "lead",
  "depth",
  "flank",
] as const;
export type Framing = Record<(typeof CHANNELS)[number], number>;

/** At most this share of the picture's half width is given to looking room. */
const MOST_LEAD = 0.3;
/** A tall screen has height to spare, and roofs and sky are better to look at than cobbles. */
const SPARE_ABOVE = 0.18;
/** A single whose subject has less than this share of the width holds the listener too. */
const TOO_WIDE_FOR_ONE = [0.32, 0.34] as const;
/** The point between two heads, as a share of the way to the edge of one's single. */
const BETWEEN = 0.9;

type Keys = Shot["keys"];
const read = (keys: Keys, index: number, column: number) => keys[index]?.[column] ?? 0;

function slopeAfter(keys: Keys, index: number, column: number): number {
  const seconds = read(keys, index + 1, 0) - read(keys, index, 0);
  return seconds > 0 ? (read(keys, index + 1, column) - read(keys, index, column)) / seconds : 0;
}

/** The harmonic mean of the slopes either side, with which a curve never overshoots its keys. */
function slopeAt(keys: Keys, index: number, column: number): number {
  const before = slopeAfter(keys, Math.max(index - 1, 0), column);
  const after = slopeAfter(keys, Math.min(index, keys.length - 2), column);
  return before * after > 0 ? (2 * before * after) / (before + after) : 0;
}

/** A function of the time alone, so it is the same at any frame rate. */
export function framingAt(keys: Keys, time: number): Framing {
  const passed = keys.findLastIndex((key) => (key[0] ?? 0) <= time);
  const index = Math.min(Math.max(passed, 0), keys.length - 2);
  const seconds = read(keys, index + 1, 0) - read(keys, index, 0);
  const share = Math.min(1, Math.max(0, (time - read(keys, index, 0)) / seconds));
  const rest = 1 - share;
  const framing = {} as Framing;
  for (const [number, channel] of CHANNELS.entries()) {
    const column = number + 1;
    const [from, to] = [read(keys, index, column), read(keys, index + 1, column)];
    const bend = rest * slopeAt(keys, index, column) - share * slopeAt(keys, index + 1, column);
    const eased = share * share * (3 - 2 * share);
    framing[channel] = from + (to - from) * eased + share * rest * seconds * bend;
  }
  return framing;
}

/** From where the lens is at `time`, a picture that holds all that it would go on to follow. */
export function holdingAll(keys: Keys, time: number): Framing {
  const first = framingAt(keys, time);
  const [pans, tilts, ranges]: [number[], number[], number[]] = [[], [], []];
  for (const [at = 0] of keys) {
    const { x, y, z, pan, tilt, focus, wide, tall } = framingAt(keys, Math.max(at, time));
    const aim = new Vector3().setFromSphericalCoords(focus, Math.PI / 2 - tilt, pan);
    aim.add({ x: x - first.x, y: y - first.y, z: z - first.z });
    const turn = Math.atan2(aim.x, aim.z) - first.pan;
    const aside = Math.atan2(Math.sin(turn), Math.cos(turn));
    const above = Math.asin(aim.y / aim.length());
    const half = (angle: number) => Math.atan((Math.tan(angle / 2) * focus) / aim.length());
    pans.push(aside - half(wide), aside + half(wide));
    tilts.push(above - half(tall), above + half(tall));
    ranges.push(aim.length());
  }
  const span = (values: number[]) => Math.max(...values) - Math.min(...values);
  const middle = (values: number[]) => Math.min(...values) + span(values) / 2;
  return {
    ...first,
    pan: first.pan + middle(pans),
    tilt: middle(tilts),
    focus: middle(ranges),
    wide: span(pans),
    tall: span(tilts),
    lead: 0,
    depth: first.depth + span(ranges),
  };
}

/** The lens stays where the director put it, so what is clear on one screen is clear on all. */
export function fitTo({ pan, tilt, wide, tall, lead, flank }: Framing, aspect: number) {
  const [needsAcross, needsUp] = [Math.tan(wide / 2), Math.tan(tall / 2)];
  const up = Math.max(needsUp, needsAcross / aspect);
  const across = up * aspect;
  const leadRoom = Math.min(across - needsAcross, across * MOST_LEAD, up * MOST_LEAD * 2);
  // A listener is wholly out of the picture or wholly in it.
  const isAlone = MathUtils.smoothstep(needsAcross / across, ...TOO_WIDE_FOR_ONE);
  const aside = MathUtils.lerp((-BETWEEN * wide) / 2, Math.atan(across) - wide / 2, isAlone);
  return {
    fov: 2 * Math.atan(up),
    pan: pan - Math.atan(lead * leadRoom) + flank * aside,
    tilt: tilt + Math.atan((up - needsUp) * SPARE_ABOVE),
  };
}
