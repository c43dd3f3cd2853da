/** The Workshop's smoke: one column from its chimney, cream when idle and sooty brown at full load. */
import { Color, MathUtils, Vector3 } from "three";
import { paint } from "../figures/simple/mesher";
import { scatter, standing } from "../scene/plain/terrain";
import type { Layout, Strain } from "../wire.gen";
import { type Canvas, lerp, smoothstep } from "./playing";

/** The chimney's mouth on each island, in the Workshop's own frame. */
export const CHIMNEYS = { painted: [1.8, 7.15, -1.1], simple: [1.57, 6.25, -0.66] };

const PUFFS = 16;
const EMBERS = 6;
/** The same at any load, so that no puff jumps when the load changes. */
const PUFF_SECONDS = 3.6;
/** Brown, because black smoke from a whole roof means that a building is down. */
const [IDLE, FULL] = [paint(0xfff3dc), paint(0x6b4630)];
const EMBER = new Color(3, 1.3, 0.2);

const at = new Vector3();
const color = new Color();

export function chimneyOf(layout: Layout, island: keyof typeof CHIMNEYS): Vector3 {
  const mouth = new Vector3().fromArray(CHIMNEYS[island]);
  const site = layout.sites.find(({ id }) => id === "workshop");
  return site ? mouth.applyMatrix4(standing(layout, site.at, site.facing)) : mouth;
}

export function smoke({ pieces, frame }: Canvas, { percent }: Strain, chimney: Vector3): void {
  const load = MathUtils.clamp(percent / 100, 0, 1);
  const time = frame.reducedMotion ? 0 : frame.time;
  const rise = lerp(2.4, 5.2, load);
  // The eye takes linear light for paler than it is.
  color.lerpColors(IDLE, FULL, 1 - (1 - load) ** 2);
  for (let puff = 0; puff < PUFFS; puff++) {
    const age = (time / PUFF_SECONDS + puff / PUFFS) % 1;
    const luck = scatter(puff, 3);
    const grown = (0.3 + 0.7 * Math.sqrt(age)) * Math.sqrt(1 - smoothstep(age, 0.65, 1));
    // Every other puff joins in only under load.
    const joined = puff % 2 ? smoothstep(load, 0.2, 0.5) : 1;
    const radius = lerp(0.36, 0.95, load) * lerp(0.8, 1.1, luck) * grown * joined;
    const wander = Math.sin(age * 5 + puff * 2.4) * radius * 0.45;
    at.set(age * age * rise * 0.4 + wander, age * rise, (luck - 0.5) * radius).add(chimney);
    const ball = pieces.card("puff", at).tinted(color).turned(puff);
    ball.sized(radius * smoothstep(age, -0.03, 0.05));
  }

  const heat = frame.reducedMotion ? 0 : smoothstep(load, 0.6, 0.9);
  for (let ember = 0; heat > 0 && ember < EMBERS; ember++) {
    const age = (time / 1.3 + ember / EMBERS) % 1;
    at.setFromCylindricalCoords(age * 1.2, ember * 2.4, age * (4 - age * 1.8)).add(chimney);
    const star = pieces.card("star", at).tinted(EMBER);
    star.sized(0.26 * heat * (1 - age));
  }
}
