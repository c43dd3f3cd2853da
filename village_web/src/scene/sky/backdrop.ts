/** The sky, the table and the plinth's shadow on it: one quad behind everything. */
import { MathUtils, Mesh, PlaneGeometry, ShaderMaterial, Vector2, Vector3 } from "three";
import { EXPLODED_DROP, type Layer, type SceneFrame } from "../frame";
import { type Disc, lookingDown, moonlight, placeDisc } from "./bodies";
import type { Palette } from "./palette";

const VERTEX = /* glsl */ `
  varying vec2 screen;
  varying vec3 ray;

  void main() {
    screen = position.xy;
    vec2 lens = vec2(projectionMatrix[0][0], projectionMatrix[1][1]);
    ray = vec3((position.xy + projectionMatrix[2].xy) / lens, -1.0) * mat3(viewMatrix);
    gl_Position = vec4(position.xy, 1.0, 1.0);
  }
`;

const FRAGMENT = /* glsl */ `
  uniform vec3 zenith, haze, horizon, table;
  uniform vec3 sunDirection, lightDirection, sunOnMoon;
  uniform vec2 sunAt, moonAt, plinth; // The plinth's radius, and the table's height.
  uniform float sunOpacity, moonOpacity, stars, fromAbove, aspect, zoom, time;
  varying vec2 screen;
  varying vec3 ray;

  const float DISC = 0.075;

  float within(float edge, float softness, float distance) {
    return 1.0 - smoothstep(edge - softness, edge + softness, distance);
  }

  float starlight(vec3 direction) {
    // Cells on a cube round the viewer, about 27 to the height of the picture.
    vec3 size = abs(direction);
    vec2 face = size.y > max(size.x, size.z) ? direction.xz / size.y
      : size.x > size.z ? direction.zy / size.x : direction.xy / size.z;
    vec2 cells = face * 13.5 * zoom;
    vec3 dice = fract(sin(dot(floor(cells), vec2(12.9898, 78.233))) * vec3(437.585, 231.77, 913.13));
    float twinkle = 0.8 + 0.2 * sin(time * (0.7 + dice.x) + dice.y * 40.0);
    float point = within(0.025 + 0.035 * dice.z, 0.03, distance(fract(cells), dice.xy * 0.7 + 0.15));
    return point * pow(dice.z, 7.0) * twinkle * 1.2;
  }

  vec3 withMoon(vec3 sky, vec2 offset, float pixel) {
    vec2 point = offset / DISC;
    float reach = length(point);
    float lit = 0.5 + 0.5 * sunOnMoon.z;
    sky += moonOpacity * stars * vec3(0.1, 0.13, 0.24) * (0.25 + lit) * exp(-reach * 0.42);
    vec3 normal = vec3(point, sqrt(max(0.0, 1.0 - reach * reach)));
    float day = smoothstep(-0.04, 0.07, dot(normal, sunOnMoon));
    float seas = within(0.26, 0.05, distance(point, vec2(-0.3, 0.3)))
      + within(0.17, 0.05, distance(point, vec2(0.33, 0.12)))
      + within(0.12, 0.05, distance(point, vec2(-0.02, -0.48)));
    vec3 face = vec3(1.25, 1.16, 0.9) * (1.0 - 0.24 * seas) * (0.8 + 0.2 * normal.z);
    vec3 moon = mix(sky + vec3(0.012, 0.016, 0.03) * stars, face, day * mix(0.5, 1.0, stars));
    return mix(sky, moon, moonOpacity * within(1.0, pixel / DISC, reach));
  }

  void main() {
    vec3 direction = normalize(ray);
    vec2 stretch = vec2(aspect, 1.0) / min(aspect * 1.4, 1.0);
    float pixel = fwidth(screen.y) * stretch.y;
    // From above it is a painted cloth, dark at the foot. At street level it has a horizon.
    float level = mix(0.46 + direction.y * 1.35, 0.5 + 0.5 * screen.y, fromAbove);
    vec3 color = mix(mix(table, haze, smoothstep(0.0, 0.5, level)), zenith, smoothstep(0.35, 1.15, level));

    float across = dot(sunDirection, vec3(viewMatrix[0][0], viewMatrix[1][0], viewMatrix[2][0]));
    vec2 glowAt = vec2(across * 1.05, 0.3 + 0.7 * max(sunDirection.y, 0.0));
    float painted = pow(within(1.05, 1.05, length((screen - glowAt) * vec2(1.0, 1.25))), 2.0);
    float sunward = 0.5 + 0.5 * dot(direction, sunDirection);
    float real = pow(sunward, 14.0) * 0.7 + exp(-abs(direction.y) * 7.0) * (0.2 + 0.5 * sunward);
    // A high sun has little glow, or it would bleach the whole sky.
    float glow = mix(real, painted, fromAbove) * mix(0.88, 0.22, smoothstep(0.2, 0.55, sunDirection.y));
    color = mix(color, horizon, min(glow, 1.0));

    float fromMoon = length((screen - moonAt) * stretch);
    float clear = 1.0 - moonOpacity * within(DISC * 1.2, pixel, fromMoon);
    color += stars * clear * smoothstep(0.45, 0.85, level) * starlight(direction);
    color = withMoon(color, (screen - moonAt) * stretch, pixel);
    float fromSun = length((screen - sunAt) * stretch);
    color += sunOpacity * horizon * 0.45 * exp(-fromSun * 11.0);
    color = mix(color, horizon * 0.9 + vec3(1.1, 0.85, 0.5), sunOpacity * within(DISC * 0.8, pixel * 2.5, fromSun));

    if (direction.y < 0.0) {
      vec2 onTable = cameraPosition.xz - direction.xz * (cameraPosition.y - plinth.y) / direction.y;
      vec2 away = -normalize(lightDirection.xz);
      float along = clamp(dot(onTable, away), 0.0, 14.0 * (1.0 - lightDirection.y));
      float thrown = within(plinth.x, 2.0 + along * 0.5, length(onTable - away * along));
      float beneath = within(plinth.x + 1.5, 3.0, length(onTable));
      color *= mix(vec3(1.0), vec3(0.28, 0.25, 0.36), 0.55 * thrown + 0.45 * beneath);
    }
    gl_FragColor = vec4(color, 1.0);
    #include <tonemapping_fragment>
    #include <colorspace_fragment>
  }
`;

export class Backdrop implements Layer {
  readonly root: Mesh<PlaneGeometry, ShaderMaterial>;
  private sun: Disc = { at: new Vector2(), opacity: 0 };
  private moon: Disc = { at: new Vector2(), opacity: 0 };
  private values;

  constructor(
    palette: Palette,
    private plinth: { radius: number; foot: number },
  ) {
    const { zenith, haze, horizon, table } = palette;
    this.values = {
      ...{ zenith, haze, horizon, table, sunAt: this.sun.at, moonAt: this.moon.at },
      ...{ sunDirection: new Vector3(), lightDirection: new Vector3(), sunOnMoon: new Vector3() },
      plinth: new Vector2(),
      ...{ sunOpacity: 0, moonOpacity: 0, stars: 0, fromAbove: 1, aspect: 1, zoom: 1, time: 0 },
    };
    const material = new ShaderMaterial({
      uniforms: uniformsOf(this.values),
      vertexShader: VERTEX,
      fragmentShader: FRAGMENT,
      depthWrite: false,
    });
    this.root = new Mesh(new PlaneGeometry(2, 2), material);
    this.root.frustumCulled = false;
    this.root.renderOrder = 1; // After the island, so that only uncovered pixels are shaded.
  }

  update({ sky, light, camera, exploded, time, reducedMotion }: SceneFrame): void {
    const { values } = this;
    const clear = 1 - sky.drizzle;
    values.sunOpacity = placeDisc(sky.sun, camera, this.sun).opacity * clear;
    values.moonOpacity = placeDisc(sky.moon, camera, this.moon).opacity * clear;
    moonlight(sky.sun, sky.moon, camera, this.moon, values.sunOnMoon);
    values.sunDirection.copy(sky.sun);
    values.lightDirection.copy(light.direction);
    values.plinth.set(this.plinth.radius, this.plinth.foot - exploded * EXPLODED_DROP);
    values.stars = (1 - MathUtils.smoothstep(sky.sunAltitude, -10, -2)) * clear;
    values.fromAbove = MathUtils.smoothstep(lookingDown(camera), -8, 6);
    values.aspect = camera.aspect;
    values.zoom = 1 / Math.tan(MathUtils.degToRad(camera.fov / 2));
    values.time = reducedMotion ? 0 : time % 3600;
  }
}

/** Uniforms that read straight from an object's fields. */
function uniformsOf<Values extends object>(values: Values) {
  const uniform = (name: keyof Values) => ({
    get value() {
      return values[name];
    },
  });
  return Object.fromEntries(
    Object.keys(values).map((name) => [name, uniform(name as keyof Values)]),
  );
}
