/** The fragment shader: how each kind of surface takes the light. */

/** `blender/island/finishes.py` has the same numbers, and says what `amount` means on each. */
export const SURFACE = {
  paint: 0,
  wood: 1,
  openShutter: 2,
  closedShutter: 3,
  leaf: 4,
  turf: 5,
  rock: 6,
  water: 7,
  fall: 8,
  plinth: 9,
  pane: 10,
  bulb: 11,
  room: 12,
  lamp: 13,
  roomShutter: 14,
  earth: 15,
  gem: 16,
} as const;

/** With multisampling, a value taken outside a thin triangle would sparkle: hence `centroid`. */
export const VARYINGS = /* glsl */ `
  flat varying int surface;
  flat varying float gloss;
  flat varying vec3 grain;
  centroid varying vec4 tint; // Paint, and how open the sky is.
  centroid varying vec3 bent, lamplight;
  centroid varying float amount, glow;
  varying vec3 world, unmoved;
`;

export const FRAGMENT = /* glsl */ `
  #include <common>
  #include <lights_pars_begin>
  #include <shadowmap_pars_fragment>
  #include <shadowmask_pars_fragment>
  ${VARYINGS}
  uniform vec3 lightDirection, direct, ambient, bounce, zenith, haze, horizon;
  uniform float time, night, opacity;
  uniform mediump sampler3D speckle;

  vec3 paint, normal;
  float pixel; // Metres across one.

  float noise(vec3 at) {
    return textureLod(speckle, at / 32.0, 0.0).r - 0.5;
  }

  // Fades out before its marks, this many to the metre, are small enough to shimmer.
  float fineNoise(vec3 at, float frequency) {
    return noise(at * frequency) * (1.0 - smoothstep(0.35, 1.0, pixel * frequency));
  }

  float past(float edge, float value, float softness) {
    return smoothstep(edge - softness, edge + softness, value);
  }

  void brushed() {
    float brush = fineNoise(unmoved + unmoved.yzx * 0.55, 3.1) + 0.6 * fineNoise(unmoved - unmoved.zxy * 0.45, 11.0);
    if (surface == ${SURFACE.wood}) brush += 1.3 * fineNoise(unmoved - grain * dot(unmoved, grain) * 0.95, 30.0);
    normal = normalize(normal + vec3(0.1, 0.14, -0.08) * brush * gloss * 1.5);
    // An interpolated normal is shorter than 1 only across a bevel: edge wear with no more vertices.
    float wear = smoothstep(0.02, 0.12, 1.0 - length(bent)) * amount;
    wear *= smoothstep(0.2, 0.7, tint.a) * smoothstep(-0.35, 0.15, brush);
    paint = mix(paint * (1.0 + 0.26 * brush), sqrt(paint) * vec3(1.0, 0.95, 0.82), wear * 0.6);
  }

  void turf() {
    float dabs = noise(unmoved * 1.7), flock = fineNoise(unmoved, 9.0) + fineNoise(unmoved, 26.0);
    paint *= 1.0 + vec3(0.2, 0.12, 0.0) * (past(0.1, dabs, 0.03 + pixel) - 0.4) + 0.2 * flock;
    float beyond = (amount - 0.5) * 2.0 + dabs * 0.22 + flock * 0.07;
    vec3 earth = mix(vec3(0.4, 0.29, 0.18), vec3(0.66, 0.5, 0.26), smoothstep(-0.55, -0.05, beyond));
    paint *= 0.8 + 0.2 * smoothstep(0.0, 0.22, beyond);
    paint = mix(earth * (1.0 + 0.2 * flock), paint, past(0.0, beyond, 0.01 + pixel * 0.6));
  }

  // Returns how much of it is snow.
  float rock(vec3 facet) {
    float chips = noise(unmoved * vec3(1.3, 0.5, 1.3));
    float snow = past(0.5, amount + chips * 0.12 + (facet.y - 0.4) * 0.35, 0.002 + pixel * 0.12);
    normal = normalize(mix(facet, normal, 0.1 + 0.2 * snow));
    paint *= 1.0 + 0.25 * noise(unmoved * vec3(0.25, 2.4, 0.25)) + 0.15 * fineNoise(unmoved, 5.0);
    float moss = past(0.62, facet.y + chips * 0.5, 0.02 + pixel * 0.4) * step(world.y + chips * 3.0, 6.0);
    paint = mix(mix(paint, vec3(0.09, 0.26, 0.06), moss), vec3(0.8, 0.83, 0.9), snow);
    // Each facet has a tone of its own, so that crags still show in flat light.
    float turn = clamp(facet.y * 0.9 - facet.x * 0.55 + noise(facet * 5.0) * 0.7 + 0.35, 0.0, 1.0);
    paint *= mix(vec3(0.6, 0.66, 0.86), vec3(1.2, 1.14, 1.06), mix(turn, sqrt(turn) * 0.85, snow));
    return snow;
  }

  void water() {
    vec3 flow = world * vec3(1.3, 0.5, 2.8) + vec3(0.0, time * 0.48, -time * 0.64);
    vec2 ripple = vec2(noise(flow), noise(flow * 2.0 + 9.0));
    normal = normalize(normal + vec3(ripple.x, 0.0, ripple.y * 0.6 + ripple.x) * 0.22);
    float fromShore = amount * 2.0 + ripple.x * 0.16, soft = 0.012 + pixel * 0.7;
    paint += (1.0 - past(0.35, fromShore, soft)) * 0.4 + (1.0 - past(0.025, abs(fromShore - 0.6), soft)) * 0.08;
    paint += past(0.42, ripple.x + ripple.y * 0.6, soft) * vec3(0.16, 0.22, 0.22);
  }

  // Stars that face the lens, one to a cell of the water, each alight for a moment in its turn.
  float glints(vec2 across, vec2 up, vec3 eye) {
    // Cells are deeper than they are wide, since water is mostly seen at a slant from the south.
    vec2 size = vec2(0.4, 0.65), cell = floor(world.xz / size);
    vec3 seed = vec3(cell, 3.0) + 0.5;
    vec3 luck = vec3(noise(seed), noise(seed + 7.0), noise(seed + 13.0));
    vec2 fromMiddle = world.xz - (cell + 0.5 + luck.xy * 0.4) * size;
    vec2 pixels = abs(inverse(mat2(across, up)) * fromMiddle);
    float flash = smoothstep(0.6, 1.0, sin(time * (1.7 + luck.x) + luck.z * 40.0));
    float reach = flash * clamp(0.11 / length(across), 2.6, 12.0);
    float star = 1.0 - (sqrt(pixels.x) + sqrt(pixels.y)) / sqrt(reach * 1.6 + 1e-4);
    vec2 inCell = abs(fract(world.xz / size) - 0.5);
    star *= smoothstep(0.5, 0.35, max(inCell.x, inCell.y));
    // There are more of them towards the light, and none in the foam by the shore.
    float towards = dot(reflect(-eye, vec3(0.0, 1.0, 0.0)), lightDirection);
    return smoothstep(0.0, 0.45, star) * step(luck.y, 0.2 + 0.4 * towards) * smoothstep(0.2, 0.3, amount);
  }

  // Under the turf the sun would leave a grey shadow, so the soil has a warm light of its own.
  vec3 underground(vec3 eye) {
    float facing = max(dot(normal, eye), 0.0);
    if (surface == ${SURFACE.gem}) {
      return paint * (1.15 + 0.6 * facing + 0.25 * sin(time * 0.9 + world.x + world.y * 2.0));
    }
    float crumbs = noise(unmoved * 1.4) + fineNoise(unmoved, 5.0) + fineNoise(unmoved, 14.0);
    float lit = 0.3 + 0.5 * facing + 0.42 * abs(normal.y) - 0.15 * normal.x;
    vec3 light = mix(vec3(1.1, 0.95, 0.82), vec3(0.62, 0.52, 0.6), night);
    return paint * (1.0 + 0.22 * crumbs) * light * max(lit, 0.3);
  }

  // There is no mirror: a ray that leaves low meets a made-up skyline, and a high one the sky.
  vec3 mirrored(vec3 eye) {
    vec3 ray = reflect(-eye, normal), shore = world + ray * 7.0;
    float roofs = noise(vec3(shore.x * 0.5, 0.0, shore.z * 0.2));
    vec3 village = mix(vec3(0.05, 0.2, 0.14), vec3(0.6, 0.36, 0.24), smoothstep(-0.1, 0.25, roofs));
    vec3 sky = mix(horizon * 0.35 + haze * 0.6, zenith, smoothstep(0.2, 0.7, ray.y));
    float windows = smoothstep(0.18, 0.32, noise(vec3(shore.x * 1.4, 4.0, shore.z * 0.1)));
    village = village * (ambient + direct * 0.45) + vec3(2.2, 0.8, 0.1) * windows * night * night;
    return mix(village, sky, past(0.27 + roofs * 0.3, ray.y, 0.03 + pixel));
  }

  void main() {
    vec3 across = dFdx(world), up = dFdy(world), eye = normalize(cameraPosition - world);
    pixel = sqrt(length(across) * length(up));
    paint = tint.rgb;
    normal = normalize(bent);
    float open = tint.a;
    vec3 lamps = lamplight;

    if (surface == ${SURFACE.turf}) {
      turf();
      lamps *= vec3(0.85, 0.66, 0.6); // Or grass would outshine the cobbles.
    } else if (surface == ${SURFACE.rock}) {
      // Snow lights its own shade.
      float snow = rock(normalize(cross(across, up)));
      lamps += ambient * snow * 0.3 * (1.0 - max(dot(normal, lightDirection), 0.0));
      open = mix(open, 1.0, snow * 0.5);
    } else if (surface == ${SURFACE.water}) {
      water();
      lamps *= 0.7 + 2.5 * smoothstep(0.03, 0.08, normal.z);
      open = mix(open, 1.0, 0.5);
    } else if (surface == ${SURFACE.fall}) {
      float streaks = noise(world * vec3(6.0, 0.9, 3.0) + vec3(0.0, time * 3.2, 0.0));
      paint = mix(paint, vec3(0.92), smoothstep(-0.2, 0.15, streaks));
    } else if (surface == ${SURFACE.plinth}) {
      paint *= 1.0 + 0.55 * noise(unmoved * vec3(0.2, 6.0, 0.2)) + 0.35 * fineNoise(unmoved * vec3(0.03, 1.0, 0.03), 20.0);
    } else brushed();

    float facing = dot(normal, lightDirection);
    // Light passes a little way through leaves.
    if (surface == ${SURFACE.leaf}) facing = facing * 0.8 + 0.2;
    float sunlit = getShadowMask() * smoothstep(0.0, 0.22, facing);
    // Tinted by the paint, so that corners go rich and never grey.
    vec3 shade = mix(paint * 0.5 + 0.2, vec3(1.0), open) * mix(0.45, 1.0, open);
    // What faces the lens gets more, and most against the sun, so that no side is ever dull.
    float backlit = max(-dot(eye.xz, lightDirection.xz), 0.0);
    float lens = 1.0 + (0.18 + 0.9 * backlit) * max(dot(normal, eye), 0.0);
    vec3 fill = mix(bounce, ambient, normal.y * 0.5 + 0.5) * lens * shade;
    float slant = (0.12 + 0.88 * max(facing, 0.0)) * (1.0 + 0.75 * max(normal.y, 0.0) * pow2(1.0 - lightDirection.y));
    vec3 color = paint * (fill + direct * sunlit * slant * mix(0.6, 1.0, open));
    color += mix(paint, vec3(dot(paint, vec3(0.4))), 0.3) * lamps;

    float rim = pow(1.0 - max(dot(normal, eye), 0.0), 3.0);
    float glint = pow(max(dot(normal, normalize(lightDirection + eye)), 0.0), 8.0 + 34.0 * gloss);
    color += direct * sunlit * gloss * 0.42 * glint;
    color += mix(ambient, horizon, 0.5) * rim * open * open * (0.03 + 0.26 * gloss);
    if (surface == ${SURFACE.water}) color = mix(color, mirrored(eye) * vec3(0.68, 1.0, 1.08), 0.07 + 0.52 * rim);
    if (surface == ${SURFACE.water} && bent.y > 0.9) {
      color += (direct * 2.4 * (0.25 + 0.75 * sunlit) + lamps) * glints(across.xz, up.xz, eye);
    }
    if (surface >= ${SURFACE.earth}) color = underground(eye) + paint * direct * sunlit * slant * 0.22;
    // A breath of air before the mountains.
    color = mix(color, mix(haze, zenith, 0.55), smoothstep(12.0, 30.0, -world.z) * max(eye.z, 0.0) * 0.14);

    vec3 ember = mix(vec3(1.0, 0.27, 0.01), vec3(1.0, 0.6, 0.15), amount * amount) * amount * (2.0 + 0.8 * night);
    gl_FragColor = vec4(mix(color, ember, glow * min(amount * 3.0, 1.0)), opacity);
    #include <tonemapping_fragment>
    #include <colorspace_fragment>
  }
`;
