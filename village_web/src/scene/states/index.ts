/** What both islands do with a building's state: uniforms for their paint, smoke, fog and signs. */
import { type Object3D, Vector2 } from "three";
import { SHAKE_GLSL, shakeOf, WORKSHOP } from "../../props/strain";
import type { BuildingView, Layout } from "../../wire.gen";
import type { SceneFrame } from "../frame";
import type { Lot } from "../picking";
import { APPEARANCES, type Appearance } from "./appearance";
import { Plumes } from "./plumes";
import { createAmbience, linear } from "./shared";
import { Signs } from "./signs";

/** Shaders have only single precision, so their clock starts afresh this often, in seconds. */
const SHADER_PERIOD = 3600;
const WINDOWS: Appearance["windows"][] = ["dark", "lit", "waking", "flickering"];

/** For a vertex shader with `SITES` defined. */
export const STATE_GLSL = /* glsl */ `
  uniform float time;
  uniform float night;
  uniform vec4 looks[SITES]; // Dull, shut, windows and whether rooms can be trusted.
  uniform vec4 alarms[SITES]; // Colour and rate.
  ${SHAKE_GLSL}

  float windowLight(int site) {
    int mode = int(looks[site].z);
    if (mode == 2) return smoothstep(-0.6, 0.6, sin(time * 3.0 - position.y * 1.2));
    if (mode == 3) return step(-0.2, sin(time * 7.0) * sin(time * 2.3 + float(site)));
    return float(mode);
  }

  vec3 alarmLight(int site) {
    return alarms[site].rgb * (0.7 + 0.3 * cos(time * alarms[site].w * 6.2832));
  }
`;

export class States {
  /** How many sites and plots there are. */
  readonly count: number;
  readonly uniforms;
  readonly meshes: Object3D[];
  private signs: Signs;
  private plumes: Plumes;

  constructor(layout: Layout) {
    const ambience = createAmbience();
    const workshop = layout.sites.findIndex(({ id }) => id === WORKSHOP);
    this.count = layout.sites.length + layout.plots.length;
    this.uniforms = {
      ...ambience,
      looks: { value: new Float32Array(this.count * 4) },
      alarms: { value: new Float32Array(this.count * 4) },
      shaking: { value: new Vector2(workshop, 0) },
    };
    this.signs = new Signs(ambience);
    this.plumes = new Plumes(ambience);
    this.meshes = [this.plumes.mesh, this.signs.mesh];
  }

  /** The lots come in the layout's order: sites, then plots. */
  show(lots: Lot[], views: Map<string, BuildingView>): void {
    const showing = lots.map(({ site, outline }, index) => {
      const state = views.get(site.id)?.state ?? "shuttered";
      const appearance = APPEARANCES[state];
      const { dull, shut, windows, alarm, sign } = appearance;
      // Under fog, the last known state of a room is no longer a fact.
      const trusted = !shut && state !== "unknown";
      const look = [dull, Number(shut), WINDOWS.indexOf(windows), Number(trusted)];
      this.uniforms.looks.value.set(look, index * 4);
      this.uniforms.alarms.value.set([...linear(alarm ?? 0), sign?.rate ?? 0], index * 4);
      return { outline, appearance };
    });
    this.signs.show(showing);
    this.plumes.show(showing);
  }

  update(frame: SceneFrame): void {
    const { time, light, reducedMotion } = frame;
    const { uniforms } = this;
    uniforms.time.value = reducedMotion ? 0 : time % SHADER_PERIOD;
    uniforms.shaking.value.y = shakeOf(frame);
    uniforms.night.value = light.night;
    uniforms.lightDirection.value.copy(light.direction);
    uniforms.direct.value.copy(light.direct);
    uniforms.airLight.value.copy(light.bounce).multiplyScalar(0.6).add(light.ambient);
  }
}
