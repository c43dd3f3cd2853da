/** Wires, railway, life and weather together: what they draw, and what they leave out. */
import { PerspectiveCamera, Vector3 } from "three";
import { expect, test } from "vitest";
import layoutFile from "../../../../assets/layout.json";
import { createSky } from "../../player/sky";
import { EFFECTS, type Effect } from "../../quality";
import type { BuildingView, Layout, StorageView } from "../../wire.gen";
import type { Layer, SceneFrame } from "../frame";
import { Railway } from "../railway";
import { Lights } from "../sky/lights";
import { Weather } from "../weather";
import { Wires } from "../wires";
import { Life } from ".";
import type { ShadedMesh } from "./shading";

const layout = layoutFile as unknown as Layout;
const canvas = { getContext: () => null } as unknown as HTMLCanvasElement;
const FOUL = { ...createSky(), mist: 1, drizzle: 1 };

function frame(changes: Partial<SceneFrame> = {}): SceneFrame {
  return {
    ...{ time: 0, wall: 0, seed: 1, hour: 12, exploded: 0, screenHeight: 720 },
    reducedMotion: false,
    sky: createSky(),
    light: new Lights("medium", layout.radius).light,
    camera: new PerspectiveCamera(),
    effects: new Set(EFFECTS),
    ...changes,
  };
}

function without(...shed: Effect[]): Set<Effect> {
  return new Set(EFFECTS.filter((effect) => !shed.includes(effect)));
}

function triangles(layer: Layer & { root: ShadedMesh }, changes: Partial<SceneFrame> = {}): number {
  layer.update(frame(changes));
  const { index, drawRange } = layer.root.geometry;
  return Math.min((index?.count ?? 0) - drawRange.start, drawRange.count) / 3;
}

function building(id: string, state: BuildingView["state"] = "fine"): BuildingView {
  const services = { stacks: [], services: 1, running: 1, rooms: [] };
  return { id, building: "cottage", state, traffic: 1e9, ...services } as BuildingView;
}

test("the fullest island in the foulest weather keeps its budget", () => {
  const buildings = [...layout.sites, ...layout.plots].map(({ id }) => building(id));
  const layers = [
    new Wires(layout),
    new Railway(layout, canvas),
    new Life(layout),
    new Weather(layout),
  ];
  const [wires = 0, railway = 0, life = 0, weather = 0] = layers.map((layer) => {
    (layer as Layer).show?.({ buildings, storage: [] });
    expect(layer.root.children).toEqual([]);
    return triangles(layer, { sky: FOUL, exploded: 1 });
  });
  console.info("Triangles:", { wires, railway, life, weather });
  expect(wires + railway).toBeLessThanOrEqual(14_000);
  expect(wires + railway + life + weather).toBeLessThanOrEqual(30_000);
});

test("small life is shed first and then birds, and reduced motion has neither", () => {
  const life = new Life(layout);
  const withBirds = triangles(life, { effects: without("small_life") });
  const clouds = triangles(life, { effects: without("small_life", "birds") });
  expect(triangles(life)).toBeGreaterThan(withBirds);
  expect(withBirds).toBeGreaterThan(clouds);
  expect(triangles(life, { reducedMotion: true })).toBe(clouds);
});

test("weather is thinned on a slow device, and its shader is in use before the first rain", () => {
  const weather = new Weather(layout);
  const thinned = triangles(weather, { sky: FOUL, effects: without("fine_weather") });
  expect(thinned).toBeGreaterThan(500);
  expect(thinned).toBeLessThan(triangles(weather, { sky: FOUL }) / 2);
  expect(triangles(weather)).toBe(1);
});

test("moths come only to doors where someone is known to be at home", () => {
  const life = new Life(layout);
  const states = ["fine", "down", "unknown", "shuttered"] as const;
  const buildings = states.map((state, lot) => building(layout.sites[lot]?.id ?? "", state));
  life.show({ buildings, storage: [] });
  expect([...(life.root.material.uniforms.litDoors?.value ?? [])].slice(0, 5)).toEqual([
    1, 0, 0, 0, 0,
  ]);
});

test("the cart rolls up to a new report without passing it, and starts a new check afresh", () => {
  const railway = new Railway(layout, canvas);
  const lampsAt = (time: number, percent: number) => {
    const report = { id: "a", name: "a", known: true, running: true, paused: false, percent };
    railway.show({ buildings: [], storage: [{ ...report, eta_seconds: null } as StorageView] });
    railway.update(frame({ time }));
    return railway.uniforms.lampsLit.value;
  };
  const place = () => new Vector3().setFromMatrixPosition(railway.uniforms.cart.value);
  expect(lampsAt(0, 20)).toBe(2);
  const first = place();
  expect([lampsAt(0.02, 70), lampsAt(1, 70), lampsAt(30, 70)]).toEqual([2, 5, 7]);
  expect(lampsAt(30.02, 20)).toBe(2);
  expect(place()).toEqual(first);
});
