import { PART } from "./model";

export const vertexShader = /* glsl */ `
  uniform mat4 cart;
  uniform float lampsLit, hasCart, running, paused;
  flat varying int part;
  varying vec2 point;
  varying vec4 tint;

  void main() {
    part = int(tag.x);
    bool isCard = part == ${PART.lampGlow} || part >= ${PART.pause};
    float isLit = step(tag.y + 0.5, lampsLit);
    float shown = part >= ${PART.cart} ? hasCart : 1.0;
    vec3 at = position;
    vec3 facing = part >= ${PART.cart} ? mat3(cart) * normal : normal;
    // Its own lamps keep the railway readable at night.
    vec3 light = lightOn(facing) + night * (running + paused) * vec3(0.3, 0.24, 0.16);
    tint = vec4(color * light, 1.0);
    point = isCard ? normal.xy : tag.zw;

    if (part == ${PART.lamp}) {
      tint.rgb = mix(vec3(0.16, 0.19, 0.24) * light, color * (1.6 + night), isLit);
    } else if (part == ${PART.face}) {
      tint.rgb = mix(light, vec3(0.95), 0.75 * (running + paused));
    } else if (part == ${PART.lampGlow}) {
      shown = isLit;
      tint = vec4(color * 1.2, 0.4 + 0.4 * night);
    } else if (part == ${PART.load}) {
      shown *= running + paused;
      float beat = wave(0.45, tag.y * 0.37);
      at.y += running * beat * 0.025;
      vec3 glowing = color * (0.95 + 0.35 * normal.y + 0.2 * normal.x + 0.25 * beat + 0.4 * night);
      tint.rgb = mix(mix(color, vec3(0.5), 0.75) * light * 0.7, glowing, running);
    } else if (part == ${PART.loadGlow}) {
      shown *= running;
      tint = vec4(color, 0.3 + 0.35 * night);
    } else if (part == ${PART.pause}) {
      shown *= paused;
      tint.rgb = color;
    }

    if (part >= ${PART.cart}) at = (cart * vec4(at, 1.0)).xyz;
    vec4 view = viewMatrix * vec4(at, 1.0);
    if (isCard) view.xyz += vec3(normal.xy * tag.z, 0.0) - normalize(view.xyz) * tag.z * 0.6;
    gl_Position = shown > 0.5 ? projectionMatrix * view : vec4(2.0, 2.0, 2.0, 1.0);
  }
`;

export const fragmentShader = /* glsl */ `
  uniform sampler2D board;
  flat varying int part;
  varying vec2 point;
  varying vec4 tint;

  vec4 shade() {
    // A little sharper than mipmapping would choose, for the sake of the overview.
    vec3 lettering = texture2D(board, point, -0.7).rgb;
    float away = length(point);
    if (part == ${PART.face}) return vec4(tint.rgb * lettering, 1.0);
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
