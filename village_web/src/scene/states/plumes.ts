/** Chimney smoke, the black smoke of a building that is down, and the fog over an unknown one. */
import { Vector3 } from "three";
import type { Plume } from "./appearance";
import { type Ambience, Cards, linear, type Outline, type Showing } from "./shared";

const GOLDEN_ANGLE = 2.39996;

const VERTEX = /* glsl */ `
  uniform float time;
  uniform vec3 lightDirection;
  attribute vec4 place; // Where the puff is born, and its full size.
  attribute vec4 motion; // Phase, life, rise and softness.
  attribute vec4 color;
  varying vec2 point;
  varying vec4 tint;
  varying float softness;
  varying vec3 sunward;

  void main() {
    float age = fract(time / motion.y + motion.x);
    softness = motion.w;
    vec3 drift = vec3(age * age * 0.45, age, 0.0) * motion.z;
    drift.x += sin(age * 6.2832 + motion.x * 40.0) * place.w * 0.14;
    // Smoke is solid, like cotton wool, so a puff ends by shrinking. Fog fades instead.
    float grown = (0.25 + 0.75 * sqrt(age)) * sqrt(1.0 - smoothstep(0.7, 1.0, age));
    float size = place.w * mix(grown * (0.85 + 0.15 * sin(motion.x * 91.0)), 1.0, softness);

    vec4 view = modelViewMatrix * vec4(place.xyz + drift, 1.0);
    // Pulled towards the lens, so that walls and ground do not slice it.
    view.xyz -= normalize(view.xyz) * size * (0.35 + 0.2 * softness);
    view.xy += position.xy * size * vec2(1.0, 1.0 - 0.3 * softness);
    gl_Position = projectionMatrix * view;
    point = position.xy * 2.0;
    float fade = smoothstep(0.0, 0.04 + 0.17 * softness, age);
    tint = vec4(color.rgb, color.a * fade * (1.0 - softness * smoothstep(0.65, 1.0, age)));
    sunward = mat3(viewMatrix) * lightDirection;
  }
`;

const FRAGMENT = /* glsl */ `
  uniform vec3 direct, airLight;
  varying vec2 point;
  varying vec4 tint;
  varying float softness;
  varying vec3 sunward;

  void main() {
    float out2 = dot(point, point);
    float edge = mix(fwidth(point.x) * 1.5 + 0.04, 0.55, softness);
    float cover = 1.0 - smoothstep(1.0 - edge, 1.0, sqrt(out2));
    vec3 normal = vec3(point, sqrt(max(0.0, 1.0 - out2)));
    float sunlit = smoothstep(-0.5, 1.0, dot(normal, sunward));
    vec3 light = airLight * (0.9 + 0.16 * point.y) + direct * 0.45 * sunlit;
    gl_FragColor = vec4(tint.rgb * light, tint.a * cover);
    #include <tonemapping_fragment>
    #include <colorspace_fragment>
  }
`;

function birthplace(plume: Plume, outline: Outline, puff: number): Vector3 {
  const { base, height, radius, chimney } = outline;
  if (plume.source === "chimney") return chimney ?? base.clone().setY(base.y + height);
  const share = (puff + 0.5) / plume.puffs;
  const place = new Vector3();
  if (plume.source === "roof") {
    place.setFromCylindricalCoords(radius * 0.55, puff * GOLDEN_ANGLE, height * 0.72);
  } else {
    const reach = radius * (1.35 - share * share * 0.85);
    place.setFromCylindricalCoords(reach, puff * GOLDEN_ANGLE, 0.9 + share * height * 0.68);
  }
  return place.add(base);
}

export class Plumes extends Cards {
  constructor(ambience: Ambience) {
    super(ambience, VERTEX, FRAGMENT);
    this.mesh.renderOrder = 10;
  }

  show(buildings: Showing[]): void {
    const cards = buildings.flatMap(({ outline, appearance: { plume, sign } }) => {
      // Trouble smokes through the roof of a house with no chimney; a healthy one does not.
      if (!plume || (!sign && !outline.chimney)) return [];
      const fog = plume.source === "walls";
      const size = plume.size * (plume.source === "chimney" ? 1 : 0.45 + outline.radius * 0.22);
      return Array.from({ length: plume.puffs }, (_, puff) => {
        const phase = (fog ? puff * 0.37 : puff / plume.puffs) + outline.base.x;
        return {
          place: [...birthplace(plume, outline, puff), size],
          motion: [phase, plume.life, plume.rise, Number(fog)],
          color: [...linear(plume.color), plume.opacity],
        };
      });
    });
    this.set(cards);
  }
}
