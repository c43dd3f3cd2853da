/** The island's only two lights: the sun or moon with its shadow map, and the sky's fill. */
import { DirectionalLight, Group, HemisphereLight, MathUtils, Vector3 } from "three";
import type { Quality } from "../../quality";
import type { Light, Sky } from "../frame";
import { createPalette, paletteOf } from "./palette";

const SHADOW_SIZES: Record<Quality, number> = { simple: 1024, low: 1536, medium: 2048, high: 4096 };
/** Radians that the light moves before the shadow map is redrawn. */
const SHADOW_STEPS: Record<Quality, number> = {
  simple: 0.03,
  low: 0.012,
  medium: 0.005,
  high: 0.002,
};
/** Where the sun hands over to the moon. The palette has almost no direct light there. */
const HANDOVER_DEGREES = -5;
/** A grazing light would leave the whole island in the shadow of its own houses. */
const LOWEST = Math.sin(MathUtils.degToRad(23));
/** From the side, a light would miss every house front, so it is drawn a little towards them. */
const TOWARDS_THE_FRONT = 0.5;
/** With no moon up, nights are lit from here. */
const STARLIGHT = new Vector3(0.6, 0.62, 0.5).normalize();

export class Lights {
  readonly root = new Group();
  readonly palette = createPalette();
  readonly light: Light;
  private lamp = new DirectionalLight(0xffffff, Math.PI);
  private fill = new HemisphereLight(0xffffff, 0xffffff, Math.PI);
  private wanted = new Vector3();

  constructor(
    private quality: Quality,
    radius: number,
  ) {
    const { direct, ambient, bounce, zenith, haze, horizon } = this.palette;
    this.light = {
      direction: new Vector3(),
      direct,
      ambient,
      bounce,
      zenith,
      haze,
      horizon,
      night: 0,
    };
    this.lamp.color = direct;
    this.fill.color = ambient;
    this.fill.groundColor = bounce;

    const { shadow } = this.lamp;
    const [size, reach] = [SHADOW_SIZES[quality], radius + 4];
    this.lamp.castShadow = true;
    shadow.mapSize.setScalar(size);
    Object.assign(shadow, { normalBias: (reach * 3) / size, bias: -0.0005, radius: 2 });
    Object.assign(shadow.camera, {
      left: -reach,
      right: reach,
      top: reach,
      bottom: -reach,
      near: 25,
      far: 115,
    });
    this.root.add(this.lamp, this.fill);
  }

  /** Returns whether the light has moved, and the shadows need redrawing. */
  update(sky: Sky): boolean {
    this.light.night = paletteOf(sky, this.palette).night;
    const { wanted } = this;
    if (sky.sunAltitude > HANDOVER_DEGREES) wanted.copy(sky.sun);
    else
      wanted
        .lerpVectors(STARLIGHT, sky.moon, MathUtils.smoothstep(sky.moon.y, -0.1, 0.15))
        .normalize();
    wanted.z += TOWARDS_THE_FRONT * (1 - wanted.z * wanted.z);
    const height = Math.max(wanted.y, LOWEST + 0.35 * wanted.y * (1 - wanted.y));
    // Never quite overhead, where the shadow camera would have no "up".
    const up = Math.min(height, 0.995);
    wanted
      .setY(0)
      .setLength(Math.sqrt(1 - up * up))
      .setY(up);

    if (wanted.distanceTo(this.light.direction) < SHADOW_STEPS[this.quality]) return false;
    this.light.direction.copy(wanted);
    this.lamp.position.copy(wanted).multiplyScalar(70);
    return true;
  }
}
