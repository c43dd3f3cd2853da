/** Wires, cables, hub and pulses in one shader. A vertex's `tag` begins with its part. */
import { PERIOD } from "../life/shading";
import { BEATS_A_SECOND, METRES_A_BEAT } from "./pulses";

export const PART = { wire: 0, cable: 1, halo: 2, hub: 3, pulse: 4, buriedPulse: 5 } as const;
/** Evenly spaced points in each row of the `ways` texture. */
export const WAY_POINTS = 160;

export const vertexShader = /* glsl */ `
  uniform highp sampler2D ways;
  uniform vec4 shares[LINES / 4];
  uniform vec3 hubShift;
  uniform float exploded;
  flat varying int part;
  varying vec2 point;
  varying vec4 tint;

  vec3 viewOf(vec3 at) {
    return (viewMatrix * vec4(at, 1.0)).xyz;
  }

  vec3 buried(vec3 at, float pull) {
    return vec3(at.x, at.y * exploded - (1.0 - exploded), at.z) + hubShift * pull;
  }

  // Tag: part, side, radius and pull. The normal runs along the wire.
  vec3 ribbon() {
    bool isCable = part != ${PART.wire};
    vec3 view = viewOf(isCable ? buried(position, tag.w) : position);
    vec3 along = mat3(viewMatrix) * (normal + hubShift * (isCable ? 0.05 : 0.0) * step(0.01, tag.w));
    // Thinner than a pixel it would flicker, so it stays that wide and fades instead.
    float radius = max(tag.z, pixelAt(view) * (isCable ? 1.5 : 0.65));
    point = vec2(0.0, tag.y);
    tint = isCable
      ? vec4(color, 1.0)
      : vec4(color * airLight() + night * vec3(0.1, 0.11, 0.19), pow(tag.z / radius, 0.3));
    // Right at the lens a wire would be a bar across the picture.
    if (!isCable) tint.a *= smoothstep(2.0, 5.0, length(view));
    if (part == ${PART.halo}) view += normalize(view) * radius; // Behind its cable.
    return view + normalize(cross(along, view)) * radius * tag.y;
  }

  vec3 wayAt(float share) {
    float place = clamp(share, 0.0, 0.9999) * ${WAY_POINTS - 1}.0;
    ivec2 texel = ivec2(place, tag.y);
    vec4 at = mix(texelFetch(ways, texel, 0), texelFetch(ways, texel + ivec2(1, 0), 0), fract(place));
    return viewOf(part == ${PART.buriedPulse} ? buried(at.xyz, at.w) : at.xyz);
  }

  // Tag: part, row of the way, beats since it set off, and the way's length.
  vec3 pulse() {
    int line = int(tag.y) / 2;
    vec2 beat = rounds(${BEATS_A_SECOND}, float(line) * 0.382);
    float setOff = mod(beat.x - tag.z, ${Math.round(BEATS_A_SECOND * PERIOD)}.0);
    // Steps of the golden ratio spread the beats that are taken evenly, at any share.
    bool isTaken = fract(setOff * 0.618034 + float(line) * 0.27) < shares[line / 4][line % 4];
    float metres = (beat.y + tag.z) * ${METRES_A_BEAT}.0;
    if (!isTaken || metres > tag.w) return vec3(0.0, 0.0, 1.0);
    vec3 head = wayAt(metres / tag.w);
    float radius = part == ${PART.buriedPulse} ? 0.42 : 0.12;
    radius = max(radius, pixelAt(head) * (screenHeight * 0.0016 + 1.7));
    vec3 tail = wayAt((metres - radius * 5.0) / tag.w);
    radius *= smoothstep(0.0, 0.6, metres) * smoothstep(0.0, 0.6, tag.w - metres);

    vec2 back = tail.xy * head.z / tail.z - head.xy + 1e-5;
    vec2 ahead = -normalize(back);
    point = vec2(normal.x > 0.0 ? 2.2 : -5.0, normal.y * 2.2);
    tint = vec4(color, clamp(length(back) / max(radius, 1e-4), 1.0, 5.0));
    // Just in front of its wire.
    head -= normalize(head) * radius * 1.2;
    return head + vec3(ahead * point.x + vec2(-ahead.y, ahead.x) * point.y, 0.0) * radius;
  }

  // Tag: part, and whether it is a window.
  vec3 hub() {
    point = vec2(0.0);
    // Lit from beside the lens, since the turf keeps the sun off it.
    vec3 facing = mat3(viewMatrix) * normal;
    float lit = max(dot(facing, vec3(-0.5, 0.55, 0.67)), 0.0);
    float sheen = pow(max(dot(facing, vec3(-0.35, 0.3, 0.89)), 0.0), 24.0);
    tint = vec4((color * (0.16 + lit * lit) + sheen * 0.3) * mix(vec3(1.1), airLight(), 0.35), 1.0);
    if (tag.y > 0.5) tint.rgb = color * 1.6;
    return viewOf(buried(position, 1.0));
  }

  void main() {
    part = int(tag.x);
    vec3 view = part < ${PART.hub} ? ribbon() : part == ${PART.hub} ? hub() : pulse();
    gl_Position = projectionMatrix * vec4(view, 1.0);
  }
`;

export const fragmentShader = /* glsl */ `
  flat varying int part;
  varying vec2 point;
  varying vec4 tint;

  // A bead with a pale heart, a glow, and a tail whose length is in the tint's alpha.
  vec4 comet() {
    float away = length(point);
    float body = 1.0 - smoothstep(0.8, 1.15, away);
    float behind = clamp(-point.x / tint.a, 0.0, 1.0);
    float tail = step(point.x, 0.0) * (1.0 - smoothstep(0.2, 0.9, abs(point.y) + behind * 0.6));
    float glow = pow(max(1.0 - away / 2.2, 0.0), 1.5) * (0.5 + 0.15 * night);
    vec3 color = tint.rgb * 1.25 + 0.45 * (1.0 - smoothstep(0.0, 0.6, away));
    return vec4(color, max(max(body, glow), tail * (1.0 - behind)));
  }

  vec4 shade() {
    if (part > ${PART.hub}) {
      vec4 color = comet();
      if (color.a < 0.04) discard;
      return color;
    }
    if (part == ${PART.halo}) return vec4(tint.rgb * sqrt(tint.rgb), 0.55 * pow(max(1.0 - abs(point.y), 0.0), 2.0));
    if (part != ${PART.cable}) return tint;
    float bulge = sqrt(max(1.0 - point.y * point.y, 0.0));
    return vec4(tint.rgb * sqrt(tint.rgb) * (0.25 + 0.6 * bulge) + 0.1 * pow(bulge, 16.0), 1.0);
  }
`;
