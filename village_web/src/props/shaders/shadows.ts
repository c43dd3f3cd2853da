/** A toy's shadow: that of three balls, for legs, body and head, on a sheet that lies on the ground. */

export const SHADOW_VERTEX = /* glsl */ `
  uniform float shadowLift;

  vec3 shadow() {
    vec2 away = -normalize(lightDirection.xz);
    float slant = length(lightDirection.xz) / lightDirection.y;
    float above = max(place.y - groundAt(place.xz), 0.0);
    float margin = size.x * 1.5;
    float along = mix(-margin, (size.y + above) * slant + margin, position.y);
    vec2 spot = place.xz + away * along + vec2(-away.y, away.x) * position.x * margin;
    vec3 at = vec3(spot.x, groundAt(spot), spot.y);
    point = vec4(at - place, size.x);
    facing = vec3(position.xy, size.y);
    return shadedViewOf(at + vec3(0.0, shadowLift, 0.0));
  }
`;

export const SHADOW_FRAGMENT = /* glsl */ `
  // How much of the light a ball at this height hides. Its edge softens with distance.
  float behindBall(float height, float radius) {
    vec3 toBall = vec3(0.0, height, 0.0) - point.xyz;
    float along = max(dot(toBall, lightDirection), 0.0);
    float blur = point.w * 0.12 + along * 0.025;
    return 1.0 - smoothstep(-blur, blur, length(toBall - lightDirection * along) - radius);
  }

  vec4 shadow(float sunlit) {
    float radius = point.w, height = facing.z;
    float clear = 1.0 - behindBall(height * 0.12, radius * 0.66);
    clear *= 1.0 - behindBall(height * 0.36, radius * 0.82);
    clear *= 1.0 - behindBall(height * 0.76, radius);
    float edge = smoothstep(0.0, 0.06, 1.0 - facing.y);
    // In the shade of a house there is no sun to hide, and only the dark under the feet is left.
    float hidden = (1.0 - clear) * sunlit * edge * tint.a;
    float underfoot = (1.0 - smoothstep(0.3, 1.35, length(point.xyz) / radius)) * tint.a;

    vec3 sun = direct * (0.3 + 0.7 * lightDirection.y);
    vec3 left = (ambient + sun * (1.0 - hidden)) / (ambient + sun) * (1.0 - 0.36 * underfoot);
    if (!isSimple) return vec4(left, 1.0);
    // Sharing a call with the props, it can only be laid over the ground, in the screen's colours.
    return vec4(ambient * ambient * 0.24, (1.0 - pow(left.r, 0.4545)) * 1.2);
  }
`;
