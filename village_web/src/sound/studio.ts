/** Renders sound offline, for tests to measure. It is no part of the page. */
import { PerspectiveCamera } from "three";
import { type Cue, CueBook } from "../player/cueBook";
import { BEDS } from "./beds";
import { seeded } from "./chance";
import { EFFECTS, type SoundName } from "./effects";
import { Channel, FADE_OUT_SECONDS, Mixer } from "./mixer";
import type { Point } from "./places";
import { Soundscape } from "./soundscape";
import { ALL_AROUND } from "./space";
import { lengthOf, type Note, Synth } from "./synth";

const RATE = 44100;
const FRAME_SECONDS = 0.05;
/** Silence before a variant, while the mixer fades in, and after it, while the echo dies. */
const MARGINS = { before: 0.3, after: 1.3 };

export const variantCounts = Object.fromEntries(
  Object.entries(EFFECTS).map(([name, { variants }]) => [name, variants.length]),
);

/** Variants played all at once, at full level and past the guard. */
export async function renderVariants(chosen: [SoundName, number][]) {
  const notes: Note[] = chosen.flatMap(([name, index]) => EFFECTS[name].variants[index] ?? []);
  const context = openContext(MARGINS.before + lengthOf(notes) + MARGINS.after);
  const chance = seeded(1);
  const channel = new Channel(new Mixer(context, chance).input, ALL_AROUND);
  new Synth(context, chance).play(notes, MARGINS.before, channel.input);
  return encode(await context.startRendering());
}

export interface Scene {
  seconds: number;
  cues: Cue[];
  beds: (keyof typeof BEDS)[];
  eye: Point;
  target: Point;
  sunAltitude: number;
  drizzle: number;
  millRuns: boolean;
}

/** A scene from the moment that sound is turned on to when it is turned off, frame by frame. */
export async function renderScene(scene: Scene) {
  const context = openContext(scene.seconds + FADE_OUT_SECONDS);
  const beds = scene.beds.map((name) => BEDS[name]);
  const soundscape = new Soundscape(context, seeded(1), beds);
  const camera = new PerspectiveCamera(24, 1.6);
  camera.position.set(...scene.eye);
  camera.lookAt(...scene.target);
  camera.updateMatrixWorld();
  const book = new CueBook();
  book.replace(scene.cues);

  const played: { time: number; sound: SoundName; variant: number }[] = [];
  const frames = Math.round(scene.seconds / FRAME_SECONDS);
  for (let frame = 0; frame <= frames; frame++) {
    const time = frame * FRAME_SECONDS;
    void context.suspend(time).then(() => {
      const cues = book.playingAt(time);
      const heard = soundscape.hear({ time, cues, camera, sky: scene, millRuns: scene.millRuns });
      played.push(...heard.map((each) => ({ time, ...each })));
      if (frame === frames) soundscape.mixer.fadeOut();
      return context.resume();
    });
  }
  return { ...encode(await context.startRendering()), played };
}

const openContext = (seconds: number) => new OfflineAudioContext(2, seconds * RATE, RATE);

/** Each ear's 32-bit samples in base 64, which crosses to Python far faster than a list. */
function encode(buffer: AudioBuffer) {
  const ears = [0, 1].map((ear) => {
    const bytes = new Uint8Array(buffer.getChannelData(ear).buffer);
    let text = "";
    for (let from = 0; from < bytes.length; from += 8192) {
      text += String.fromCharCode(...bytes.subarray(from, from + 8192));
    }
    return btoa(text);
  });
  return { rate: RATE, ears };
}
