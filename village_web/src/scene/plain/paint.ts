/**
 * The plain island's one material. A change of state sets uniforms and touches no geometry.
 *
 * Each vertex has a `tag`: its role, the index of its site, and how much light falls on it from
 * street lamps and from that site's door.
 */
import { MeshLambertMaterial } from "three";
import { STATE_GLSL, type States } from "../states";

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
  /** Soil and plinth, which the exploded view lowers. */
  base: 8,
} as const;

export type Role = keyof typeof ROLE;

const DECLARATIONS = /* glsl */ `
  ${STATE_GLSL}
  uniform float drop;
  attribute vec4 tag;
  varying vec3 glow;

  const vec3 LAMPLIGHT = vec3(1.0, 0.56, 0.14);
`;

const VERTEX = /* glsl */ `
  #include <begin_vertex>
  int role = int(tag.x);
  vec4 look = looks[int(tag.y)];
  vec4 alarm = alarms[int(tag.y)];
  float light = windowLight(int(tag.y));
  vec3 throb = alarmLight(int(tag.y));

  glow = mix(vColor.rgb, vec3(0.4), 0.35) * LAMPLIGHT * night * (tag.z + tag.w * light) + throb * tag.w * 0.6;
  if (role >= ${ROLE.wall} && role <= ${ROLE.closedShutter}) {
    transformed += shaken(int(tag.y), role >= ${ROLE.openShutter});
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
  if (role == ${ROLE.base}) transformed.y -= drop;
  if (role == (look.y > 0.5 ? ${ROLE.openShutter} : ${ROLE.closedShutter})) transformed = vec3(0.0);
`;

export function createPaint(states: States, drop: { value: number }): MeshLambertMaterial {
  const material = new MeshLambertMaterial({ vertexColors: true });
  material.defines = { SITES: states.count };
  material.onBeforeCompile = (shader) => {
    Object.assign(shader.uniforms, states.uniforms, { drop });
    shader.vertexShader =
      DECLARATIONS + shader.vertexShader.replace("#include <begin_vertex>", VERTEX);
    shader.fragmentShader = shader.fragmentShader
      .replace("#include <common>", "#include <common>\nvarying vec3 glow;")
      .replace("#include <emissivemap_fragment>", "totalEmissiveRadiance += glow;");
  };
  return material;
}
