/** The cues that the page has heard of, and which of them are playing at a time. */
import type { Badge, Cut, Face, Say, Sky, Update } from "../wire.gen";
import type { BodyCue } from "./motion";

export type Cue = Update["cues"][number];

/** All that one actor is doing. */
export interface Part {
  id: string;
  body: BodyCue;
  speech?: Say;
  face?: Face;
  prop?: Badge;
}

const isPlaying = (cue: Cue, time: number) =>
  cue.start <= time && (cue.end === null || time < cue.end);

export class CueBook {
  private cues = new Map<number, Cue>();

  replace(cues: Cue[]): void {
    this.cues.clear();
    this.add(cues, []);
  }

  add(cues: Cue[], cuts: Cut[]): void {
    for (const cue of cues) this.cues.set(cue.id, cue);
    for (const cut of cuts) {
      const cue = this.cues.get(cut.cue);
      if (cue) this.cues.set(cue.id, { ...cue, end: cut.at });
    }
  }

  forgetBefore(time: number): void {
    for (const cue of this.cues.values()) {
      if (cue.end !== null && cue.end < time) this.cues.delete(cue.id);
    }
  }

  skyAt(time: number): Sky | undefined {
    for (const cue of this.cues.values()) {
      if (cue.kind === "sky" && isPlaying(cue, time)) return cue;
    }
    return undefined;
  }

  playingAt(time: number): Cue[] {
    return [...this.cues.values()].filter((cue) => isPlaying(cue, time));
  }

  /** Everyone on stage, by id. */
  partsAt(time: number, playing = this.playingAt(time)): Map<string, Part> {
    const parts = new Map<string, Part>();
    for (const cue of playing) {
      if (cue.track === "body") parts.set(cue.actor, { id: cue.actor, body: cue });
    }
    for (const cue of playing) {
      const part = parts.get(cue.actor);
      if (!part) continue;
      if (cue.kind === "say") part.speech = cue;
      else if (cue.kind === "face") part.face = cue;
      else if (cue.kind === "badge") part.prop = cue;
    }
    return parts;
  }
}
