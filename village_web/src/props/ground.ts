/** The height of whatever is walked on, by the server's rule, for scripts and for shaders. */
import { MathUtils } from "three";
import { turfHeight } from "../scene/plain/terrain";
import type { Layout } from "../wire.gen";

export function groundHeight(layout: Layout, x: number, z: number): number {
  let height = turfHeight(layout, x, z);
  for (const { at, size, facing, rise } of layout.decks) {
    const east = x - at[0];
    const south = z - at[1];
    if (Math.abs(east) + Math.abs(south) > size[0] + size[1]) continue;
    const angle = MathUtils.degToRad(facing);
    const across = east * Math.cos(angle) - south * Math.sin(angle);
    const along = (east * Math.sin(angle) + south * Math.cos(angle)) / (size[1] / 2);
    if (Math.abs(across) < size[0] / 2) height += rise * Math.max(1 - along * along, 0);
  }
  return height;
}

const floats = (...values: number[]) => values.map((value) => value.toFixed(3)).join(", ");

/** Defines `float groundAt(vec2 spot)`. */
export function groundShader({ hills, decks }: Layout): string {
  const onHills = hills.map(({ at, radius, skirt, height }) => {
    const hill = `hill(spot, ${floats(...at, radius, skirt, height)})`;
    return `height = max(height, ${hill});`;
  });
  const onDecks = decks.map(({ at, size, facing, rise }) => {
    const numbers = floats(...at, ...size, MathUtils.degToRad(facing), rise);
    return `height += deck(spot, ${numbers});`;
  });
  return /* glsl */ `
    float hill(vec2 spot, float x, float z, float radius, float skirt, float height) {
      return height * (1.0 - smoothstep(0.0, skirt, distance(spot, vec2(x, z)) - radius));
    }

    float deck(vec2 spot, float x, float z, float width, float depth, float angle, float rise) {
      vec2 local = mat2(cos(angle), sin(angle), -sin(angle), cos(angle)) * (spot - vec2(x, z));
      float along = local.y * 2.0 / depth;
      return rise * max(1.0 - along * along, 0.0) * step(abs(local.x), width / 2.0);
    }

    float groundAt(vec2 spot) {
      float height = 0.0;
      ${[...onHills, ...onDecks].join("\n")}
      return height;
    }
  `;
}
