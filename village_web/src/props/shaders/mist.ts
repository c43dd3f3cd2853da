/**
 * A release's mist: a wave of billows that rolls east from the Workshop, with ribbons of silk ahead
 * and glitter in its wake. It gives its own light, so it is never grey like fog.
 */
import { MIST } from "../stock";

export const MIST_VERTEX = /* glsl */ `
  const vec2 DOWNWIND = vec2(0.97, 0.24), ACROSS = vec2(-0.24, 0.97);
  const float WAVE = 34.0; // Metres from its front to its tail.

  // From rose through pearl to gold, and by night from blue through lilac to gold.
  vec3 sheen(float hue) {
    vec3 day = mix(vec3(1.45, 0.86, 1.0), vec3(1.5, 1.22, 0.98), smoothstep(0.0, 0.3, hue));
    day = mix(day, vec3(1.7, 0.88, 0.18), smoothstep(0.3, 0.8, hue));
    vec3 dark = mix(vec3(0.2, 0.48, 1.3), vec3(0.72, 0.42, 1.25), smoothstep(0.15, 0.6, hue));
    dark = mix(dark, vec3(1.15, 0.85, 0.62), smoothstep(0.75, 1.05, hue));
    return mix(day, dark * 0.8, smoothstep(0.5, 0.95, night));
  }

  // Metres downwind of the island's middle. The front bows forward.
  float frontAt(float across) {
    return mix(-RADIUS, RADIUS + WAVE, stage) - across * across * 0.008;
  }

  vec3 overGround(float along, float across, float height) {
    vec2 spot = DOWNWIND * along + ACROSS * across;
    return vec3(spot.x, groundAt(spot) + height, spot.y);
  }

  // It gathers at one rim and melts away at the other, and leaves the lens some air.
  float presence(vec3 at, float clearance) {
    float onIsland = 1.0 - smoothstep(RADIUS - 4.0, RADIUS + 3.0, length(at.xz));
    float clear = smoothstep(clearance * 0.5, clearance * 1.5, distance(at, cameraPosition));
    return onIsland * clear * smoothstep(0.0, 0.05, stage) * (1.0 - smoothstep(0.88, 1.0, stage));
  }

  vec3 ribbonAt(float along, float lane, vec4 own) {
    float phase = along * (0.17 + own.x * 0.07) + own.y * TAU - stage * 5.0;
    return overGround(along, lane + sin(phase) * 3.4, 4.2 + own.z * 3.0 + cos(phase) * 2.1);
  }

  vec3 ribbon(vec4 own) {
    float lane = ((tag.y + 0.5) / ${MIST.ribbons}.0 * 2.0 - 1.0) * RADIUS * 0.78 + 3.0;
    float along = frontAt(lane) + 2.0 + own.w * 4.0 - (1.0 - position.y) * WAVE;
    vec3 at = ribbonAt(along, lane, own);
    vec3 view = viewOf(at), ahead = viewOf(ribbonAt(along + 2.5, lane, own));
    float taper = sin(PI * pow(position.y, 1.8));
    point = vec4(position.x, along * 0.22 + own.x * 20.0, stage, 0.0);
    // Seen end on, it would crease.
    vec3 side = cross(normalize(view), normalize(ahead - view));
    tint = vec4(sheen(0.62 + 0.4 * sin(along * 0.1 + tag.y * 2.4)), presence(at, 4.0) * taper);
    tint.a *= smoothstep(0.1, 0.5, length(side));
    return view + normalize(side) * position.x * (0.25 + 1.5 * taper);
  }

  vec3 billow(vec4 own) {
    float across = (fract(tag.y * 0.618) * 2.0 - 1.0) * RADIUS * 0.95;
    float behind = pow(1.0 - (tag.y + 0.5) / ${MIST.billows}.0, 1.4);
    float roll = stage * 9.0 + own.x * TAU;
    float radius = 3.4 + own.y * 2.2 + behind * 1.5;
    float height = 1.3 + own.z * 1.6 + behind * 1.5 + sin(roll) * 0.6;
    vec3 at = overGround(frontAt(across) - behind * WAVE * 0.85 + cos(roll), across, height);
    float opacity = presence(at, radius * 1.6) * mix(0.5, 0.06, sqrt(behind)) * mix(0.62, 1.0, night);
    tint = vec4(sheen(0.45 + 0.4 * sin(across * 0.22 + behind * 6.0) + (own.w - 0.5) * 0.3), opacity);
    point = vec4(normal.xy, roll * 0.5, 0.0);
    vec3 view = viewOf(at);
    vec3 corner = vec3(normal.xy * vec2(1.2, 0.72) * radius * step(0.004, opacity), 0.0);
    return (view + corner) * max(1.0 - radius * 1.1 / length(view), 0.3);
  }

  vec3 glitter(vec4 own) {
    vec2 spot = vec2(cos(tag.y * 2.39996), sin(tag.y * 2.39996)) * sqrt(tag.y / ${MIST.glitter}.0) * RADIUS;
    float age = clamp((frontAt(spot.y) - spot.x + 2.0) / WAVE, 0.0, 1.0);
    float curl = age * 5.0 + own.x * TAU;
    float height = 0.4 + own.y * own.y * 6.0 + age * 2.5;
    vec3 at = overGround(spot.x + age * 4.0 + cos(curl) * 0.7, spot.y + sin(curl) * 0.7, height);
    vec3 view = viewOf(at);
    float twinkle = 0.7 + 0.3 * wave(1.0 + own.z, own.w);
    float radius = max(0.13, pixelAt(view) * 5.5) * (0.6 + own.z * own.z * 1.3) * twinkle;
    tint = vec4(mix(vec3(2.6, 1.7, 0.5), sheen(own.x) * 2.0, step(0.6, own.w)), presence(at, 1.5));
    point = vec4(normal.xy, 0.0, 0.0);
    return view + vec3(normal.xy * radius * sqrt(max(sin(PI * age), 0.0)), 0.0);
  }

  vec3 mist() {
    vec4 own = chance(tag.y, float(form));
    if (form == RIBBON) return ribbon(own);
    return form == BILLOW ? billow(own) : glitter(own);
  }
`;

export const MIST_FRAGMENT = /* glsl */ `
  vec4 silk() {
    float body = max(1.0 - point.x * point.x, 0.0);
    float weave = point.x * 7.0 + sin(point.y + point.x * 1.5) * 3.0 + point.z * 14.0;
    float threads = pow(sin(weave) * 0.5 + 0.5, 4.0);
    return vec4(tint.rgb * (1.0 + 0.35 * threads), tint.a * body * body * (0.34 + 0.5 * threads));
  }

  vec4 veil() {
    if (form == RIBBON) return silk();
    float reach = length(point.xy);
    if (form == GLITTER) return vec4(tint.rgb, tint.a * max(starOf(point.xy, 0.1), glowOf(reach) * 0.6));
    float body = 1.0 - smoothstep(0.0, 1.0, reach);
    float curl = sin(point.x * 3.5 + sin(point.y * 4.0 + point.z) * 1.4 - point.z * 1.3);
    return vec4(tint.rgb * (1.0 + 0.12 * point.y), tint.a * body * (0.85 + 0.25 * curl * reach));
  }

  // The Simple tier blends in the screen's colours, where a veil looks thinner and gold turns lemon.
  vec4 mist() {
    vec4 color = veil();
    return isSimple ? vec4(color.rgb * vec3(0.9, 0.72, 0.75), min(color.a * 1.6, 1.0)) : color;
  }
`;
