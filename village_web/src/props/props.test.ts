/** Where the pieces are put, read back from the table that the shaders get. */
import { PerspectiveCamera, Vector3 } from "three";
import { expect, test } from "vitest";
import layoutFile from "../../../assets/layout.json";
import { BONES } from "../figures/felt/manifest";
import { createSimpleFigure } from "../figures/simple";
import type { Cue } from "../player/cueBook";
import { poseAt } from "../player/motion";
import type { Quality } from "../quality";
import type { SceneFrame } from "../scene/frame";
import { MODELS } from "../scene/painted/manifest";
import { Lights } from "../scene/sky/lights";
import type { Badge, Effect, EffectName, Layout, Stay, Strain } from "../wire.gen";
import { Props } from ".";
import type { Call } from "./call";
import { groundHeight } from "./ground";
import { FORM, type Kind, sewStock } from "./stock";
import { flywheelTurns, shakeOf } from "./strain";
import { POINTS, type Toy } from "./toys";
import { CHIMNEYS } from "./workshop";

const layout = layoutFile as unknown as Layout;
const canvas = { getContext: () => null } as unknown as HTMLCanvasElement;
const stock = sewStock();
const create = (quality: Quality) => new Props(layout, quality, canvas);
const props = create("medium");

function effect(name: EffectName, changes: Partial<Effect> = {}): Effect {
  const path = { at: [0, 0.5, 0], to: [3, 0, 1], beats: [2] };
  return {
    kind: "effect",
    id: 1,
    actor: "toy",
    start: 0,
    end: 12,
    name,
    ...path,
    ...changes,
  } as Effect;
}

function strain(percent: number): Strain {
  return { kind: "strain", start: 0, percent, shakes: percent > 70 } as Strain;
}

function toy(changes: Partial<Stay> = {}, prop?: Partial<Badge>): Toy {
  const place = { at: [0, 0, 0], heading: 0, facing: 0, seat: null };
  const body = {
    kind: "stay",
    start: 0,
    step: 0.4,
    activity: "idle",
    ...place,
    ...changes,
  } as Stay;
  const part = { id: "toy", body, prop: prop as Badge };
  return { part, pose: poseAt(body, 1), isSeen: false, figure: { height: 1.2 } as Toy["figure"] };
}

function frame(time: number, cues: Cue[], { reducedMotion = false, night = 0 } = {}): SceneFrame {
  const light = { ...new Lights("simple", 30).light, night };
  const camera = new PerspectiveCamera().translateZ(10);
  return { time, wall: 0, cues, reducedMotion, light, camera, screenHeight: 720 } as SceneFrame;
}

function drawn(kind: Kind, shown: SceneFrame, actor = toy()) {
  props.update(shown, new Map([["toy", actor]]));
  const { shadows, solids, soft, mist, texture } = props.pieces;
  const { first, most } = stock.shelves[kind];
  const slots = [...shadows, ...solids, ...soft, ...mist].filter(
    (n) => n >= first && n < first + most,
  );
  return slots.map((slot) => {
    const row = [...(texture.image.data as Float32Array).subarray(slot * 16, slot * 16 + 16)];
    const [form = 0, pitch = 0, size = 0, red = 0] = [3, 5, 8, 12].map((column) => row[column]);
    return { slot, row, at: new Vector3().fromArray(row), form, pitch, size, red };
  });
}

test("a boule flies, bounces, and lies where it was sent from its beat on", () => {
  const at = (time: number) => drawn("boule", frame(time, [effect("boule")]))[0]?.at as Vector3;
  expect(at(0).toArray()).toEqual([0, 0.5, 0]);
  const heights = Array.from({ length: 100 }, (_, step) => at(step * 0.02).y);
  const peaks = heights.filter((y, n) => y > (heights[n - 1] ?? 9) && y > (heights[n + 1] ?? 9));
  expect(peaks.length).toBeGreaterThanOrEqual(2);
  for (const time of [2, 9])
    expect(at(time).distanceTo(new Vector3(3, 0.14, 1))).toBeLessThan(0.01);
});

test("a float dips at a beat, and the water rings", () => {
  const cues = [effect("float", { beats: [6] })];
  const height = (time: number) => drawn("float", frame(time, cues))[0]?.at.y as number;
  const rings = (time: number) =>
    drawn("card", frame(time, cues)).filter((c) => c.form === FORM.ring);
  expect(height(5.5)).toBeCloseTo(layout.water_level, 1);
  expect(height(6.25)).toBeLessThan(layout.water_level - 0.1);
  expect(rings(6.8).length).toBeGreaterThan(rings(5.5).length);
});

test("the canopy folds away after the beat, and the tube stays in the arms", () => {
  const cues = [effect("parachute", { at: [0, 12, 0] })];
  expect(drawn("canopy", frame(1, cues))[0]?.size).toBeGreaterThan(2);
  expect(drawn("canopy", frame(4, cues))).toEqual([]);
  expect(drawn("tube", frame(4, cues))[0]?.at.toArray()).toEqual([3, 0, 1]);
});

test("the cart's wheels go by the distance walked, and all of it is within 0.75 m", () => {
  const pusher = toy();
  pusher.pose.distance = 1.8;
  const shown = frame(2, [effect("cart")]);
  expect(drawn("wheel", shown, pusher).map(({ pitch }) => pitch)).toEqual([10, 10]);
  const points = stock.geometry.getAttribute("position");
  for (const kind of ["cart", "handle", "wheel"] as const) {
    for (const { slot, at } of drawn(kind, shown)) {
      const reaches = [...(stock.corners[slot] ?? [])].map((corner) =>
        Math.hypot(at.x + points.getX(corner), at.z + points.getZ(corner)),
      );
      expect(Math.max(...reaches), kind).toBeLessThanOrEqual(0.75);
    }
  }
});

test("a blast's debris stays above ground and is gone in 3 s, and reduced motion has no flash", () => {
  const cues = [effect("blast")];
  for (let time = 0; time < 3; time += 0.05) {
    for (const { at } of drawn("spring", frame(time, cues))) expect(at.y).toBeGreaterThan(0);
  }
  expect(drawn("bolt", frame(3, cues)).map(({ size }) => size)).toEqual([0, 0, 0, 0, 0]);
  const forms = (reducedMotion: boolean) =>
    drawn("card", frame(0.1, cues, { reducedMotion })).map(({ form }) => form);
  expect(forms(false)).toContain(FORM.star);
  expect(new Set(forms(true))).toEqual(new Set([FORM.puff]));
});

test("a picture does not depend on the frames before it", () => {
  const cues = [effect("blast"), effect("float"), strain(90)];
  const first = drawn("card", frame(0.5, cues));
  drawn("card", frame(2.2, [effect("parachute"), effect("antenna")]));
  expect(drawn("card", frame(0.5, cues))).toEqual(first);
});

test("only a body near the ground has a shadow", () => {
  const shadows = (at: Stay["at"]) => drawn("shadow", frame(1, []), toy({ at })).length;
  expect(groundHeight(layout, 12, 17.6)).toBeCloseTo(0.55);
  expect(shadows([0, 0.36, 0])).toBe(1);
  expect(shadows([9.2, groundHeight(layout, 9.2, -13), -13])).toBe(1);
  expect(shadows([13.9, 5, -8.2])).toBe(0);
});

test("Chesterfield's lantern glows only at night, with a storage badge", () => {
  const cards = (night: number, table: Badge["table"]) =>
    drawn("card", frame(1, [], { night }), toy({ look: "chesterfield" }, { table })).length;
  expect([cards(1, "storage"), cards(0, "storage"), cards(1, "jobs")]).toEqual([2, 0, 0]);
});

test("load thickens and darkens the smoke and drives the wheel, and no load shows nothing", () => {
  const puffs = (load: number) =>
    drawn("card", frame(5, [strain(load)])).filter(({ form }) => form === FORM.puff);
  const [light, heavy] = [puffs(10), puffs(60)];
  const total = (some: typeof light, key: "size" | "red") =>
    some.reduce((sum, p) => sum + p[key], 0);
  expect(total(heavy, "size")).toBeGreaterThan(total(light, "size") * 2);
  expect(total(heavy, "red")).toBeLessThan(total(light, "red") / 2);
  expect(flywheelTurns(frame(5, [strain(90)]))).toBeGreaterThan(
    flywheelTurns(frame(5, [strain(10)])) * 4,
  );
  expect([shakeOf(frame(5, [strain(60)])), shakeOf(frame(5, [strain(90)]))]).toEqual([0, 0.9]);
  for (const still of [frame(5, []), frame(5, [strain(90)], { reducedMotion: true })]) {
    expect([flywheelTurns(still), shakeOf(still)]).toEqual([0, 0]);
  }
  expect(drawn("card", frame(5, []))).toEqual([]);
});

test("the chimney and the bones that props start from are in the models", () => {
  expect(MODELS.find(({ name }) => name === "workshop")?.chimney).toEqual(CHIMNEYS.painted);
  const { root } = createSimpleFigure("kai");
  for (const { felt, simple } of Object.values(POINTS)) {
    expect(BONES).toContain(felt[0]);
    expect(root.getObjectByName(simple[0])).toBeDefined();
  }
});

test.each([
  ["simple", 1],
  ["medium", 3],
] as const)("on %s, far too many effects at once keep the budget", (quality, most) => {
  const names = ["boule", "float", "snack", "parachute", "cart", "mist", "plan", "blast"] as const;
  const cues = names.flatMap((name) => Array.from({ length: 30 }, () => effect(name)));
  const toys = new Map(Array.from({ length: 40 }, (_, n) => [n ? `${n}` : "toy", toy()]));
  const full = create(quality);
  full.update(frame(0.2, [...cues, strain(100)]), toys);
  const calls = full.root.children as Call[];
  const triangles = calls.reduce((sum, call) => sum + call.geometry.drawRange.count / 3, 0);
  console.info("Triangles:", quality, triangles);
  expect(calls.length).toBe(most);
  expect(triangles).toBeGreaterThan(8000);
  expect(triangles).toBeLessThanOrEqual(12_000);
  // The calls list corners in 16 bits.
  expect(stock.geometry.getAttribute("position").count).toBeLessThan(0xffff);
});
