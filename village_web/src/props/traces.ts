/** What follows from a toy's own cues: its shadow, its tears, its spray and its lantern's light. */
import { Color, Vector3 } from "three";
import { paint } from "../figures/simple/mesher";
import { poseAt } from "../player/motion";
import { scatter } from "../scene/plain/terrain";
import type { Activity } from "../wire.gen";
import { groundHeight } from "./ground";
import { arc, type Canvas, lerp, pixelAt, smoothstep } from "./playing";
import { pointOf, shift, type Toy } from "./toys";

/** Metres off the ground between which a shadow fades. A bench is lower, and a perch higher. */
const FADES_FROM = 0.6;
const GONE_AT = 1.1;
const SEATED: Activity[] = ["sit", "sleep", "cry"];

const TEARS = { count: 10, seconds: 0.85, color: paint(0x62c4ff) };
/** Bluer than the slope, or it would not show against it. */
const SPRAY = { count: 22, seconds: 0.8, color: paint(0xdff0ff) };
const LAMPLIGHT = new Color(2.4, 1.15, 0.26);

const at = new Vector3();
const eyes = new Vector3();

export function traces(canvas: Canvas, toy: Toy): void {
  const { body, prop } = toy.part;
  shadow(canvas, toy);
  if (body.activity === "cry") tears(canvas, toy);
  if (body.activity === "snowboard") spray(canvas, toy);
  if (body.look === "chesterfield" && prop?.table === "storage") lantern(canvas, toy);
}

function shadow({ pieces, layout }: Canvas, { part, pose, figure }: Toy): void {
  // No ground lies below zero, so most toys need no look at the hills.
  const above = pose.y < FADES_FROM ? 0 : pose.y - groundHeight(layout, pose.x, pose.z);
  if (above >= GONE_AT || pose.scale === 0) return;
  const height = figure.height * pose.scale;
  const piece = pieces.shadow(at.set(pose.x, pose.y, pose.z));
  piece.sized(height * 0.28, SEATED.includes(part.body.activity) ? height * 0.85 : height);
  piece.faded(1 - smoothstep(above, FADES_FROM, GONE_AT));
}

function tears({ pieces, frame }: Canvas, toy: Toy): void {
  const { pose, part, figure } = toy;
  pointOf(toy, "eyes", eyes);
  const crying = frame.time - part.body.start;
  for (let tear = 0; tear < TEARS.count; tear++) {
    const shed = crying / TEARS.seconds - tear / TEARS.count;
    if (shed < 0) continue;
    const share = shed % 1;
    const side = tear % 2 ? 1 : -1;
    const reach = lerp(0.4, 0.62, scatter(tear, Math.floor(shed)));
    const up = arc(share) * 0.36 - share * (eyes.y - pose.y);
    const out = figure.height * 0.14 + share * reach;
    shift(at.copy(eyes), pose.heading, side * out, up, share * 0.2);
    const radius = 0.04 * Math.sqrt(arc(share) + 0.1);
    const drop = pieces.card("tear", at).tinted(TEARS.color);
    drop.sized(radius, radius * 1.35);
  }
}

/** Each puff is left where the board was when it was thrown. */
function spray({ pieces, frame }: Canvas, { part }: Toy): void {
  for (let puff = 0; puff < SPRAY.count; puff++) {
    const thrown = frame.time / SPRAY.seconds + puff / SPRAY.count;
    const share = thrown % 1;
    const born = frame.time - share * SPRAY.seconds;
    if (born < part.body.start) continue;
    const { x, y, z, heading, speed } = poseAt(part.body, born);
    const luck = scatter(puff, Math.floor(thrown) % 1000);
    const force = smoothstep(speed, 0, 1.2);
    const out = (puff % 2 ? 1 : -1) * (0.12 + Math.sqrt(share) * luck * 0.75);
    const up = 0.08 + arc(share * 0.8) * lerp(0.6, 0.2, luck);
    shift(at.set(x, y, z), heading, out * force, up * force, -0.35);
    const radius = lerp(0.06, 0.24, scatter(puff)) * arc(share ** 0.6) * force;
    pieces.card("puff", at).sized(radius).turned(puff).tinted(SPRAY.color);
  }
}

function lantern({ pieces, frame, layout }: Canvas, toy: Toy): void {
  const lit = smoothstep(frame.light.night, 0.3, 0.9) * toy.pose.scale;
  if (lit === 0) return;
  pointOf(toy, "lantern", at);
  const waver = frame.reducedMotion ? 1 : 1 + 0.04 * Math.sin(frame.time * 5);
  const radius = Math.max(0.5, pixelAt(frame, at) * 10) * waver;
  const halo = pieces.card("glow", at).tinted(LAMPLIGHT);
  halo.sized(radius).faded(lit * 0.7);
  at.y = groundHeight(layout, at.x, at.z) + 0.08;
  const pool = pieces.card("pool", at).tinted(LAMPLIGHT);
  pool.sized(2 * waver).faded(lit * 0.3);
}
