/** Plays the director's shots on the page's camera. */
import { signal } from "@preact/signals";
import { MathUtils, Vector3 } from "three";
import type { Cue } from "../player/cueBook";
import type { Orbit } from "../view/orbit";
import type { Member } from "../view/troupe";
import type { Shot } from "../wire.gen";
import { dissolveFrom } from "./dissolve";
import { CHANNELS, type Framing, fitTo, framingAt, holdingAll } from "./framing";
import { stalking } from "./mode";
import { gesture, glance, noticer } from "./noticing";
import { type Reel, startOf } from "./reel";

/** A shot that is heard of late is joined over about this long, instead of with a jump. */
const JOINS_IN = 0.2;
/** Longer than this between two frames is a seek, with nothing to join. */
const LONGEST_FRAME = 0.5;
/** Under reduced motion, the dissolve begins this long before the flight would have landed. */
const DISSOLVES_BEFORE = 0.6;
const NEAR_PLANE = 0.2;

const ahead = new Vector3();
const withoutFlight = (shot: Shot) => Math.max(startOf(shot), shot.settles - DISSOLVES_BEFORE);
/** An order's whole shot is a flight, so it becomes two stills: the descent, and the catch. */
const stillOf = ({ subject, keys, settles }: Shot) =>
  subject === "parachute" ? holdingAll(keys, settles) : framingAt(keys, Infinity);
const isNewPicture = (last: Shot, next: Shot) =>
  next.id !== last.id || (next.kind === "order" && next.subject !== last.subject);

export class Operator {
  /** The shot on screen, if the director has the camera. */
  readonly shot = signal<Shot | null>(null);
  isMoving = false;
  /** Metres either side of the focus that are sharp. */
  depth: number | undefined;
  /** Whoever is noticing the lens. */
  noticing: string | null = null;
  private time = 0;
  private late: { by: Framing; since: number } | null = null;
  /** It is kept, so that mending the shot does not move it. */
  private still: Framing | null = null;
  private dissolve: "none" | "wanted" | "begun" = "none";
  private usualNearPlane: number;

  constructor(
    private reel: Reel,
    private orbit: Orbit,
    private canvas: HTMLCanvasElement,
    private isCalm: () => boolean,
    private isDrawingEveryFrame: () => boolean,
  ) {
    this.usualNearPlane = orbit.camera.near;
    // Heard before the orbit hears it, so that the same touch goes on to drag the island.
    for (const event of ["pointerdown", "wheel"]) {
      const takeBack = () => {
        stalking.value = false;
      };
      canvas.addEventListener(event, takeBack, { capture: true, passive: true });
    }
  }

  update(time: number): void {
    const isCalm = this.isCalm();
    const last = this.shot.peek();
    const due = stalking.peek() && this.reel.at(time, isCalm ? withoutFlight : startOf);
    if (!due) {
      if (last) this.stop();
      return;
    }
    const wantsDissolve = last === null || (isCalm && isNewPicture(last, due));
    if (wantsDissolve && this.dissolve !== "begun" && this.isDrawingEveryFrame()) {
      this.dissolve = "wanted"; // The old picture is drawn once more, to be kept.
      return;
    }
    this.dissolve = "none";
    if (wantsDissolve || !isCalm) this.still = null;
    if (isCalm && due.kind === "order") this.still ??= stillOf(due);
    const framing = this.still ?? framingAt(due.keys, isCalm ? Math.max(time, due.settles) : time);
    if (this.still) this.late = null;
    else if (due !== last) this.join(wantsDissolve ? null : last, due, framing, time);
    this.shot.value = due;
    this.time = time;
    this.isMoving = !isCalm && time < due.settles;
    this.point(this.joined(framing, time));
  }

  afterDrawing(): void {
    if (this.dissolve !== "wanted") return;
    dissolveFrom(this.canvas);
    this.dissolve = "begun";
  }

  /** The cues as this page plays them. */
  withNoticing(cues: Cue[], time: number): Cue[] {
    const shot = this.shot.peek();
    const body = shot ? noticer(shot, cues, time) : undefined;
    this.noticing = body?.actor ?? null;
    if (!shot || !body) return cues;
    return cues.map((cue) => (cue === body ? gesture(body, shot, time, this.isCalm()) : cue));
  }

  glanceOf({ part, pose }: Member): number {
    const shot = this.shot.peek();
    if (!shot || part.id !== this.noticing) return 0;
    return glance(shot, pose, this.orbit.camera.position, this.time);
  }

  private join(last: Shot | null, next: Shot, framing: Framing, time: number): void {
    // A cut that was planned again keeps its id and its start.
    const isCut = next.move === "cut" && (next.id !== last?.id || startOf(next) === startOf(last));
    if (!last || isCut || Math.abs(time - this.time) > LONGEST_FRAME) {
      this.late = null;
      return;
    }
    const by = this.joined(framingAt(last.keys, time), time);
    for (const channel of CHANNELS) by[channel] -= framing[channel];
    by.pan = Math.atan2(Math.sin(by.pan), Math.cos(by.pan));
    this.late = { by, since: time };
  }

  private joined(framing: Framing, time: number): Framing {
    if (!this.late || time < this.late.since) return framing;
    const left = Math.exp((this.late.since - time) / JOINS_IN);
    for (const channel of CHANNELS) framing[channel] += this.late.by[channel] * left;
    return framing;
  }

  /** It goes through the orbit, which can therefore take over from any frame. */
  private point(framing: Framing): void {
    const { x, y, z, focus, depth } = framing;
    const { fov, pan, tilt } = fitTo(framing, this.orbit.camera.aspect);
    ahead.setFromSphericalCoords(focus, Math.PI / 2 - tilt, pan);
    this.orbit.camera.near = NEAR_PLANE;
    this.orbit.look([x, y, z], [x + ahead.x, y + ahead.y, z + ahead.z], MathUtils.radToDeg(fov));
    this.depth = depth;
  }

  private stop(): void {
    this.shot.value = null;
    this.isMoving = false;
    this.depth = undefined;
    this.orbit.camera.near = this.usualNearPlane;
    this.orbit.camera.updateProjectionMatrix();
  }
}
