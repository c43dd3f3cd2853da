/**
 * The island's one material. A change of state sets uniforms and touches no geometry.
 *
 * Each vertex has a `tag`: its role, the index of its site, and how much light falls on it from
 * street lamps and from that site's door.
 */
import { MeshLambertMaterial } from "three";
import type { Appearance } from "./appearance";
import { type Ambience, linear } from "./shared";

export const ROLE = {
  scenery: 0,
  wall: 1,
  pane: 2,
  /** A hotel window whose website runs, whatever its neighbours do. */
  litRoom: 3,
  openShutter: 4,
  closedShutter: 5,
  lamp: 6,
  water: 7,
} as const;

export type Role = keyof typeof ROLE;

const WINDOWS: Appearance["windows"][] = ["dark", "lit", "waking", "flickering"];

const DECLARATIONS = /* glsl */ `
  uniform float time;
  uniform float night;
  uniform vec4 looks[SITES]; // Dull, shut, windows and whether rooms can be trusted.
  uniform vec4 alarms[SITES]; // Colour and rate.
  attribute vec4 tag;
  varying vec3 glow;

  const vec3 LAMPLIGHT = vec3(1.0, 0.56, 0.14);

  float windowLight(int mode) {
    if (mode == 2) return smoothstep(-0.6, 0.6, sin(time * 3.0 - position.y * 1.2));
    if (mode == 3) return 0.25 + 0.75 * step(-0.2, sin(time * 7.0) * sin(time * 2.3 + tag.y));
    return float(mode);
  }
`;

const VERTEX = /* glsl */ `
  #include <begin_vertex>
  int role = int(tag.x);
  vec4 look = looks[int(tag.y)];
  vec4 alarm = alarms[int(tag.y)];
  float light = windowLight(int(look.z));
  vec3 throb = alarm.rgb * (0.7 + 0.3 * cos(time * alarm.w * 6.2832));

  glow = mix(vColor.rgb, vec3(0.4), 0.35) * LAMPLIGHT * night * (tag.z + tag.w * light) + throb * tag.w * 0.6;
  if (role >= ${ROLE.wall} && role <= ${ROLE.closedShutter}) {
    float grey = dot(vColor.rgb, vec3(0.3, 0.55, 0.15));
    // An alarm darkens dull paint further, so that it glows red and not pink.
    vColor.rgb = mix(vColor.rgb, vec3(grey), look.x) * (1.0 - 0.55 * look.x) * (1.0 - 0.6 * alarm.r * look.x);
    glow = vColor.rgb * LAMPLIGHT * night * light * 0.2 + throb * (0.05 + 0.5 * grey);
  }
  if (role == ${ROLE.pane}) glow = LAMPLIGHT * light * (1.0 + 0.15 * night);
  if (role == ${ROLE.litRoom}) glow = LAMPLIGHT * look.w * (1.0 + 0.15 * night);
  if (role == ${ROLE.lamp}) glow = LAMPLIGHT * night * 1.4;
  if (role == ${ROLE.water}) {
    float ripple = sin(position.z * 2.6 - time * 1.3) * sin(position.x * 2.1 + position.z + time * 0.6);
    glow += vec3(0.04, 0.06, 0.06) * max(ripple, 0.0) * (1.0 - 0.6 * night);
  }
  if (role == (look.y > 0.5 ? ${ROLE.openShutter} : ${ROLE.closedShutter})) transformed = vec3(0.0);
`;

export class Paint {
  private readonly looks: Float32Array;
  private readonly alarms: Float32Array;

  constructor(
    private readonly ambience: Ambience,
    private readonly sites: number,
  ) {
    this.looks = new Float32Array(sites * 4);
    this.alarms = new Float32Array(sites * 4);
  }

  createMaterial(): MeshLambertMaterial {
    const material = new MeshLambertMaterial({ vertexColors: true });
    material.defines = { SITES: this.sites };
    material.onBeforeCompile = (shader) => {
      Object.assign(shader.uniforms, this.ambience, {
        looks: { value: this.looks },
        alarms: { value: this.alarms },
      });
      shader.vertexShader =
        DECLARATIONS + shader.vertexShader.replace("#include <begin_vertex>", VERTEX);
      shader.fragmentShader = shader.fragmentShader
        .replace("#include <common>", "#include <common>\nvarying vec3 glow;")
        .replace("#include <emissivemap_fragment>", "totalEmissiveRadiance += glow;");
    };
    return material;
  }

  set(site: number, { dull, shut, windows, alarm, sign, plume }: Appearance): void {
    // Under fog, the last known state of a room is no longer a fact.
    const trusted = !shut && plume?.source !== "walls";
    this.looks.set([dull, Number(shut), WINDOWS.indexOf(windows), Number(trusted)], site * 4);
    this.alarms.set([...linear(alarm ?? 0), sign?.rate ?? 0], site * 4);
  }
}
