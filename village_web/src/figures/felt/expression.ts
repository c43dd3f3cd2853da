import { MathUtils } from "three";
import type { FigureFrame, Performance } from "../figure";
import { CLIPS } from "./manifest";

const BLINK_EVERY = 3.7;
const BLINK_SECONDS = 0.17;
const SETTLING_RATE = 16;
/** A happy toy beams, with its eyes shut in arches, and looks about in between. */
const BEAM_EVERY = 3.9;
const BEAM_SECONDS = 2.4;

function scatter(value: number): number {
  return MathUtils.euclideanModulo(Math.sin(value * 127.1) * 43758.5453, 1);
}

/** One blink in each stretch of time, at an uneven moment within it. */
function blinkAt(time: number): number {
  const turn = Math.floor(time / BLINK_EVERY);
  const start = turn * BLINK_EVERY + scatter(turn) * (BLINK_EVERY - BLINK_SECONDS);
  const through = (time - start) / BLINK_SECONDS;
  return through > 0 && through < 1 ? Math.min(1, 1.6 * Math.sin(Math.PI * through)) : 0;
}

/** Syllables of uneven size. */
function speechAt(time: number): number {
  const syllable = time * 5.5;
  return Math.sin(Math.PI * syllable) ** 2 * (0.35 + 0.65 * scatter(Math.floor(syllable)));
}

function moodOf({ activity, expression }: Performance): Performance["expression"] | null {
  const clip = CLIPS[activity];
  // With the eyes shut the mood is part of the clip: nobody cries happily.
  return clip.eyes_shut || expression === "neutral" ? clip.mood : expression;
}

/** Whether the eyes are shut for longer than a blink. */
export function hasEyesShut(performance: Performance): boolean {
  const beams = moodOf(performance) === "happy" && performance.elapsed % BEAM_EVERY < BEAM_SECONDS;
  return beams || CLIPS[performance.activity].eyes_shut;
}

/** The weights of the shape keys. They add up, so a toy can blink and talk in any mood. */
export class Expression {
  private readonly settled = { shut: 0, happy: 0, sad: 0, speaking: 0 };

  /** `offset` keeps toys from blinking in unison. */
  constructor(private readonly offset: number) {}

  /** Writes blink, happy, sad and talk, in the order the models store them. */
  update(performance: Performance, { time, delta }: FigureFrame, weights: number[]): void {
    const clip = CLIPS[performance.activity];
    const mood = moodOf(performance);
    const step = delta > 0 ? 1 - Math.exp(-SETTLING_RATE * delta) : 1;
    const now = this.settled;
    now.shut = MathUtils.lerp(now.shut, Number(hasEyesShut(performance)), step);
    now.happy = MathUtils.lerp(now.happy, Number(mood === "happy"), step);
    now.sad = MathUtils.lerp(now.sad, Number(mood === "sad"), step);
    now.speaking = MathUtils.lerp(now.speaking, Number(performance.talking), step);

    const chewing = clip.chews ? 0.35 * Math.sin(performance.elapsed * 9) ** 2 : 0;
    const speech = now.speaking * speechAt(time + this.offset);
    weights[0] = Math.max(now.shut, blinkAt(time + this.offset));
    weights[1] = now.happy;
    weights[2] = now.sad;
    // A smile is already open, so it talks by closing between syllables.
    const closing = 0.75 * now.happy * Math.max(now.speaking, Number(clip.chews));
    weights[3] = Math.max(speech, chewing) * (1 - 0.15 * now.happy) - closing;
  }
}
