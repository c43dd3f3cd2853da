/** Flat pieces: those that face the lens, lines, and those that lie on ground or water. */

export const CARD_VERTEX = /* glsl */ `
  // Never thinner than a pixel: a distant line fades instead.
  vec3 line() {
    vec3 view = viewOf(place + size * (normal.y * 0.5 + 0.5));
    float width = max(pixelAt(view) * 0.9, 0.008);
    tint.a *= max(0.008 / width, 0.5);
    return view + normalize(cross(view, mat3(viewMatrix) * size)) * normal.x * width;
  }

  vec3 card() {
    point = vec4(normal.xy, stage, turn.x);
    if (form == LINE) return line();
    if (form > LINE) return viewOf(place + vec3(normal.x, 0.0, -normal.y) * size.x);
    facing = mat3(viewMatrix) * lightDirection;
    vec3 view = viewOf(place);
    vec3 corner = attitude(0.0, 0.0, turn.z) * vec3(normal.xy * size.xy, 0.0);
    // Drawn nearer the lens and smaller to match, so that walls and ground do not slice it.
    float nearer = size.x * (form == STAMP ? 2.5 : 0.7);
    return (view + corner) * max(1.0 - nearer / length(view), 0.3);
  }
`;

export const CARD_FRAGMENT = /* glsl */ `
  uniform sampler2D lettering;

  float within(float reach, float pixel) {
    return 1.0 - smoothstep(1.0 - pixel * 1.5, 1.0, reach);
  }

  // Smoke, snow and fire are balls of cotton wool, with a few lumps.
  vec4 wool(float pixel) {
    float lumps = sin(atan(point.y, point.x + 1e-5) * 5.0 + point.w);
    vec2 at = point.xy;
    // While it is hot, a ball is drawn up into a tongue that licks from side to side.
    float tongue = form == FLAME ? (1.0 - smoothstep(0.45, 0.9, point.z)) * max(at.y + 0.25, 0.0) : 0.0;
    at.x = (at.x + sin(at.y * 4.0 - point.z * 16.0 + point.w) * 0.2 * tongue) * (1.0 + 1.7 * tongue * tongue);
    float reach = length(at) * (1.05 + 0.045 * lumps);
    vec3 normal = vec3(point.xy, sqrt(max(1.0 - reach * reach, 0.0)));
    float sunlit = smoothstep(-0.5, 1.0, dot(normal, facing));
    vec3 paint = tint.rgb * ((ambient + bounce * 0.6) * (0.9 + 0.2 * point.y) + direct * 0.45 * sunlit);
    if (form == FLAME) {
      float heat = 1.15 - point.z * 1.5 + (0.6 - reach) * 0.75 * (1.0 - point.z) - point.y * 0.15;
      paint = mix(paint, vec3(1.0, 0.07, 0.01), smoothstep(-0.1, 0.2, heat));
      paint = mix(paint, vec3(1.7, 0.36, 0.02), smoothstep(0.25, 0.5, heat));
      paint = mix(paint, vec3(2.4, 1.25, 0.12), smoothstep(0.6, 0.9, heat));
      paint = mix(paint, vec3(3.0, 2.5, 1.2), smoothstep(1.0, 1.3, heat));
    }
    return vec4(paint, tint.a * within(reach, pixel + 0.04));
  }

  float glowOf(float reach) {
    float near = max(1.0 - reach, 0.0);
    return near * near * (0.45 + 0.55 * near * near);
  }

  float starOf(vec2 at, float pixel) {
    vec2 root = sqrt(abs(at));
    return within(root.x + root.y, pixel + 0.12);
  }

  vec4 tear(float pixel) {
    vec2 at = vec2(point.x / min(0.8 - 0.55 * point.y, 1.0), point.y);
    float glint = within(distance(point.xy, vec2(-0.25, -0.3)) * 4.0, 0.4);
    vec3 paint = mix(tint.rgb, vec3(1.0), glint) * (airLight() * 0.6 + 0.45);
    return vec4(paint, tint.a * within(length(at), pixel));
  }

  vec4 card(float pixel) {
    float reach = length(point.xy);
    if (form <= FLAME) return wool(pixel);
    if (form == TEAR) return tear(pixel);
    if (form == STAMP) {
      vec4 ink = textureLod(lettering, point.xy * 0.5 + 0.5, log2(pixel * 160.0));
      return vec4(ink.rgb, ink.a * tint.a);
    }
    if (form == LINE) return vec4(tint.rgb * (airLight() + 0.1), tint.a * (1.0 - point.x * point.x));
    if (form == RING) {
      float behind = abs(sqrt(point.z) * 0.9 - reach);
      float band = 1.0 - smoothstep(0.015, 0.06 + pixel, behind);
      return vec4(tint.rgb * (airLight() + 0.15), tint.a * band * (1.0 - point.z));
    }
    return vec4(tint.rgb, tint.a * (form == STAR ? starOf(point.xy, pixel) : glowOf(reach)));
  }
`;
