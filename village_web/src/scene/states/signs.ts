/** The signs over buildings that are not fine. Drawn from distances, so sharp at any size. */
import type { Sign } from "./appearance";
import { type Ambience, Cards, linear, type Showing } from "./shared";

const EMBLEMS: Sign["emblem"][] = ["spinner", "warning", "cross", "question"];

/** A sign is sized as if the screen took in no fewer and no more metres than these. */
export const SCREEN_METRES = [24, 80] as const;

const VERTEX = /* glsl */ `
  uniform float time;
  attribute vec4 place; // The tip of the pointer, and the size.
  attribute vec4 motion; // Bounce, rock, rate and emblem.
  attribute vec4 color;
  attribute vec4 ink;
  varying vec2 point;
  flat varying vec3 faceColor;
  flat varying vec3 inkColor;
  flat varying int emblem;
  flat varying float beat;

  void main() {
    beat = time * motion.z * 6.2832;
    emblem = int(motion.w);
    faceColor = color.rgb;
    inkColor = ink.rgb;
    // The sign fills the unit circle, and its pointer hangs below.
    point = position.xy * vec2(2.4, 2.8) - vec2(0.0, 0.15);

    vec4 view = modelViewMatrix * vec4(place.xyz, 1.0);
    // Neither lost on a phone's overview nor filling a close shot.
    float screen = -2.0 * view.z / projectionMatrix[1][1];
    float scale = clamp(1.0, screen / ${SCREEN_METRES[1]}.0, screen / ${SCREEN_METRES[0]}.0);
    float tilt = sin(beat) * motion.y;
    vec2 corner = mat2(cos(tilt), sin(tilt), -sin(tilt), cos(tilt)) * (point + vec2(0.0, emblem == 1 ? 0.9 : 1.35));
    corner *= place.w * 0.5;
    corner.y += abs(sin(beat * 0.5)) * motion.x;
    view.xy += corner * scale;
    gl_Position = projectionMatrix * view;
  }
`;

const FRAGMENT = /* glsl */ `
  varying vec2 point;
  flat varying vec3 faceColor;
  flat varying vec3 inkColor;
  flat varying int emblem;
  flat varying float beat;

  float stroke(vec2 p, vec2 from, vec2 to) {
    vec2 along = to - from;
    return length(p - from - along * clamp(dot(p - from, along) / dot(along, along), 0.0, 1.0));
  }

  // Each emblem gives the distance to its plate and the distance to its mark.
  vec2 spinner(vec2 p) {
    float slot = round(atan(p.x, p.y) / 0.7854) * 0.7854;
    float size = 0.05 + 0.12 * fract((slot - beat) / 6.2832);
    return vec2(length(p) - 0.9, length(p - 0.52 * vec2(sin(slot), cos(slot))) - size);
  }

  vec2 warning(vec2 p) {
    float plate = max(dot(vec2(abs(p.x), p.y), vec2(0.866, 0.5)) - 0.44, -p.y - 0.78);
    float bar = stroke(p, vec2(0.0, 0.3), vec2(0.0, -0.17));
    return vec2(plate, min(bar, length(p - vec2(0.0, -0.52))) - 0.125);
  }

  vec2 crossMark(vec2 p) {
    vec2 folded = abs(p);
    float plate = max(max(folded.x, folded.y), (folded.x + folded.y) * 0.7071) - 0.86;
    return vec2(plate, stroke(folded, vec2(0.0), vec2(0.36)) - 0.14);
  }

  vec2 question(vec2 p) {
    float plate = length(max(abs(p) - 0.6, 0.0)) - 0.22;
    vec2 hook = p - vec2(0.0, 0.27);
    float mark = hook.x < 0.0 && hook.y < 0.0 ? length(hook + vec2(0.26, 0.0)) : abs(length(hook) - 0.26);
    mark = min(mark, stroke(p, vec2(0.0, 0.01), vec2(0.0, -0.16)));
    return vec2(plate, min(mark, length(p - vec2(0.0, -0.5)) - 0.02) - 0.1);
  }

  void main() {
    vec2 edge = emblem == 0 ? spinner(point) : emblem == 1 ? warning(point) : emblem == 2 ? crossMark(point) : question(point);
    float pointer = max((abs(point.x) - point.y * 0.6 - 0.72) * 0.86, point.y + 0.6);
    // With a pointer, the triangle would read as a star.
    float plate = emblem == 1 ? edge.x : min(edge.x, pointer);
    float pixel = fwidth(point.x) * 0.7;

    // A white rim inside a dark one stands out against any sky.
    vec3 color = mix(inkColor, faceColor, smoothstep(-pixel, pixel, edge.y));
    color = mix(color, vec3(1.0), smoothstep(-pixel, pixel, plate));
    color = mix(color, vec3(0.02), smoothstep(-pixel, pixel, plate - 0.1));
    gl_FragColor = vec4(color, 1.0 - smoothstep(-pixel, pixel, plate - 0.145));
    #include <colorspace_fragment>
  }
`;

/** The pointer rests on the roof. Any higher, and it seems to mean the building behind. */
export const POINTER_HEIGHT = 0.74;

export class Signs extends Cards {
  constructor(ambience: Ambience) {
    super(ambience, VERTEX, FRAGMENT);
    // Nothing may hide trouble, not even its own smoke.
    this.mesh.material.depthTest = false;
    this.mesh.renderOrder = 11;
  }

  show(buildings: Showing[]): void {
    const cards = buildings.flatMap(({ outline: { base, height }, appearance: { sign } }) => {
      if (!sign) return [];
      return {
        place: [base.x, base.y + height * POINTER_HEIGHT, base.z, sign.size],
        motion: [sign.bounce, sign.rock, sign.rate, EMBLEMS.indexOf(sign.emblem)],
        color: [...linear(sign.color), 1],
        ink: [...linear(sign.ink), 1],
      };
    });
    // Graver signs are larger, and are drawn last so that they lie on top.
    this.set(cards.sort((first, second) => (first.place[3] ?? 0) - (second.place[3] ?? 0)));
  }
}
