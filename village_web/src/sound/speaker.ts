/** Plays the soundscape for as long as the page is visible and in touch with the server. */
import { effect, signal } from "@preact/signals";
import { APPEARANCES } from "../scene/states/appearance";
import type { Page } from "../ui/page";
import type { Theatre } from "../view/theatre";
import { FADE_OUT_SECONDS } from "./mixer";
import { Soundscape } from "./soundscape";

/** After an interruption, some browsers let sound resume only on one of these. */
const CHANCES_TO_RESUME = ["pointerup", "keydown", "focus"];

export class Speaker {
  private listeners = new AbortController();
  private stopWatching: () => void;
  /** Counts those that are still fading out too. */
  private soundscapes = 0;
  private isWanted = false;

  constructor(
    private context: AudioContext,
    { feed, theatre }: Page,
  ) {
    const options = { signal: this.listeners.signal };
    const isHidden = signal(document.hidden);
    const onVisibility = () => {
      isHidden.value = document.hidden;
    };
    document.addEventListener("visibilitychange", onVisibility, options);
    context.addEventListener("statechange", () => this.settle(), options);
    for (const name of CHANCES_TO_RESUME) addEventListener(name, () => this.settle(), options);

    this.stopWatching = effect(() => {
      const view = theatre.value;
      if (typeof view === "object" && feed.link.value === "live" && !isHidden.value) {
        return this.play(view);
      }
      this.settle();
      return undefined;
    });
  }

  /** Fades out, and then gives the audio device back. */
  close(): void {
    this.listeners.abort();
    this.stopWatching();
    this.settle();
  }

  /** Returns the way to stop. Each start is afresh, so that nothing half played comes back. */
  private play(theatre: Theatre): () => void {
    const soundscape = new Soundscape(this.context, Math.random);
    this.soundscapes++;
    this.isWanted = true;
    this.settle();
    theatre.onFrame = ({ time, cues, camera, sky }) => {
      if (this.context.state !== "running") return;
      const mill = theatre.shown.buildings.find(({ id }) => id === "mill");
      const millRuns = APPEARANCES[mill?.state ?? "shuttered"].running;
      soundscape.hear({ time, cues, camera, sky, millRuns });
    };
    return () => {
      theatre.onFrame = undefined;
      this.isWanted = false;
      soundscape.mixer.fadeOut();
      setTimeout(() => {
        soundscape.close();
        this.soundscapes--;
        this.settle();
      }, FADE_OUT_SECONDS * 1000);
    };
  }

  /** Brings the context to the state that it should be in. */
  private settle(): void {
    const { context } = this;
    if (context.state === "closed") return;
    if (this.isWanted) {
      // A refusal is tried again at the next chance.
      if (context.state !== "running") context.resume().catch(() => {});
    } else if (this.soundscapes === 0) {
      if (this.listeners.signal.aborted) void context.close();
      else if (context.state === "running") void context.suspend();
    }
  }
}
