/** A robot's end: flash, flame, and then felt, bolts and springs that scatter, bounce and shrink. */
import { Color, Vector3 } from "three";
import { paint } from "../figures/simple/mesher";
import { scatter } from "../scene/plain/terrain";
import { groundHeight } from "./ground";
import type { Model } from "./models";
import { arc, lerp, type Playing, progress, smoothstep, TURN } from "./playing";

const SECONDS = 3;
const FLASH_SECONDS = 0.28;
const FLAMES = 16;
const SPARKS = 10;
const GOLDEN_ANGLE = 2.39996;
/** A robot's middle, in metres above its feet. */
const CHEST = 0.6;

const FLASH = new Color(4, 3.3, 1.8);
const FIRELIGHT = new Color(3, 1.1, 0.15);
const SMOKE = paint(0xf2e6d8);
const FELTS = [0x4f96e0, 0xe2603a, 0x4fc49c, 0xffc21a].map((hex) =>
  new Color(hex).multiplyScalar(2),
);

interface Debris {
  model: Model;
  count: number;
  gravity: number;
  /** The share of its speed that a bounce leaves it. */
  bounce: number;
  /** The pitch at which it comes to lie, and the height of its middle then. */
  lies: number;
  rest: number;
}

const DEBRIS: Debris[] = [
  { model: "scrap", count: 10, gravity: 6, bounce: 0.15, lies: 0, rest: 0.08 },
  { model: "bolt", count: 5, gravity: 13, bounce: 0.42, lies: TURN / 4, rest: 0.13 },
  { model: "spring", count: 3, gravity: 13, bounce: 0.66, lies: TURN / 4, rest: 0.16 },
];

const middle = new Vector3();
const at = new Vector3();

/** The height of something thrown up from `height` at `speed`, so many seconds later. */
function bouncing(
  { gravity, bounce }: Pick<Debris, "gravity" | "bounce">,
  height: number,
  speed: number,
  seconds: number,
): number {
  for (let hop = 0; hop < 6; hop++) {
    const impact = Math.sqrt(speed * speed + 2 * gravity * height);
    const flight = (speed + impact) / gravity;
    if (seconds < flight) return height + seconds * (speed - (gravity * seconds) / 2);
    seconds -= flight;
    height = 0;
    speed = impact * bounce;
  }
  return 0;
}

export function blast(playing: Playing): void {
  const { cue, layout, frame } = playing;
  middle.fromArray(cue.at);
  const floor = groundHeight(layout, middle.x, middle.z);
  middle.y = Math.max(middle.y, floor + CHEST);
  if (!frame.reducedMotion) flash(playing, floor);
  flames(playing);
  for (const debris of DEBRIS) throwOut(playing, debris, middle.y - floor);
}

function flash({ pieces, cue, age }: Playing, floor: number): void {
  const burst = progress(age, 0, FLASH_SECONDS);
  if (burst < 1) {
    const radius = 2.6 * arc(Math.sqrt(burst) * 0.85 + 0.15);
    pieces.card("star", middle).sized(radius).tinted(FLASH).turned(0, 0, 0.2);
    const between = pieces.card("star", middle).sized(radius * 0.65);
    between.tinted(FLASH).turned(0, 0, 0.2 + TURN / 8);
  }

  const spent = progress(age, 0, 0.9);
  if (spent === 1) return;
  const firelight = (1 - spent) ** 2;
  pieces.card("glow", middle).sized(2.6).tinted(FIRELIGHT).faded(firelight);
  at.copy(middle).setY(floor + 0.08);
  pieces.card("pool", at).sized(3).tinted(FIRELIGHT).faded(firelight);
  pieces.card("ring", at).sized(2.6).staged(spent).faded(firelight);
  for (let spark = 0; spark < SPARKS; spark++) {
    const reach = (1.5 + scatter(spark, cue.id) * 1.2) * (1 - firelight);
    at.setFromSphericalCoords(reach, 0.3 + spark / SPARKS, spark * GOLDEN_ANGLE).add(middle);
    const star = pieces.card("star", at).tinted(FLASH);
    star.sized(0.24 * (1 - spent));
  }
}

/** Balls of fire, which cool to smoke as they rise. Under reduced motion they are only smoke. */
function flames({ pieces, frame, cue, age }: Playing): void {
  for (let flame = 0; flame < FLAMES; flame++) {
    const luck = scatter(flame, cue.id);
    const low = (flame + 0.5) / FLAMES;
    const burnt = progress(age, 0, lerp(1.9, 1, low) + luck * 0.3);
    if (burnt === 1) continue;
    const swollen = 1 - Math.exp(-age * 9);
    const reach = (0.45 + luck * 0.35) * swollen + burnt * 0.15;
    at.setFromSphericalCoords(reach, Math.acos(1 - low * 1.5), flame * GOLDEN_ANGLE).add(middle);
    at.y += burnt * lerp(1.9, 0.3, low);
    const radius = (0.36 + luck * 0.2) * lerp(0.6, 1, swollen) * (1 - smoothstep(burnt, 0.35, 1));
    const ball = pieces.card(frame.reducedMotion ? "puff" : "flame", at);
    ball.sized(radius, radius * lerp(1.45, 1, smoothstep(burnt, 0.2, 0.5)));
    ball.tinted(SMOKE).turned(flame);
    ball.staged(Math.min(burnt * 1.9, 1));
  }
}

function throwOut({ pieces, layout, cue, age, left }: Playing, debris: Debris, drop: number): void {
  const { model, count, gravity, lies, rest } = debris;
  const spent = 1 - Math.exp(-age * 1.9);
  const tumble = (1 - progress(age, 0, 1.7)) ** 2;
  for (let piece = 0; piece < count; piece++) {
    const luck = scatter(piece + count, cue.id);
    const bearing = piece * GOLDEN_ANGLE + count + cue.id;
    const speed = Math.sqrt(2 * gravity * lerp(0.5, 1.5, scatter(cue.id, piece + count)));
    at.setFromCylindricalCoords(lerp(0.9, 2.4, luck) * spent, bearing, 0).add(middle);
    at.y = groundHeight(layout, at.x, at.z) + rest + bouncing(debris, drop, speed, age);
    const size = smoothstep(Math.min(SECONDS - age, left) - luck * 0.3, 0, 0.45);
    const bit = pieces.model(model, at).sized(size * lerp(1.3, 1.75, luck));
    bit.turned(bearing + spent * 4, lies + tumble * lerp(9, 16, luck), tumble * 5);
    if (model === "scrap") bit.tinted(FELTS[piece % FELTS.length] as Color);
  }
}
