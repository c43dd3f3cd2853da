import { FLAME } from "./fittings";
import { PART } from "./model";

const VARYINGS = /* glsl */ `
  flat varying int part;
  flat varying float face, number;
  varying vec2 point;
  varying vec3 unmoved, toEye;
  centroid varying vec3 bent;
  centroid varying vec4 tint;
`;

export const vertexShader = /* glsl */ `
  uniform mat4 cart;
  uniform float lampsLit, hasCart, running, paused;
  ${VARYINGS}

  void main() {
    face = tag.y * 8.0 + round(normal.x * 1.4 + normal.z * 2.8) + 8.0;
    part = int(tag.x);
    number = tag.y;
    unmoved = position;
    bool isCard = part == ${PART.lampGlow} || part >= ${PART.loadGlow};
    float isLit = step(tag.y + 0.5, lampsLit);
    float shown = part >= ${PART.cart} ? hasCart : 1.0;
    vec3 at = position;
    vec3 facing = part >= ${PART.cart} ? mat3(cart) * normal : normal;
    bent = facing;
    // Its own lamps keep the railway readable at night.
    vec3 light = lightOn(facing) + night * (running + paused) * vec3(0.3, 0.24, 0.16);
    // Darker towards the ground, as the island's baked paint is.
    tint = vec4(color * light * mix(0.6, 1.0, smoothstep(0.0, 1.0, at.y)), 1.0);
    point = isCard ? normal.xy : tag.zw;

    if (part == ${PART.lamp}) {
      float up = clamp((at.y - ${FLAME[1]}) * 3.0 + 0.5, 0.0, 1.0);
      vec3 dark = mix(vec3(0.05, 0.13, 0.24), vec3(0.3, 0.46, 0.6), up) * light;
      vec3 burning = color * mix(vec3(1.9), vec3(1.3, 0.8, 0.35), up) * (1.0 + 0.35 * night);
      tint.rgb = mix(dark, burning, isLit);
    } else if (part == ${PART.face}) {
      tint.rgb = mix(light, vec3(0.95), 0.75 * (running + paused));
    } else if (part == ${PART.lampGlow}) {
      shown = isLit;
      tint = vec4(color * 1.2, 0.4 + 0.4 * night);
    } else if (part == ${PART.load}) {
      shown *= running + paused;
      float beat = wave(0.45, tag.y * 0.37);
      at.y += running * beat * 0.025;
      vec3 glowing = color * (0.75 + 0.3 * normal.y + 0.2 * normal.x + 0.15 * beat);
      tint.rgb = mix(mix(color, vec3(0.5), 0.75) * light * 0.7, glowing, running);
    } else if (part == ${PART.loadGlow}) {
      shown *= running;
      tint = vec4(color, 0.2 + 0.08 * night);
    } else if (part == ${PART.pause}) {
      shown *= paused;
      tint.rgb = color;
    }

    if (part >= ${PART.cart}) at = (cart * vec4(at, 1.0)).xyz;
    toEye = cameraPosition - at;
    vec4 view = viewMatrix * vec4(at, 1.0);
    if (isCard) view.xyz += vec3(normal.xy * tag.z, 0.0) - normalize(view.xyz) * tag.z * 0.6;
    gl_Position = shown > 0.5 ? projectionMatrix * view : vec4(2.0, 2.0, 2.0, 1.0);
  }
`;

export const fragmentShader = /* glsl */ `
  uniform sampler2D board;
  uniform float running;
  ${VARYINGS}

  // As the painted island has it: a grain along wood, and a sheen and a light rim on paint.
  vec3 finished() {
    vec3 normal = normalize(bent), eye = normalize(toEye);
    bool isWood = number > 0.5;
    float along = unmoved.x + unmoved.z;
    float rings = unmoved.y * 95.0 + 2.2 * sin(along * 3.1 + unmoved.y * 21.0) + sin(along * 8.3);
    float grain = isWood ? sin(rings) * sin(rings * 0.37) * max(1.0 - fwidth(rings) * 0.5, 0.0) : 0.0;
    float glint = pow(max(dot(normal, normalize(lightDirection + eye)), 0.0), isWood ? 10.0 : 36.0);
    float rim = pow(1.0 - clamp(dot(normal, eye), 0.0, 1.0), 3.0);
    vec3 lit = tint.rgb * (1.0 + 0.16 * grain) * (1.0 + 0.35 * max(dot(normal, eye), 0.0));
    return lit + (direct * glint * 0.45 + ambient * rim * 0.2) * (isWood ? 0.25 : 1.0);
  }

  // Bright edges, and nine bits that flicker only while the check runs.
  vec3 dataBlock() {
    vec2 fromMiddle = abs(point - 0.5);
    float edge = smoothstep(0.41, 0.45, max(fromMiddle.x, fromMiddle.y));
    vec2 grid = clamp((point - 0.17) / 0.22, 0.0, 2.999);
    vec2 inBit = abs(fract(grid) - 0.5);
    float bit = face * 9.0 + floor(grid.x) * 3.0 + floor(grid.y);
    float moment = running * floor(rounds(0.9, chance(bit, 0.0).x).x);
    float isSet = step(0.5, chance(bit, moment + 1.0).x) * (1.0 - smoothstep(0.28, 0.38, max(inBit.x, inBit.y)));
    float bright = max(edge, isSet);
    return tint.rgb * (0.7 + 0.7 * bright) + running * bright * 0.45;
  }

  vec4 shade() {
    // A little sharper than mipmapping would choose, for the sake of the overview.
    vec3 lettering = texture2D(board, point, -0.7).rgb;
    float away = length(point);
    if (part == ${PART.face}) return vec4(tint.rgb * lettering, 1.0);
    if (part == ${PART.load}) return vec4(dataBlock(), 1.0);
    if (part == ${PART.fixed} || part == ${PART.cart}) return vec4(finished(), 1.0);
    if (part == ${PART.shadow} || part == ${PART.lampShadow}) return vec4(tint.rgb, 0.55 - 0.55 * smoothstep(0.2, 0.5, distance(point, vec2(0.5))));
    if (part == ${PART.pause}) {
      if (away > 1.0) discard;
      bool isInk = away > 0.88 || (abs(abs(point.x) - 0.24) < 0.13 && abs(point.y) < 0.45);
      return vec4(isInk ? vec3(0.05, 0.025, 0.015) : tint.rgb, 1.0);
    }
    if (part != ${PART.lampGlow} && part != ${PART.loadGlow}) return tint;
    float glow = tint.a * pow(max(1.0 - away, 0.0), 2.0);
    if (glow < 0.01) discard;
    return vec4(tint.rgb, glow);
  }
`;
