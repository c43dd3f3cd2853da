/** Where things are on the island. */
import layoutFile from "../../../assets/layout.json";
import type { Cue } from "../player/cueBook";
import { poseAt } from "../player/motion";
import type { Layout } from "../wire.gen";

export type Point = readonly [x: number, y: number, z: number];

export const LAYOUT = layoutFile as unknown as Layout; // JSON imports do not know tuples.

/** The middle of a site or plot, or of the island if there is none by that name. */
export function siteAt(id: string): Point {
  const site = [...LAYOUT.sites, ...LAYOUT.plots].find((each) => each.id === id);
  const [x, z] = site?.at ?? [0, 0];
  return [x, 1, z];
}

export function actorAt(actor: string, cues: Cue[], time: number): Point | undefined {
  for (const cue of cues) {
    if (cue.track !== "body" || cue.actor !== actor) continue;
    const { x, y, z } = poseAt(cue, time);
    return [x, y, z];
  }
  return undefined;
}
