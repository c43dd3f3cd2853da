import type { SkinnedMesh } from "three";
import { expect, test } from "vitest";
import type { Activity, Look } from "../../wire.gen";
import type { Figure } from "../figure";
import { createSimpleFigure } from "./index";
import { TOYS } from "./looks";
import { POSES } from "./poses";

const ACTIVITIES = Object.keys(POSES) as Activity[];

/** Poses a figure, and returns its mesh and all the numbers of its bones. */
function pose(figure: Figure, activity: Activity) {
  const previous = { activity: "walk", elapsed: 3 } as const;
  figure.perform(
    { activity, elapsed: 0.2, previous, distance: 2, speed: 0, expression: "happy", talking: true },
    { time: 7, delta: 0, pixels: 48 },
  );
  figure.root.updateMatrixWorld();
  const mesh = figure.root.children[0] as SkinnedMesh;
  return { mesh, numbers: mesh.skeleton.bones.flatMap((bone) => bone.matrixWorld.elements) };
}

test.each(Object.keys(TOYS) as Look[])("%s does everything within its budget", (look) => {
  const figure = createSimpleFigure(look);
  for (const activity of ACTIVITIES) {
    const { mesh, numbers } = pose(figure, activity);
    expect(numbers.every(Number.isFinite), activity).toBe(true);
    expect((mesh.geometry.index?.count ?? Infinity) / 3, activity).toBeLessThan(2150);
  }
});

test("a pose does not depend on earlier frames", () => {
  const veteran = createSimpleFigure("nora");
  for (const activity of ACTIVITIES) {
    expect(pose(veteran, activity).numbers).toEqual(
      pose(createSimpleFigure("nora"), activity).numbers,
    );
  }
});
