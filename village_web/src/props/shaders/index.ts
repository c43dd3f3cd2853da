/** The props' one shader. Each vertex reads its piece from the table, and goes by its form. */
import type { Layout } from "../../wire.gen";
import { groundShader } from "../ground";
import { FORM } from "../stock";
import { CARD_FRAGMENT, CARD_VERTEX } from "./cards";
import { MIST_FRAGMENT, MIST_VERTEX } from "./mist";
import { SHADOW_FRAGMENT, SHADOW_VERTEX } from "./shadows";

const SHARED = /* glsl */ `
  ${Object.entries(FORM)
    .map(([name, number]) => `const int ${name.toUpperCase()} = ${number};`)
    .join("\n")}
  flat varying int form;
  // Without centroid, the edges of thin triangles would sparkle.
  centroid varying vec4 tint;
  centroid varying vec3 facing;
  varying vec4 point;
`;

export function vertexShader(layout: Layout): string {
  return /* glsl */ `
    #include <common>
    #include <shadowmap_pars_vertex>
    ${SHARED}
    uniform highp sampler2D pieces;
    const float RADIUS = ${layout.radius.toFixed(1)};

    // The piece, as pieces.ts writes it.
    vec3 place, turn, size;
    float stage;

    vec3 viewOf(vec3 at) {
      return (viewMatrix * vec4(at, 1.0)).xyz;
    }

    // For what the island's shadows can fall on.
    vec3 shadedViewOf(vec3 at) {
      #if defined(USE_SHADOWMAP) && NUM_DIR_LIGHT_SHADOWS > 0
        vDirectionalShadowCoord[0] = directionalShadowMatrix[0] * vec4(at + lightDirection * 0.12, 1.0);
      #endif
      return viewOf(at);
    }

    ${groundShader(layout)}
    ${SHADOW_VERTEX}
    ${CARD_VERTEX}
    ${MIST_VERTEX}

    vec3 solid() {
      mat3 turned = attitude(turn.x, turn.y, turn.z);
      vec3 at = place + turned * (position * size);
      facing = turned * normalize(normal / max(size, 0.001));
      point = vec4(cameraPosition - at, 0.0);
      tint.rgb *= color;
      return shadedViewOf(at);
    }

    void main() {
      int slot = int(tag.x);
      vec4 first = texelFetch(pieces, ivec2(0, slot), 0), second = texelFetch(pieces, ivec2(1, slot), 0);
      place = first.xyz;
      form = int(first.w);
      turn = second.xyz;
      stage = second.w;
      size = texelFetch(pieces, ivec2(2, slot), 0).xyz;
      tint = texelFetch(pieces, ivec2(3, slot), 0);
      facing = vec3(0.0);

      vec3 view;
      if (form == SOLID) view = solid();
      else if (form == SHADOW) view = shadow();
      else if (form < PUFF) view = mist();
      else view = card();
      gl_Position = projectionMatrix * vec4(view, 1.0);
    }
  `;
}

export const FRAGMENT_SHADER = /* glsl */ `
  #include <common>
  #include <lights_pars_begin>
  #include <shadowmap_pars_fragment>
  #include <shadowmask_pars_fragment>
  ${SHARED}
  uniform bool isSimple;
  ${SHADOW_FRAGMENT}
  ${CARD_FRAGMENT}
  ${MIST_FRAGMENT}

  vec4 solid(float sunlit) {
    vec3 normal = normalize(facing), eye = normalize(point.xyz);
    // As on the toys, a fill from the lens keeps colours readable in shade and at night.
    float lens = (0.1 + 0.2 * night) * (0.3 + max(dot(normal, eye), 0.0));
    vec3 light = mix(bounce, ambient, normal.y * 0.5 + 0.5) + lens * vec3(1.0, 0.85, 0.7);
    light += direct * sunlit * max(dot(normal, lightDirection) * 0.9 + 0.1, 0.0);
    float glint = pow(max(dot(normal, normalize(lightDirection + eye)), 0.0), 24.0);
    return vec4(tint.rgb * light + direct * sunlit * glint * 0.15, 1.0);
  }

  vec4 shade() {
    float pixel = max(fwidth(point.x), 0.001); // Taken here, since branches spoil derivatives.
    if (form >= PUFF) return card(pixel);
    if (form > SHADOW) return mist();
    float sunlit = getShadowMask();
    return form == SOLID ? solid(sunlit) : shadow(sunlit);
  }
`;
