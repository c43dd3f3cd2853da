import { readFileSync } from "node:fs";
import { Color, Frustum, Matrix4, Mesh, PerspectiveCamera, Raycaster, Vector3 } from "three";
import { expect, test, vi } from "vitest";
import layoutFile from "../../../../assets/layout.json";
import type { BuildingView, Layout } from "../../wire.gen";
import { EXPLODED_DROP, TERRACES_RISE } from "../frame";
import { loadIsland } from "../index";
import { turfHeight } from "../plain/terrain";
import { Batch } from "./batch";
import { Detail } from "./detail";
import { parseShapes } from "./files";
import { floorsFor, ROOM, WINDOWS, windowsFor } from "./hotel";
import { loadPaintedIsland } from "./index";
import { LightMap } from "./lightMap";
import { MODELS } from "./manifest";
import { Motions } from "./motions";
import { listPieces } from "./pieces";

const layout = layoutFile as Layout;
const lots = [...layout.sites, ...layout.plots];

function read(version: string) {
  const file = readFileSync(new URL(`../../../../assets/island/${version}.glb`, import.meta.url));
  return parseShapes(new Uint8Array(file).buffer);
}
const shapes = { far: await read("far"), near: await read("near") };

const open = () => loadPaintedIsland(layout, "medium", vi.fn(), async (version) => shapes[version]);

function view(id: string, state: BuildingView["state"], rooms: boolean[] = []) {
  return { id, state, rooms } as BuildingView;
}

function lens(eye: number[], target: number[], fov: number) {
  const camera = new PerspectiveCamera(fov, 16 / 9, 0.7, 1200);
  camera.position.fromArray(eye);
  camera.lookAt(new Vector3().fromArray(target));
  camera.updateMatrixWorld();
  return camera;
}

const OVERVIEW = lens([0, 54, 106], [0, 1, 2.6], 24);
const SQUARE = lens([0.9, 1.6, 6.6], [-1.2, 4.3, -7], 50);

function frame(changes = {}) {
  const colours = ["direct", "ambient", "bounce", "zenith", "haze", "horizon"];
  const light = Object.fromEntries(colours.map((name) => [name, new Color()]));
  return {
    ...{ time: 0, hour: 12, exploded: 0, reducedMotion: false, screenHeight: 1080 },
    cues: [],
    light: { ...light, night: 0, direction: new Vector3(0, 1, 0) },
    camera: OVERVIEW,
    effects: new Set(["near_detail"]),
    ...changes,
  };
}

function drawn(island, pass: "picture" | "shadows") {
  const counts: number[] = [];
  island.root.traverse((mesh) => {
    if (!(mesh instanceof Mesh) || (pass === "shadows" && !mesh.castShadow)) return;
    if (pass === "shadows") mesh.onBeforeShadow();
    const { index, drawRange, instanceCount = 1 } = mesh.geometry;
    counts.push((Math.min(index.count, drawRange.count) / 3) * instanceCount);
    mesh.onAfterShadow();
  });
  return { calls: counts.length, triangles: counts.reduce((sum, count) => sum + count) };
}

function downAt([x, z]: [number, number], y: number): Raycaster {
  return new Raycaster(new Vector3(x, y, z), new Vector3(0, -1, 0));
}

test.each([0, 1000])("with %i websites it keeps its budget from every side", async (sites) => {
  const island = await open();
  await island.loadDetail(async () => {});
  const rooms = new Array(sites).fill(true);
  island.show({
    storage: [],
    buildings: sites ? lots.map(({ id }) => view(id, "unknown", rooms)) : [],
  });
  const rim = [0, 1, 2, 3, 4, 5].map((turn) =>
    lens([Math.sin(turn) * 34, 5, Math.cos(turn) * 34], [0, 2, 0], 70),
  );
  for (const camera of [OVERVIEW, SQUARE, ...rim]) {
    island.update(frame({ camera }));
    const [picture, shadows] = [drawn(island, "picture"), drawn(island, "shadows")];
    expect(picture.calls).toBeLessThanOrEqual(22);
    expect(picture.triangles).toBeGreaterThan(150_000);
    expect(picture.triangles).toBeLessThanOrEqual(250_000);
    expect(shadows.calls).toBeLessThanOrEqual(6);
    expect(shadows.triangles).toBeGreaterThan(50_000);
    expect(shadows.triangles).toBeLessThanOrEqual(150_000);
  }
});

test("near versions come after the first picture, and go when the effect is shed", async () => {
  const island = await open();
  island.update(frame({ camera: SQUARE }));
  const distant = drawn(island, "picture").triangles;
  await island.loadDetail(async () => {});
  island.update(frame({ camera: SQUARE }));
  expect(drawn(island, "picture").triangles).toBeGreaterThan(distant * 1.5);
  island.update(frame({ camera: SQUARE, effects: new Set() }));
  expect(drawn(island, "picture").triangles).toBe(distant);
});

test("a change of version fades, within the budget, and ends as it would have at once", async () => {
  const island = await open();
  const [, fading] = island.root.children;
  island.update(frame({ camera: SQUARE }));
  await island.loadDetail(async () => {});
  const steps = Array.from({ length: 12 }, () => {
    island.update(frame({ camera: SQUARE, delta: 0.1 }));
    const { opacity } = fading.material.uniforms;
    return { opacity: opacity.value, triangles: drawn(island, "picture").triangles };
  });
  const thirds = steps.slice(0, 7).map(({ opacity }) => Math.round(opacity * 3));
  expect(thirds).toEqual([1, 2, 3, 2, 1, 0, 0]);
  const settled = steps.at(-1).triangles;
  expect(steps[0].triangles).toBeGreaterThan(settled);
  expect(steps[4].triangles).toBe(steps[0].triangles); // Both versions, all the way through.
  expect(steps[0].triangles).toBeLessThanOrEqual(340_000);
  expect(settled).toBeLessThanOrEqual(250_000);
  expect(fading.visible).toBe(false);
});

test("a cut to another shot needs no fade", async () => {
  const island = await open();
  await island.loadDetail(async () => {});
  for (const camera of [OVERVIEW, SQUARE]) island.update(frame({ camera, delta: 0.02 }));
  expect(drawn(island, "picture").triangles).toBeLessThanOrEqual(250_000);
});

test("roots and terraces cost nothing until the soil is lowered", async () => {
  const island = await open();
  const triangles = [0, 1, 0].map((exploded) => {
    island.update(frame({ exploded }));
    return drawn(island, "picture").triangles;
  });
  expect(triangles[1] - triangles[0]).toBeGreaterThan(20_000);
  expect(triangles[2]).toBe(triangles[0]);
});

test("the hub stands on the highest terrace", () => {
  const { motions } = MODELS.find(({ name }) => name === "terraces");
  expect(motions.map(({ reach }) => reach)).toContain(TERRACES_RISE);
});

test("nothing in the picture is ever left out as the camera walks and turns", () => {
  const pieces = listPieces(layout, MODELS);
  const batch = new Batch(pieces, shapes.far, new LightMap(shapes.far.get("turf")));
  for (const piece of pieces) batch.stamp(piece);
  const detail = new Detail(250_000);
  let [choices, fewest] = [0, Infinity];
  for (let step = 0; step < 600; step++) {
    const eye = [step * 0.05 - 15, 1.6 + step * 0.01, 8];
    const target = [eye[0] + Math.sin(step * 0.02), eye[1] - 0.1, 8 + Math.cos(step * 0.02)];
    const camera = lens(eye, target, 45 + 20 * Math.sin(step * 0.03));
    if (detail.isStale(camera, 720))
      choices += Number(detail.choose(pieces, camera, 720, batch, null));
    fewest = Math.min(fewest, detail.versions.size);
    const clip = new Matrix4().multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse);
    const frustum = new Frustum().setFromProjectionMatrix(clip);
    const missing = pieces.filter(
      (piece) => !detail.versions.has(piece) && frustum.containsPoint(piece.sphere.center),
    );
    expect(missing.map(({ model }) => model.name)).toEqual([]);
  }
  expect(choices).toBeLessThan(200);
  expect(fewest).toBeLessThan(pieces.length / 2);
});

test("a part moves only while its building runs, and the plinth only when it is lowered", () => {
  const pieces = listPieces(layout, MODELS);
  const motions = new Motions(pieces);
  const named = (name: string) => pieces.find(({ model }) => model.name === name);
  const angleOf = (name: string) => motions.values[named(name).motionsBefore * 8 + 3];
  const runs = [true];
  runs[named("mill").lot] = true;
  const angles = [1, 2].map((time) => {
    motions.update(frame({ time, exploded: 0.5 }), runs);
    return { mill: angleOf("mill"), cinema: angleOf("cinema") };
  });
  expect(angles[0].mill).not.toBe(angles[1].mill);
  expect(angles[0].cinema).toBe(angles[1].cinema);
  expect(motions.values[named("plinth").motionsBefore * 8 + 7]).toBe(EXPLODED_DROP / 2);
  motions.update(frame({ time: 3, reducedMotion: true }), runs);
  expect(angleOf("mill")).toBe(angles[1].mill);
  // WebGL promises 256 vectors, and the lots' states and the camera need the rest.
  expect(motions.count * 2).toBeLessThanOrEqual(150);
});

test("the hotel gains floors, and a stopped website darkens a shared window", async () => {
  const island = await open();
  const heights = [0, 12, 13, 1000].map((sites) => {
    island.show({ storage: [], buildings: [view("hotel", "fine", new Array(sites).fill(true))] });
    return island.anchor("hotel").y;
  });
  expect(heights[1]).toBe(heights[0]);
  expect(heights[2]).toBeGreaterThan(heights[1] + 1);
  expect(heights[3]).toBeGreaterThan(heights[2] + 2);
  expect(windowsFor([true, false]).slice(0, 3)).toEqual([ROOM.lit, ROOM.dark, ROOM.free]);
  const many = Array.from({ length: 1000 }, (_, room) => room !== WINDOWS + 4);
  expect(windowsFor(many).filter((window) => window === ROOM.dark)).toHaveLength(1);
  expect(floorsFor(many)).toBe(5);
});

test("a cottage replaces its garden, which redraws shadows as a change of state does not", async () => {
  const island = await open();
  const [plot] = layout.plots;
  expect(island.shadowsChanged()).toBe(true);
  expect(island.pick(downAt(plot.at, 30))).toBeNull();
  island.show({ storage: [], buildings: [view(plot.id, "fine")] });
  expect(island.pick(downAt(plot.at, 30))?.site).toBe(plot.id);
  expect(downAt(plot.at, 30).intersectObjects(island.solids)[0].object.name).toMatch(/^cottage/);
  expect(island.shadowsChanged()).toBe(true);
  island.show({ storage: [], buildings: [view(plot.id, "down")] });
  expect(island.shadowsChanged()).toBe(false);
});

test("every spot has ground underfoot and nothing in the way", async () => {
  const { solids } = await open();
  for (const spot of layout.spots) {
    const height = turfHeight(layout, ...spot.at);
    const [hit] = downAt(spot.at, height + 1.3).intersectObjects(solids);
    expect(Math.abs((hit?.point.y ?? Infinity) - height), spot.id).toBeLessThan(0.08);
  }
});

test("a door lights its doorstep only while the building runs", async () => {
  const island = await open();
  const { door } = layout.sites.find(({ id }) => id === "observatory");
  expect(island.lampLightAt(...door)).toBeLessThan(0.02);
  island.show({ storage: [], buildings: [view("observatory", "fine")] });
  expect(island.lampLightAt(...door)).toBeGreaterThan(0.3);
  expect(
    island.lampLightAt(...layout.props.find(({ kind }) => kind === "lamp").at),
  ).toBeGreaterThan(0.5);
});

test("the plain island stands in when the model cannot be fetched", async () => {
  vi.stubGlobal("fetch", async () => new Response("", { status: 404 }));
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  const island = await loadIsland(layout, "medium", vi.fn());
  expect(String(warn.mock.calls[0][1])).toContain("404");
  expect(island.pick(downAt(layout.sites[0].at, 30))?.site).toBe("town_hall");
  vi.unstubAllGlobals();
  warn.mockRestore();
});
