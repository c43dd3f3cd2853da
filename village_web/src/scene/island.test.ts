import { Color, Mesh, Raycaster, Vector3 } from "three";
import { expect, test } from "vitest";
import piste from "../../../assets/island/piste.json";
import layoutFile from "../../../assets/layout.json";
import type { BuildingView, Layout } from "../wire.gen";
import { createPlainIsland } from "./plain";
import { turfHeight } from "./plain/terrain";

const layout = layoutFile as Layout;

function view(id: string, state: BuildingView["state"], rooms: boolean[] = []): BuildingView {
  return { id, building: "cottage", state, stacks: [], services: 1, running: 1, rooms };
}

function downAt([x, z]: [number, number], y: number): Raycaster {
  return new Raycaster(new Vector3(x, y, z), new Vector3(0, -1, 0));
}

test("the fullest island keeps its budget", () => {
  const island = createPlainIsland(layout);
  const rooms = Array.from({ length: 1000 }, () => true);
  island.show({
    storage: [],
    buildings: [...layout.sites, ...layout.plots].map(({ id }) => view(id, "unknown", rooms)),
  });
  let calls = 0;
  let triangles = 0;
  island.root.traverse((object) => {
    if (!(object instanceof Mesh)) return;
    calls += 1;
    triangles += (object.geometry.index.count / 3) * (object.geometry.instanceCount ?? 1);
  });
  expect(calls).toBeLessThanOrEqual(6);
  expect(triangles).toBeLessThanOrEqual(55_000);
});

test("every spot has ground underfoot and nothing in the way", () => {
  const island = createPlainIsland(layout);
  island.root.updateMatrixWorld();
  for (const spot of layout.spots) {
    const height = turfHeight(layout, ...spot.at);
    const [hit] = downAt(spot.at, height + 1.3).intersectObjects(island.solids);
    expect(Math.abs((hit?.point.y ?? Infinity) - height), spot.id).toBeLessThan(0.05);
  }
});

test("a snowboarder neither floats nor sinks, all the way down the run", () => {
  const island = createPlainIsland(layout);
  island.root.updateMatrixWorld();
  for (const [x, y, z] of piste) {
    const [hit] = downAt([x, z], 30).intersectObjects(island.solids);
    expect(Math.abs(hit.point.y - y), `${z}`).toBeLessThan(0.15);
  }
});

test("a plot can be picked only while it has a cottage", () => {
  const island = createPlainIsland(layout);
  const [plot] = layout.plots;
  expect(island.pick(downAt(plot.at, 30))).toBeNull();
  island.show({ storage: [], buildings: [view(plot.id, "fine")] });
  expect(island.pick(downAt(plot.at, 30))?.site).toBe(plot.id);
});

test("shadows are redrawn for new geometry, and not for a change of state", () => {
  const island = createPlainIsland(layout);
  const frame = {
    time: 0,
    exploded: 0,
    light: {
      night: 0,
      direction: new Vector3(),
      direct: new Color(),
      ambient: new Color(),
      bounce: new Color(),
    },
    reducedMotion: false,
    cues: [],
  };
  island.update(frame);
  expect(island.shadowsChanged()).toBe(true);
  island.show({ storage: [], buildings: [view("mill", "down")] });
  island.update({ ...frame, time: 1 });
  expect(island.shadowsChanged()).toBe(false);
  island.show({ storage: [], buildings: [view("hotel", "fine", [true])] });
  expect(island.shadowsChanged()).toBe(true);
});
