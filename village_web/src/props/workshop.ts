/** The Workshop under load: one column of smoke, with embers, and the plain island's flywheel. */
import { Color, MathUtils, Matrix4, Vector3 } from "three";
import { paint } from "../figures/simple/mesher";
import { scatter, standing } from "../scene/plain/terrain";
import type { Layout, Strain } from "../wire.gen";
import { type Canvas, lerp, smoothstep, TURN } from "./playing";
import { flywheelTurns, loadOf, WORKSHOP } from "./strain";

/** The chimney's mouth on each island, and the plain one's wheel, in the Workshop's own frame. */
export const CHIMNEYS = { painted: [1.8, 7.15, -1.1], simple: [1.57, 6.25, -0.66] };
const PLAIN_WHEEL = [0, 3.2, 2.45];

const PUFFS = 18;
const EMBERS = 8;
/** The same at any load, so that no puff jumps when the load changes. */
const PUFF_SECONDS = 3.6;
/** Warm and lit from below, because black smoke from a whole roof means that a building is down. */
const IDLE = paint(0xfff6e6);
const SOOT = paint(0x6e5c5a);
const FIRELIT = new Color(1.5, 0.42, 0.07);
const EMBER = new Color(3, 1.3, 0.2);

const at = new Vector3();
const color = new Color();

export class Workshop {
  private chimney: Vector3;
  private wheel: Vector3 | null;
  private facing: number;

  constructor(layout: Layout, island: keyof typeof CHIMNEYS) {
    const site = layout.sites.find(({ id }) => id === WORKSHOP);
    const frame = site ? standing(layout, site.at, site.facing) : new Matrix4();
    const placed = (point: number[]) => new Vector3().fromArray(point).applyMatrix4(frame);
    this.chimney = placed(CHIMNEYS[island]);
    this.wheel = island === "simple" ? placed(PLAIN_WHEEL) : null;
    this.facing = MathUtils.degToRad(site?.facing ?? 0);
  }

  draw(canvas: Canvas, strain: Strain): void {
    const { pieces, frame } = canvas;
    const load = loadOf(strain);
    const heat = smoothstep(load, 0.5, 0.95);
    this.smoke(canvas, load, heat);
    if (heat > 0 && !frame.reducedMotion) this.embers(canvas, heat);
    if (!this.wheel) return;
    const angle = (flywheelTurns(frame) % 1) * TURN;
    pieces.model("flywheel", this.wheel).turned(this.facing, 0, -angle);
  }

  private smoke({ pieces, frame }: Canvas, load: number, heat: number): void {
    const time = frame.reducedMotion ? 0 : frame.time;
    const rise = lerp(2.6, 5.6, load);
    for (let puff = 0; puff < PUFFS; puff++) {
      const age = (time / PUFF_SECONDS + puff / PUFFS) % 1;
      const luck = scatter(puff, 3);
      const grown = (0.25 + 0.75 * Math.sqrt(age)) * Math.sqrt(1 - smoothstep(age, 0.65, 1));
      // Every other puff joins in only under load.
      const joined = puff % 2 ? smoothstep(load, 0.2, 0.5) : 1;
      const radius = lerp(0.45, 1.1, load) * lerp(0.7, 1.1, luck) * grown * joined;
      const wander = Math.sin(age * 3 + puff * 2.4) * age * lerp(0.2, 0.9, load);
      at.set(age * age * rise * 0.3 + wander, age * rise, (luck - 0.5) * radius).add(this.chimney);
      // The eye takes linear light for paler than it is.
      color.lerpColors(IDLE, SOOT, (1 - (1 - load) ** 2) * (1 - 0.14 * age * luck));
      color.lerp(FIRELIT, heat * (1 - smoothstep(age, 0, 0.26)) * 0.7);
      const ball = pieces.card("puff", at).tinted(color).turned(puff);
      ball.sized(radius * smoothstep(age, -0.03, 0.05));
    }
  }

  private embers({ pieces, frame }: Canvas, heat: number): void {
    for (let ember = 0; ember < EMBERS; ember++) {
      const age = (frame.time / 1.3 + ember / EMBERS) % 1;
      at.setFromCylindricalCoords(0.3 + age * 1.7, ember * 2.4, age * (4.5 - age * 2.4));
      const star = pieces.card("star", at.add(this.chimney)).tinted(EMBER);
      star.sized(0.34 * heat * Math.sqrt(1 - age));
    }
  }
}
