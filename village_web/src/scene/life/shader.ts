/** How each kind of life moves. Each function returns a vertex's place, and may change its tint. */
import { FLOCK, KIND, MOTHS_A_DOOR, PER_KIND, RIPPLES_A_FISH } from "./population";

const IN_THE_SKY = /* glsl */ `
  vec3 cloud() {
    // A cloud on the lens's side of the island would hide buildings, so it shrinks away.
    float inFront = dot(normalize(home.xz), cameraPosition.xz) / max(length(cameraPosition.xz), 30.0);
    float size = (4.3 - number * number * 0.45) * (1.0 - smoothstep(0.45, 0.7, inFront));
    vec3 shape = position;
    if (shape.y < 0.0) shape.y *= 0.45;
    mat3 turn = attitude(number * 0.3 - 0.2, 0.0, 0.0);
    if (number == 1.0) turn[0] *= -1.0;
    vec3 facing = turn * normal;
    float sunny = smoothstep(-0.5, 1.0, dot(facing, lightDirection));
    vec3 fill = mix(bounce, ambient, facing.y * 0.35 + 0.65);
    tint.rgb = fill * 1.25 + direct * sunny * 0.55 + 0.16 * (1.0 - night);
    tint.rgb *= mix(vec3(1.0), vec3(0.3, 0.37, 0.52), drizzle);
    vec3 drift = vec3(wave(0.007, number * 0.4) * 1.6, wave(0.045, number * 0.3) * 0.25, 0.0);
    return home + drift + turn * shape * size;
  }

  // A skein crosses once a minute, above the tallest roof and in front of the Alps.
  vec3 bird() {
    vec2 minute = rounds(1.0 / 60.0, 0.0);
    vec4 flock = dice(minute.x, 0.0);
    vec4 own = dice(minute.x, number + 1.0);
    float flown = (minute.y * 60.0 - flock.x * 36.0) * 4.2 - 45.0;
    float rank = ceil(number / 2.0);
    float side = mod(number, 2.0) * 2.0 - 1.0;
    float along = flown - rank * 1.5 - own.x * 0.6;
    float bend = along * 0.06 + flock.x * TAU;
    vec3 place = vec3(side * rank * 1.25 + sin(bend) * 3.0, 13.0 + own.y * 0.8, along);

    float effort = smoothstep(-0.6, 0.1, wave(0.22, own.z));
    float beat = wave(2.4, own.w - abs(position.x) * 0.22) * effort;
    vec3 shape = position;
    shape.y += max(abs(shape.x) - 0.13, 0.0) * (0.2 + beat * 0.75) - beat * 0.04;
    float heading = (flock.y < 0.5 ? 1.57 : -1.57) + (fract(flock.y * 2.0) - 0.5) * 0.6;
    mat3 course = attitude(heading, 0.0, 0.0);
    mat3 turn = course * attitude(cos(bend) * 0.18, 0.0, sin(bend) * 0.3);
    float isFlying = step(number, 2.5 + flock.z * ${FLOCK - 3}.0);
    float size = isFlying * fair * (1.0 - smoothstep(36.0, 44.0, abs(along)));
    tint.rgb = color * (lightOn(turn * normal) * 0.5 + airLight() * 0.6);
    return course * place + vec3(0.0, 0.0, 1.0 + flock.w * 11.0) + turn * shape * size;
  }
`;

const ON_THE_WING = /* glsl */ `
  vec3 flapped(float angle) {
    return vec3(position.x * cos(angle), position.y + abs(position.x) * sin(angle), position.z);
  }

  vec3 butterfly() {
    vec4 own = dice(number, 0.0);
    float around = TAU * turns(0.025 + own.x * 0.02, own.y) * (own.z < 0.5 ? 1.0 : -1.0);
    float reach = 1.6 + own.w + wave(0.09, own.z) * 0.7;
    float height = wave(0.13, own.x) * 0.35 + wave(1.1, own.y) * 0.07;
    float heading = around + (own.z < 0.5 ? 1.57 : -1.57) + wave(0.4, own.w) * 0.5;
    vec3 shape = attitude(heading, -0.45, 0.0) * flapped(0.55 + wave(4.5, own.z) * 0.7);
    vec3 place = home + vec3(sin(around) * reach, height, cos(around) * reach);
    // Right at the lens it would fill the picture.
    return place + shape * 0.12 * fair * smoothstep(0.6, 2.0, distance(place, cameraPosition));
  }

  vec3 moth() {
    vec4 own = dice(number, 0.0);
    int door = int(number) / ${MOTHS_A_DOOR};
    float size = 0.055 * litDoors[door / 4][door % 4] * smoothstep(0.6, 0.9, night) * (1.0 - drizzle);
    float around = TAU * turns(0.3 + own.x * 0.3, own.y);
    float reach = 0.36 + wave(0.7, own.z) * 0.16;
    float height = wave(0.37, own.w) * 0.28 + wave(2.1, own.x) * 0.05;
    vec3 shape = attitude(around + 1.57, -0.8, 0.0) * flapped(0.4 + wave(7.0, own.z) * 0.7);
    tint.rgb = color;
    return home + vec3(sin(around) * reach, height, cos(around) * reach) + shape * size;
  }

  // It swings down from the crown, lies a moment, and is gone.
  vec3 leaf() {
    vec4 own = dice(number, 0.0);
    vec2 fall = rounds(0.07 + own.x * 0.03, own.y);
    vec4 start = dice(number, fall.x + 1.0);
    float fallen = min(fall.y / 0.7, 1.0);
    float swing = sin(fallen * 13.0 + start.x * TAU) * (1.0 - pow(fallen, 6.0));
    mat3 turn = attitude(start.y * TAU + fallen * 2.0, swing * 0.5, swing);
    vec3 place = turn[0] * vec3(0.3, 0.0, 0.3) * swing + vec3(fallen * 0.9, 2.5 - fallen * 2.42, 0.0);
    place.xz += vec2(sin(start.z * TAU), cos(start.z * TAU)) * (0.6 + start.w * 0.6);
    float size = smoothstep(0.0, 0.06, fall.y) * (1.0 - smoothstep(0.9, 1.0, fall.y));
    return home + place + turn * position * size * 0.1;
  }
`;

const IN_THE_POND = /* glsl */ `
  const float LEAP_SECONDS = 0.95;

  // The way that a fish's leap goes, and the seconds since it began.
  float leap(float fish, out mat3 course, out vec3 middle) {
    float every = 16.0 + fish * 4.0;
    vec2 rise = rounds(1.0 / every, fish * 0.37);
    vec4 luck = chance(rise.x, fish + 9000.0);
    course = attitude(luck.x * TAU, 0.0, 0.0);
    middle = home + vec3(luck.y - 0.5, 0.0, luck.z - 0.5) * 0.7;
    return rise.y * every - luck.w * (every - 5.0);
  }

  vec3 fish() {
    mat3 course;
    vec3 middle;
    float arc = leap(number, course, middle) / LEAP_SECONDS * 2.0 - 1.0;
    mat3 turn = course * attitude(0.0, atan(arc * 2.2), 0.0);
    vec3 shape = position + vec3(sin(position.z * 7.0 + arc * 9.0) * 0.03, 0.0, 0.0);
    tint.rgb = color * (lightOn(turn * normal) * 0.7 + airLight() * 0.4);
    if (abs(arc) > 1.2) return middle;
    return middle + course * vec3(0.0, 0.7 * (1.0 - arc * arc), arc * 0.6) + turn * shape;
  }

  // Two rings where it leaves the water, and two where it returns.
  vec3 ripple() {
    mat3 course;
    vec3 middle;
    float since = leap(floor(number / ${RIPPLES_A_FISH}.0), course, middle);
    float isReturn = mod(number, 2.0);
    float isEcho = mod(floor(number / 2.0), 2.0);
    float age = clamp((since - isReturn * LEAP_SECONDS - isEcho * 0.4) / 2.2, 0.0, 1.0);
    tint.a = 0.8 * (1.0 - age);
    vec3 place = middle + course * vec3(0.0, 0.03 + number * 0.001, isReturn * 1.2 - 0.6);
    return place + position * sqrt(age) * 0.8 * step(age, 0.99);
  }
`;

const dispatch = Object.entries(KIND)
  .map(([name, kind]) => `if (kind == ${kind}.0) at = ${name}();`)
  .join("\n");

export const vertexShader = /* glsl */ `
  uniform vec4 litDoors[DOORS / 4];
  uniform float drizzle;
  centroid varying vec4 tint;
  float kind, number, fair;
  vec3 home;

  vec4 dice(float first, float second) {
    return chance(first, second + kind * 10000.0);
  }

  ${IN_THE_SKY}
  ${ON_THE_WING}
  ${IN_THE_POND}

  void main() {
    kind = floor((tag.x + 0.5) / ${PER_KIND}.0);
    number = tag.x - kind * ${PER_KIND}.0;
    home = tag.yzw;
    fair = (1.0 - smoothstep(0.65, 0.85, night)) * (1.0 - smoothstep(0.1, 0.5, drizzle));
    tint = vec4(color * airLight(), 1.0);
    vec3 at;
    ${dispatch}
    gl_Position = projectionMatrix * viewMatrix * vec4(at, 1.0);
  }
`;
