/** The colours of the day, by the sun's height. A light's colour multiplies the paint it falls on. */
import { Color, MathUtils } from "three";
import type { Sky } from "../frame";

const COLOURS = ["direct", "ambient", "bounce", "zenith", "haze", "horizon", "table"] as const;
type Shade = [hex: number, strength?: number];

export type Palette = Record<(typeof COLOURS)[number], Color> & { night: number; bloom: number };

function palette(
  shades: Record<(typeof COLOURS)[number], Shade>,
  night: number,
  bloom: number,
): Palette {
  const colours = COLOURS.map((name) => {
    const [hex, strength = 1] = shades[name];
    return [name, new Color(hex).multiplyScalar(strength)];
  });
  return { ...Object.fromEntries(colours), night, bloom };
}

const NIGHT = palette(
  {
    direct: [0x9cc0ff, 0.52],
    ambient: [0x6c84d8, 0.46],
    bounce: [0x8874b0, 0.4],
    zenith: [0x0e1434],
    haze: [0x202a5a],
    horizon: [0x2c3468],
    table: [0x232850],
  },
  1,
  0.55,
);
/** The direct light is at its faintest here, as it changes from the moon's side to the sun's. */
const BLUE_HOUR = palette(
  {
    direct: [0xe0b0f0, 0.2],
    ambient: [0x8c9cf8, 0.82],
    bounce: [0xb094d4, 0.6],
    zenith: [0x1f2f72],
    haze: [0x585aa4],
    horizon: [0xe08ea4, 0.85],
    table: [0x363a74],
  },
  0.95,
  0.42,
);
const DAWN = palette(
  {
    direct: [0xffa496, 1.25],
    ambient: [0xb0b0f0, 0.7],
    bounce: [0xffb0b4, 0.6],
    zenith: [0x5a74bc],
    haze: [0xd8a2bc],
    horizon: [0xffb8a0, 1.35],
    table: [0x75689c],
  },
  0.5,
  0.2,
);
const DUSK = palette(
  {
    direct: [0xff9a66, 1.4],
    ambient: [0xa49cec, 0.68],
    bounce: [0xf8a098, 0.58],
    zenith: [0x3f549c],
    haze: [0xb484b4],
    horizon: [0xffa070, 1.4],
    table: [0x554c84],
  },
  0.6,
  0.24,
);
const EARLY = palette(
  {
    direct: [0xffd2a4, 1.4],
    ambient: [0xb0c4f4, 0.66],
    bounce: [0xffc8b0, 0.62],
    zenith: [0x5c94d0],
    haze: [0xd8bcc8],
    horizon: [0xffd4a8, 1.3],
    table: [0x8088b0],
  },
  0.06,
  0.1,
);
const GOLDEN = palette(
  {
    direct: [0xffc078, 1.62],
    ambient: [0x9cacf0, 0.6],
    bounce: [0xffb488, 0.62],
    zenith: [0x3f76ae],
    haze: [0xb994b0],
    horizon: [0xffc088, 1.4],
    table: [0x5c5c88],
  },
  0.12,
  0.1,
);
const DAY = palette(
  {
    direct: [0xffecc8, 1.02],
    ambient: [0xaac4f8, 0.55],
    bounce: [0xffdcb4, 0.56],
    zenith: [0x3c8cd8],
    haze: [0xa8d0ec],
    horizon: [0xfff0d4, 1.0],
    table: [0x7c9cc4],
  },
  0,
  0.06,
);

type Timeline = [degrees: number, palette: Palette][];
const MORNING: Timeline = [
  [-13, NIGHT],
  [-5, BLUE_HOUR],
  [0.5, DAWN],
  [8, EARLY],
  [14, EARLY],
  [32, DAY],
];
const EVENING: Timeline = [
  [-13, NIGHT],
  [-5, BLUE_HOUR],
  [-0.5, DUSK],
  [5, GOLDEN],
  [13, GOLDEN],
  [32, DAY],
];

const RAIN_GREY = new Color(0x9aa6bc);
const grey = new Color();

export const createPalette = (): Palette => ({
  ...NIGHT,
  ...Object.fromEntries(COLOURS.map((name) => [name, new Color()])),
});

function blend(into: Palette, from: Palette, to: Palette, share: number): Palette {
  for (const name of COLOURS) into[name].lerpColors(from[name], to[name], share);
  into.night = MathUtils.lerp(from.night, to.night, share);
  into.bloom = MathUtils.lerp(from.bloom, to.bloom, share);
  return into;
}

function along(timeline: Timeline, degrees: number, into: Palette): Palette {
  const [low, from] = timeline.findLast(([at]) => at <= degrees) ?? [degrees, NIGHT];
  const [high, to] = timeline.find(([at]) => at > degrees) ?? [Infinity, DAY];
  return blend(into, from, to, (degrees - low) / (high - low));
}

const morning = createPalette();

export function paletteOf(sky: Sky, into: Palette): Palette {
  // A low sun passes from east to west without climbing, so the two timelines are blended too.
  const inTheEast = MathUtils.smoothstep(sky.sun.x, -0.2, 0.2);
  along(EVENING, sky.sunAltitude, into);
  blend(into, into, along(MORNING, sky.sunAltitude, morning), inTheEast);

  into.direct.multiplyScalar(1 - 0.55 * sky.drizzle - 0.15 * sky.mist);
  into.ambient.multiplyScalar(1 + 0.2 * sky.drizzle);
  for (const colour of [into.zenith, into.haze, into.horizon, into.table]) {
    grey.copy(RAIN_GREY).multiplyScalar((colour.r + colour.g + colour.b) * 0.75);
    colour.lerp(grey, 0.6 * sky.drizzle);
  }
  return into;
}
