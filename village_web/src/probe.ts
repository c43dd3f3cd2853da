/** `window.village`: what tests and scripts may ask of the page. It exists only with `?debug`. */
import { Vector3 } from "three";
import type { Feed } from "./feeds/feed";
import { TapeFeed } from "./feeds/tape";
import { poseAt } from "./player/motion";
import type { Player } from "./player/player";
import { parcelAt } from "./props/deliveries";
import { fixedPartOf, Judge, type Subject } from "./stalker/judge";
import type { Theatre } from "./view/theatre";
import { pointOn } from "./view/troupe";

const UNSEEN = { onScreen: null, clear: null, hiddenBy: null, size: null };

export function createProbe(player: Player, feed: Feed, theatre: Theatre) {
  const { island, scenery, troupe } = theatre;
  const railway = fixedPartOf(scenery.railway.root);
  const judge = new Judge(() => [...island.solids, railway], troupe.members);

  /** An actor, or an order's tube under its parachute. */
  function subjectOf(id: string): Subject | undefined {
    const member = troupe.members.get(id);
    if (member) {
      return { id, foot: pointOn(member, 0), head: pointOn(member, 0.8), top: pointOn(member, 1) };
    }
    const cue = theatre.frame.cues.find((each) => each.kind === "effect" && each.name === id);
    if (cue?.kind !== "effect") return undefined;
    const tube = new Vector3();
    const { toCanopy } = parcelAt(cue, feed.time() - cue.start, tube);
    return { id, foot: tube, head: tube, top: tube.clone().setY(tube.y + toCanopy) };
  }

  function sees(id: string | null) {
    const subject = id === null ? undefined : subjectOf(id);
    return subject ? judge.see(subject, theatre.orbit.camera) : UNSEEN;
  }

  /** Degrees by which the lens is round from straight before someone's face. */
  function offFace(id: string | null) {
    const pose = theatre.troupe.members.get(id ?? "")?.pose;
    if (!pose) return null;
    const { x, z } = theatre.orbit.camera.position;
    const turn = Math.atan2(x - pose.x, z - pose.z) - pose.heading;
    return (Math.acos(Math.cos(turn)) * 180) / Math.PI;
  }

  async function moveTape(move: (tape: TapeFeed) => Promise<void>, seconds: number) {
    if (!(feed instanceof TapeFeed)) throw new Error("Only a tape's clock can be moved.");
    theatre.hold();
    await move(feed);
    theatre.advance(seconds);
    theatre.redraw();
  }

  return {
    get ready() {
      return theatre.isComplete;
    },

    time: () => feed.time(),

    stats() {
      const { info } = theatre.projector.renderer;
      const { calls, triangles } = info.render;
      const { effects, frames } = theatre.projector;
      return {
        drawCalls: calls,
        triangles,
        frames,
        scriptMs: theatre.scriptMs,
        programs: info.programs?.length,
        effects: [...effects],
      };
    },

    actors(time = feed.time()) {
      return [...player.cues.partsAt(time).values()].map((part) => {
        const { x, z } = poseAt(part.body, time);
        return { id: part.id, x, z, radius: part.body.radius, activity: part.body.activity };
      });
    },

    cues: (time = feed.time()) => player.cues.playingAt(time),

    /** The state that each building with services is drawn in, by site. */
    buildings: () =>
      Object.fromEntries(theatre.shown.buildings.map((view) => [view.id, view.state])),

    shot() {
      const { orbit, focus, operator } = theatre;
      const shot = operator.shot.peek();
      const subject = shot ? shot.subject : focus.subject;
      const own = subject ? "follow" : orbit.isOverview ? "overview" : "free";
      return {
        id: shot ? `shot ${shot.id}` : own,
        kind: shot?.kind ?? null,
        subject,
        moving: shot ? operator.isMoving : orbit.isMoving,
        noticing: operator.noticing,
        gesture: troupe.members.get(operator.noticing ?? "")?.activity ?? null,
        lens: orbit.camera.position.toArray(),
        offFace: offFace(subject),
        ...sees(subject),
      };
    },

    sees,

    /** What a lens would touch at a point, or on its way there `from` another. */
    touches(at: [number, number, number], from?: [number, number, number]) {
      const lens = new Vector3(...at);
      if (from) return judge.touched(lens, new Vector3(...from));
      return judge.touched(lens, lens) ?? judge.around(lens);
    },

    /** The pixel at which an actor or a site is drawn. */
    locate(id: string) {
      const member = theatre.troupe.members.get(id);
      const point = member ? pointOn(member, 0.5) : theatre.island.anchor(id);
      if (!member) point.y -= 2;
      const { x, y } = point.project(theatre.orbit.camera);
      return { x: ((x + 1) / 2) * innerWidth, y: ((1 - y) / 2) * innerHeight };
    },

    sky() {
      const { sun, moon, phase, mist, drizzle } = theatre.frame.sky;
      return { sun: sun.toArray(), moon: moon.toArray(), phase, mist, drizzle };
    },

    /** Puts the lens at a point, looking at another, with a field of view in degrees. */
    look(eye: [number, number, number], target: [number, number, number], fov: number) {
      theatre.orbit.look(eye, target, fov);
      theatre.redraw();
    },

    /** Puts the lens on a site, or an actor if it is on stage, taking in so many metres. */
    frame(id: string, span: number) {
      const member = theatre.troupe.members.get(id);
      const flight = member ? theatre.focus.toActor(member, span) : theatre.focus.toSite(id);
      if (flight) theatre.orbit.fly({ ...flight, span }, false);
      theatre.advance(10);
    },

    step: (seconds: number) => moveTape((tape) => tape.step(seconds), seconds),
    seek: (time: number) => moveTape((tape) => tape.seek(time), 0),
    draw: () => theatre.draw(),
    /** Stops drawing, other than by `draw`. The stream is still followed. */
    hold: () => theatre.hold(),
  };
}

export type Probe = ReturnType<typeof createProbe>;
