/** Which sounds a cue makes, and which of them are due in a frame. */
import type { Cue } from "../player/cueBook";
import type { Activity, Effect } from "../wire.gen";
import type { SoundName } from "./effects";
import { type Point, siteAt } from "./places";

/** It comes from the actor while that is on stage, else from the point, else from all around. */
export interface Source {
  actor?: string;
  point?: Point;
}

export interface Moment extends Source {
  sound: SoundName;
  /** Stage time. */
  time: number;
}

/** A cue may reach the page after its start. Later than this many seconds, its sound is dropped. */
const LATEST = 0.75;
/** A longer step between two frames is a seek or an absence. */
const LONGEST_STEP = 1.5;
/** The share of a boule's way to rest that it spends in the air. */
const BOULE_FLIGHT = 0.45;
const CART_SECONDS = [0, 2.8, 5.6, 8.4];

/** A gesture may be held for minutes, so it sounds only at these seconds. */
const GESTURES: Partial<Record<Activity, { sound: SoundName; seconds: number[] }>> = {
  ring: { sound: "bell", seconds: [0, 4] },
  wave: { sound: "wave", seconds: [0] },
  jump_wave: { sound: "wave", seconds: [0] },
  cheer: { sound: "cheer", seconds: [0] },
};

function effectMoments({ name, actor, start, end, at, to, beats }: Effect): Moment[] {
  const [firstBeat = 0] = beats;
  const moment = (sound: SoundName, seconds: number, source: Source): Moment => ({
    sound,
    time: start + seconds,
    ...source,
  });
  switch (name) {
    case "parachute":
      return [moment(name, 0, { point: to }), moment("caught", firstBeat, { point: to })];
    case "boule":
      return [
        moment(name, firstBeat * BOULE_FLIGHT, { point: to }),
        moment("clack", firstBeat, { point: to }),
      ];
    case "float":
      return [0, ...beats].map((beat) => moment(name, beat, { point: to }));
    case "cart":
      return CART_SECONDS.map((seconds) => moment(name, seconds, { actor, point: at }));
    case "countdown":
      return wholeSecondsLeft((end ?? start) - start).map((seconds) =>
        moment(name, seconds, { actor, point: at }),
      );
    case "received":
    case "blast":
      return [moment(name, 0, { point: at })];
    case "mist":
      return [moment(name, 0, {})];
    default:
      return [];
  }
}

/** The seconds into `length` at which a whole number of them is left. */
function wholeSecondsLeft(length: number): number[] {
  const count = Math.floor(length + 0.01); // Times are rounded on the wire.
  return Array.from({ length: Math.max(0, count) }, (_, index) => length - count + index);
}

function momentsOf(cue: Cue): Moment[] {
  const { actor, start } = cue;
  if (cue.kind === "effect") return effectMoments(cue);
  if (cue.kind === "say" && (cue.tone === "trouble" || cue.tone === "reveal")) {
    return [{ sound: cue.tone, time: start, actor, point: siteAt(cue.home) }];
  }
  if (cue.track !== "body") return [];
  const gesture = GESTURES[cue.activity];
  if (!gesture) return [];
  const turned = start + cue.step;
  return gesture.seconds.map((seconds) => ({
    sound: gesture.sound,
    time: turned + seconds,
    actor,
  }));
}

/** Follows the playing cues from frame to frame, and gives each moment once, as it passes. */
export class Prompter {
  private time = -Infinity;
  private listeningSince = 0;
  private known = new Map<number, Cue>();

  due(cues: Cue[], time: number): Moment[] {
    const before = this.time;
    const hasJumped = time < before || time - before > LONGEST_STEP;
    if (hasJumped) this.listeningSince = time;
    const earliest = Math.max(this.listeningSince, time - LATEST);
    const playing = new Map(cues.map((cue) => [cue.id, cue]));
    // One that has just ended may have had a beat at its very end.
    const ended = [...this.known.values()].filter(({ id }) => !playing.has(id));
    const due = [...cues, ...ended].flatMap((cue) => {
      const from = this.known.has(cue.id) ? Math.max(before, earliest) : earliest;
      return momentsOf(cue).filter((moment) => from < moment.time && moment.time <= time);
    });
    this.time = time;
    this.known = playing;
    return due;
  }
}
