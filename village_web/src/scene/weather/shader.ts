/** Mist, raindrops and the rings that they make. A vertex's `tag` begins with its part. */
export const PART = { mist: 0, drop: 1, nearDrop: 2, ring: 3 } as const;

export const vertexShader = /* glsl */ `
  uniform float mist, drizzle, radius, falling;
  uniform vec3 horizon;
  flat varying int part;
  varying vec4 point;
  varying vec4 tint;

  const float CEILING = 15.0;
  const float NEAR_BOX = 14.0;
  const vec3 SLANT = vec3(-0.14, 1.0, 0.04);

  vec3 viewOf(vec3 at) {
    return (viewMatrix * vec4(at, 1.0)).xyz;
  }

  // Tag: part, density and height above the turf.
  vec3 sheet() {
    vec3 at = position + vec3(0.0, tag.z, 0.0);
    vec3 toLens = cameraPosition - at;
    // Seen edge on, or from within, a sheet would show as a line.
    float faced = smoothstep(0.0, 0.1, abs(toLens.y) / length(toLens)) * smoothstep(1.0, 5.0, length(toLens));
    float drift = TAU * turns(0.012, tag.z * 0.12 + chance(1.0, 1.0).x);
    point = vec4(at.xz + tag.z * vec2(4.0, 0.5), drift, tag.y);
    tint = vec4(airLight() * 0.62 + horizon * 0.14 + 0.2 * (1.0 - night) + 0.04, mist * faced * 0.3);
    return viewOf(at);
  }

  // Tag: part, number, and the drizzle at which it starts to fall. The normal is the card's corner.
  vec3 drop() {
    vec4 own = chance(tag.y, 0.0);
    bool isNear = part == ${PART.nearDrop};
    vec2 fall = rounds((isNear ? 1.0 : 0.55) + own.x * 0.15, own.y);
    vec4 luck = chance(tag.y, fall.x + 1.0);
    vec2 spot = vec2(sin(luck.x * TAU), cos(luck.x * TAU)) * sqrt(luck.y) * radius;
    // Some drops stay in a box round the lens, or at street level there would be too few to see.
    if (isNear) spot = cameraPosition.xz + (fract(luck.xy - cameraPosition.xz / NEAR_BOX) - 0.5) * NEAR_BOX;
    float height = (1.0 - fall.y) * (isNear ? 7.0 : CEILING) - 0.4;
    vec3 view = viewOf(vec3(spot.x, 0.0, spot.y) + SLANT * height);
    float pixel = pixelAt(view);
    vec3 along = mat3(viewMatrix) * SLANT;
    float shown = step(tag.z, drizzle) * step(length(spot), radius) * falling;
    point = vec4(normal.xy, 0.0, 0.0);
    tint = vec4(airLight() * 0.8 + 0.14, 0.62 * smoothstep(0.0, 0.3, fall.y) * smoothstep(1.0, 2.5, -view.z));
    vec3 corner = normalize(cross(along, view)) * normal.x * max(pixel * 0.85, 0.004);
    return view + (corner + along * normal.y * max(pixel * 7.0, 0.16)) * shown;
  }

  // Tag: part, number, the drizzle at which it starts, and the radius of its pond.
  vec3 ring() {
    vec4 own = chance(tag.y, 0.0);
    vec2 spread = rounds(0.6 + own.x * 0.25, own.y);
    vec4 luck = chance(tag.y, spread.x + 1.0);
    float size = (0.26 + luck.z * 0.24) * step(tag.z, drizzle);
    vec2 spot = vec2(sin(luck.x * TAU), cos(luck.x * TAU)) * sqrt(luck.y) * (tag.w - 0.6);
    spot += normal.xy * size;
    point = vec4(normal.xy, spread.y, 0.0);
    tint = vec4(airLight() * 0.9 + 0.14, 0.85 * (1.0 - spread.y));
    return viewOf(position + vec3(spot.x, 0.04, spot.y));
  }

  void main() {
    part = int(tag.x);
    vec3 view = part == ${PART.mist} ? sheet() : part == ${PART.ring} ? ring() : drop();
    gl_Position = projectionMatrix * vec4(view, 1.0);
  }
`;

export const fragmentShader = /* glsl */ `
  flat varying int part;
  varying vec4 point;
  varying vec4 tint;

  // Long, thin wisps: quite unlike the round puffs of the fog over an unknown building.
  float wisps() {
    vec2 at = point.xy;
    float drift = point.z;
    float bend = sin(at.x * 0.4 - drift * 2.0 + at.y * 0.3) + 0.35 * sin(at.x * 1.1 + at.y * 0.7 + drift * 3.0);
    float bands = sin(at.y * 2.1 + bend * 1.5 + drift) * 0.5 + 0.5;
    float gaps = smoothstep(-0.7, 0.7, sin(at.x * 0.6 + at.y * 0.9 - drift * 3.0));
    return smoothstep(0.05, 0.8, point.w) * (0.2 + 0.8 * bands * bands * gaps);
  }

  float rings() {
    float behind = sqrt(point.z) * 0.92 - length(point.xy);
    float outer = 1.0 - smoothstep(0.02, 0.08, abs(behind));
    return outer + 0.5 * (1.0 - smoothstep(0.02, 0.08, abs(behind - 0.3)));
  }

  vec4 shade() {
    float cover = part == ${PART.mist} ? wisps() : part == ${PART.ring} ? rings() : 0.55 - 0.45 * point.y;
    return vec4(tint.rgb, tint.a * cover);
  }
`;
