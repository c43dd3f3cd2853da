import { CLIPS, MODELS } from "../figures/felt/manifest";
import { type Activity, type Look, SPEAKERS } from "../wire.gen";
import type { Shot } from "./studio";

export interface Sheet {
  columns: number;
  /** The size of one picture, in pixels. */
  width: number;
  height: number;
  shots: Shot[];
}

const ORDER: string[] = [...SPEAKERS, "investigator", "executor", "verifier", "worker", "foreman"];

function place(look: string): number {
  return ORDER.includes(look) ? ORDER.indexOf(look) : ORDER.length;
}

function nameOf(look: Look): string {
  return look.charAt(0).toUpperCase() + look.slice(1).replace("_", ", ");
}

export const LOOKS = Object.values(MODELS)
  .flatMap((model) => Object.keys(model.looks) as Look[])
  .sort((a, b) => place(a) - place(b));
export const ACTIVITIES = Object.keys(CLIPS) as Activity[];

/** Who is seen doing each clip, where that is not Nora. */
const PLAYERS: Partial<Record<Activity, Look>> = {
  carry: "worker",
  catch: "foreman",
  cheer: "snuggles",
  cry: "pip",
  eat: "zelda",
  fish: "kai",
  flap: "hermes",
  hammer: "gnome_rust",
  head_shake: "gnome_teal",
  hold_hat: "gnome_mustard",
  jump_wave: "chick",
  listen: "linda",
  nod: "frank",
  peer: "gnome_teal",
  push: "gnome_green",
  ring: "less",
  scan: "investigator",
  sit: "hazel",
  sleep: "chesterfield",
  snowboard: "hazel",
  stamp: "verifier",
  talk: "kai",
  thumbs_up: "gnome_teal",
  tick: "gnome_plum",
  tinker: "executor",
  type: "worker",
};

const FACES: Omit<Shot, "look">[] = [
  { label: "neutral" },
  { label: "happy", expression: "happy" },
  { label: "sad", expression: "sad" },
  { label: "talk", talk: 1 },
  { label: "blink", blink: 1 },
  { label: "happy, eyes open", expression: "happy", blink: 0 },
  { label: "sad, blink", expression: "sad", blink: 1 },
  { label: "sad, talk", expression: "sad", talk: 1 },
];

/** Clips that move mostly forwards and back are seen from further round. */
const SIDE_ON: Activity[] = [
  "walk",
  "run",
  "push",
  "carry",
  "boule",
  "nod",
  "fish",
  "hammer",
  "catch",
  "type",
];
const FRAMES = 6;
const SYLLABLES = [1, 0.2, 0.8, 0, 1, 0.5];

/** One camera angle throughout, so that whatever differs between frames is motion. */
function filmstrip(activity: Activity, looks: Look[]): Shot[] {
  const look = looks.length === 1 && looks[0] ? looks[0] : (PLAYERS[activity] ?? "nora");
  return Array.from({ length: FRAMES }, (_, index) => ({
    look,
    activity,
    phase: (index + 0.5) / FRAMES,
    label: index === 0 ? activity : "",
    turn: SIDE_ON.includes(activity) ? 60 : 15,
    framing: "action",
    ...(activity === "talk" && { talk: SYLLABLES[index] ?? 0 }),
  }));
}

/** Who changes from what to what. */
const CHANGES: [Look, Activity, Activity][] = [
  ["nora", "run", "idle"],
  ["gnome_rust", "walk", "hammer"],
  ["frank", "walk", "sit"],
  ["kai", "fish", "wave"],
];
const CHANGE_SECONDS = [0, 0.07, 0.13, 0.2, 0.27, 0.37, 0.5, 0.7];

/** One of three pages, each with a third of the clips. */
function clipSheet(page: number): (looks: Look[]) => Sheet {
  const count = Math.ceil(ACTIVITIES.length / 3);
  const activities = ACTIVITIES.slice(page * count, (page + 1) * count);
  return (looks) => ({
    columns: 2 * FRAMES,
    width: 170,
    height: 200,
    shots: activities.flatMap((activity) => filmstrip(activity, looks)),
  });
}

/** Each sheet, for the looks asked for. Given one look, the clip sheet uses it throughout. */
export const SHEETS: Record<string, (looks: Look[]) => Sheet> = {
  cast: (looks) => ({
    columns: 6,
    width: 330,
    height: 350,
    shots: looks.map((look) => ({ look, label: nameOf(look), turn: 16 })),
  }),
  turnaround: (looks) => ({
    columns: 9,
    width: 220,
    height: 250,
    shots: looks.flatMap((look) => [0, 90, 180].map((turn) => ({ look, turn }))),
  }),
  expressions: (looks) => ({
    columns: FACES.length,
    width: 210,
    height: 190,
    shots: looks.flatMap((look) => FACES.map((face) => ({ look, ...face, framing: "face" }))),
  }),
  "clips-1": clipSheet(0),
  "clips-2": clipSheet(1),
  "clips-3": clipSheet(2),
  changes: () => ({
    columns: CHANGE_SECONDS.length,
    width: 200,
    height: 220,
    shots: CHANGES.flatMap(([look, after, activity]) =>
      CHANGE_SECONDS.map((seconds) => ({
        look,
        after,
        activity,
        phase: seconds / CLIPS[activity].seconds,
        label: `${seconds} s`,
        turn: -75,
        framing: "action",
      })),
    ),
  }),
  small: (looks) => ({
    columns: 11,
    width: 72,
    height: 73, // the toy itself is then 64 pixels tall
    shots: [16, 150].flatMap((turn) => looks.map((look) => ({ look, turn, pixels: 64 }))),
  }),
  far: (looks) => ({
    columns: 8,
    width: 200,
    height: 230,
    shots: looks.map((look) => ({ look, turn: 16, pixels: 64, framing: "scale" })),
  }),
  faces: (looks) => ({
    columns: 3,
    width: 560,
    height: 560,
    shots: looks.map((look) => ({ look, turn: -18, framing: "face", expression: "happy" })),
  }),
  closeups: (looks) => ({
    columns: 3,
    width: 660,
    height: 760,
    shots: looks.map((look) => ({ look, turn: 16 })),
  }),
};
