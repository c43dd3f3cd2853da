import { PerspectiveCamera, Vector2, Vector3 } from "three";
import { expect, test } from "vitest";
import { createSky, readSky, towards } from "../../player/sky";
import { moonlight, placeDisc } from "./bodies";
import { createPalette, paletteOf } from "./palette";

function lens(eye, target) {
  const camera = new PerspectiveCamera(40, 16 / 9);
  camera.position.copy(eye);
  camera.lookAt(target);
  camera.updateMatrixWorld();
  return camera;
}

function lightOnMoon(sunAt, moonAt, camera) {
  const [sun, moon] = [towards(sunAt), towards(moonAt)];
  const seenBy = camera ?? lens(new Vector3(), moon);
  const disc = placeDisc(moon, seenBy, { at: new Vector2(), opacity: 0 });
  return { disc, light: moonlight(sun, moon, seenBy, disc, new Vector3()) };
}

// A young evening moon, with the sun just set in the west.
const NORTHERN = [
  [270, -6],
  [235, 25],
];
const SOUTHERN = [
  [270, -6],
  [305, 25],
];
const OVERVIEW = lens(new Vector3(0, 60, 100), new Vector3());

test("a young moon is lit from the lower right in the north, and the lower left in the south", () => {
  const north = lightOnMoon(...NORTHERN).light;
  const south = lightOnMoon(...SOUTHERN).light;
  expect([north.x > 0, north.y < 0, south.x < 0, south.y < 0]).toEqual([true, true, true, true]);
  expect(north.z).toBeLessThan(-0.5);
});

test("wherever they are, the lit side faces the sun along the sky", () => {
  for (let around = 5; around < 360; around += 50) {
    for (let moonAround = 20; moonAround < 360; moonAround += 70) {
      const [sunAt, moonAt] = [
        [around, -15],
        [moonAround, 35],
      ];
      const inView = towards(sunAt).transformDirection(
        lens(new Vector3(), towards(moonAt)).matrixWorldInverse,
      );
      expect(lightOnMoon(sunAt, moonAt).light.distanceTo(inView)).toBeLessThan(0.01);
    }
  }
});

test("from above, a western moon is drawn on the left and lit towards the sunset", () => {
  for (const hemisphere of [NORTHERN, SOUTHERN]) {
    const { disc, light } = lightOnMoon(...hemisphere, OVERVIEW);
    expect([disc.opacity, disc.at.x < 0, light.x < 0, light.y < 0]).toEqual([1, true, true, true]);
  }
});

test("a moon that has set is not drawn", () => {
  expect(lightOnMoon([0, -40], [270, -3], OVERVIEW).disc.opacity).toBe(0);
});

test("the sun passes north without swinging round by the south", () => {
  const key = (azimuth) => ({ sun: [azimuth, 3], moon: [0, 0], phase: "day", mist: 0, drizzle: 0 });
  const sky = readSky({ start: 0, step: 10, keys: [key(359), key(1)] }, 5, createSky());
  expect(sky.sun.z).toBeLessThan(-0.99);
});

test("the palette never leaps and is never black, even when the sun circles the horizon", () => {
  for (const highest of [-4, 3, 60]) {
    let before = null;
    for (let azimuth = 0; azimuth <= 360; azimuth += 0.1) {
      const sunAltitude = highest - 20 * (1 + Math.cos((azimuth * Math.PI) / 180));
      const sky = { ...createSky(), sun: towards([azimuth, sunAltitude]), sunAltitude };
      const { direct, ambient } = paletteOf(sky, createPalette());
      const light = direct.r + ambient.r + ambient.b;
      expect(Math.abs(light - (before ?? light))).toBeLessThan(0.03);
      expect(light).toBeGreaterThan(0.4);
      before = light;
    }
  }
});
