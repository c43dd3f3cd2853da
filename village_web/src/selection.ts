import { signal } from "@preact/signals";

/** What the open card is about. */
export type Selection =
  | { kind: "actor"; id: string; tab?: "About me" | "Soul" }
  | { kind: "site"; id: string }
  | { kind: "job"; id: string }
  | { kind: "case"; number: number }
  | { kind: "desk" }
  | { kind: "season" }
  | { kind: "story"; tab?: "Whispers" | "Overheard" }
  | { kind: "settings"; section?: string }
  | { kind: "everything"; table?: string } // Opens the register, and is then no selection.
  | { kind: "keyboard" }
  | { kind: "gazette"; since?: number; until?: number }
  | { kind: "connect" };

export const selection = signal<Selection | null>(null);

/** Whether the soil is lowered, to show the cables. */
export const exploded = signal(false);
