/** The sky, the sun and the fill light, from a table over the hour. */
import {
  Color,
  DirectionalLight,
  Group,
  HemisphereLight,
  MathUtils,
  Mesh,
  PlaneGeometry,
  ShaderMaterial,
} from "three";
import type { Quality } from "../../quality";
import type { Ambience } from "../states/shared";

const SHADOW_SIZES: Record<Quality, number> = { simple: 1024, low: 1024, medium: 2048, high: 4096 };
/** The sun moves in steps, because each one redraws the shadow map. */
const STEPS_AN_HOUR = 12;

function light(
  zenith: number,
  horizon: number,
  sun: number,
  power: number,
  fill: number,
  night: number,
) {
  return {
    zenith: new Color(zenith),
    horizon: new Color(horizon),
    sun: new Color(sun).multiplyScalar(power),
    fill: new Color(fill),
    night,
  };
}

const NIGHT = light(0x10163c, 0x2f3268, 0x9db4ff, 0.8, 0x7c88cc, 1);
const DAY = light(0x62a8e6, 0xd5e9f2, 0xffefd0, 2.3, 0xe2e8ff, 0);

/** Hour, light, and the sun's (or the moon's) degrees east of south and above the horizon. */
const HOURS = [
  [0, NIGHT, 20, 50],
  [4.5, NIGHT, 45, 40],
  [6, light(0x6a74b8, 0xf7b9a4, 0xffb08a, 1.6, 0xb9b0dc, 0.55), 70, 20],
  [8, light(0x6aa6de, 0xf6e2c8, 0xffe2b8, 2.3, 0xd8def8, 0), 58, 32],
  [12, DAY, -22, 46],
  [16, DAY, -42, 36],
  [18.5, light(0x6f8cc8, 0xf8c690, 0xffc27e, 2.4, 0xcfc4e4, 0.1), -58, 24],
  [20, light(0x45488f, 0xd995a8, 0xff9c88, 1.2, 0xa79cd6, 0.7), -68, 18],
  [21.5, NIGHT, -35, 42],
  [24, NIGHT, 20, 50],
] as const;

const SKY_VERTEX = /* glsl */ `
  varying float level;
  varying vec3 ray;

  void main() {
    level = uv.y;
    vec2 lens = vec2(projectionMatrix[0][0], projectionMatrix[1][1]);
    ray = vec3(position.xy / lens, -1.0) * mat3(viewMatrix);
    gl_Position = vec4(position.xy, 1.0, 1.0);
  }
`;

const SKY_FRAGMENT = /* glsl */ `
  uniform vec3 zenith;
  uniform vec3 horizon;
  uniform float night;
  varying float level;
  varying vec3 ray;

  void main() {
    vec3 color = mix(horizon, zenith, smoothstep(0.3, 1.1, level));
    color = mix(color, mix(horizon, zenith, 0.6) * 0.75, 1.0 - smoothstep(-0.1, 0.4, level));
    vec3 field = normalize(ray) * 130.0;
    float chance = fract(sin(dot(floor(field), vec3(12.99, 78.23, 37.72))) * 43758.55);
    float star = step(0.9, chance) * (1.0 - smoothstep(0.03, 0.12, length(fract(field) - 0.5)));
    gl_FragColor = vec4(color + star * night * night * smoothstep(0.35, 0.8, level), 1.0);
    #include <colorspace_fragment>
  }
`;

export class Daylight {
  readonly root = new Group();
  private readonly sun = new DirectionalLight();
  private readonly fill = new HemisphereLight(0xffffff, 0xffffff, 1.75);
  private readonly zenith = new Color();
  private readonly horizon = new Color();
  private step = -1;

  constructor(
    private readonly ambience: Ambience,
    quality: Quality,
    radius: number,
  ) {
    const size = SHADOW_SIZES[quality];
    const reach = radius + 4;
    const { shadow } = this.sun;
    this.sun.castShadow = true;
    shadow.mapSize.set(size, size);
    shadow.normalBias = (reach * 3) / size;
    shadow.bias = -0.0004;
    shadow.radius = 2;
    Object.assign(shadow.camera, {
      left: -reach,
      right: reach,
      top: reach,
      bottom: -reach,
      near: 20,
      far: 120,
    });

    const uniforms = {
      zenith: { value: this.zenith },
      horizon: { value: this.horizon },
      night: ambience.night,
    };
    const material = new ShaderMaterial({
      uniforms,
      vertexShader: SKY_VERTEX,
      fragmentShader: SKY_FRAGMENT,
      depthWrite: false,
    });
    const sky = new Mesh(new PlaneGeometry(2, 2), material);
    sky.frustumCulled = false;
    // After the solids, so that only uncovered pixels are shaded.
    sky.renderOrder = 2;
    this.root.add(sky, this.sun, this.fill);
  }

  /** Returns whether the sun moved. */
  update(hour: number): boolean {
    const now = MathUtils.euclideanModulo(hour, 24);
    let row = 1;
    while ((HOURS[row]?.[0] ?? 24) <= now) row++;
    const from = HOURS[row - 1] ?? HOURS[0];
    const to = HOURS[row] ?? HOURS[0];
    const share = MathUtils.inverseLerp(from[0], to[0], now);

    this.zenith.lerpColors(from[1].zenith, to[1].zenith, share);
    this.horizon.lerpColors(from[1].horizon, to[1].horizon, share);
    this.sun.color.lerpColors(from[1].sun, to[1].sun, share);
    this.fill.color.lerpColors(from[1].fill, to[1].fill, share);
    this.fill.groundColor.setRGB(0.85, 0.68, 0.55).multiply(this.fill.color);
    const night = MathUtils.lerp(from[1].night, to[1].night, share);
    this.ambience.night.value = night;
    this.ambience.airLight.value.setRGB(1 - night * 0.62, 1 - night * 0.58, 1 - night * 0.36);

    const step = Math.floor(now * STEPS_AN_HOUR);
    if (step === this.step) return false;
    this.step = step;
    const stepShare = MathUtils.inverseLerp(from[0], to[0], step / STEPS_AN_HOUR);
    const bearing = MathUtils.degToRad(MathUtils.lerp(from[2], to[2], stepShare));
    const elevation = MathUtils.degToRad(MathUtils.lerp(from[3], to[3], stepShare));
    this.sun.position.setFromSphericalCoords(70, Math.PI / 2 - elevation, bearing);
    return true;
  }
}
