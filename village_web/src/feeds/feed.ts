import type { ReadonlySignal } from "@preact/signals";

export type Link = "connecting" | "live" | "offline" | "signed_out";

/** Where the player's messages and its time come from. */
export interface Feed {
  readonly link: ReadonlySignal<Link>;
  /** Stage time in seconds. */
  time(): number;
  /** Seconds since the last word from the server. */
  age(): number;
  /** Asks for a sleeper to get up. Resolves to whether the request was taken. */
  wake(resident: string): Promise<boolean>;
  /** Where the story so far can be fetched. */
  storyUrl(): string;
}

export const localSeconds = () => performance.now() / 1000;
