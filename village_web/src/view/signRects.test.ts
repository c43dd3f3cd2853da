import { PerspectiveCamera, Vector2, Vector3 } from "three";
import { expect, test } from "vitest";
import layoutFile from "../../../assets/layout.json";
import { Railway } from "../scene/railway";
import { rectAround } from "./signRects";

const SCREEN = new Vector2(800, 600);

test("the railway's board is kept clear while it has news and is before the lens", () => {
  const railway = new Railway(layoutFile, { getContext: () => null });
  const [x, z] = layoutFile.railway[0];
  const camera = new PerspectiveCamera(40, 4 / 3);
  const seenTowards = (target: Vector3) => {
    camera.position.set(x + 3, 3, z + 9);
    camera.lookAt(target);
    camera.updateMatrixWorld();
    return rectAround(railway.noticeCorners, camera, SCREEN);
  };
  const board = new Vector3(x, 3, z);
  expect(seenTowards(board)).toEqual([]);

  const check = { id: "a", name: "a", known: true, running: true, percent: 5, eta_seconds: null };
  railway.show({ buildings: [], storage: [check] });
  const [{ left, top, width, height }] = seenTowards(board);
  expect(Math.hypot(left + width / 2 - 400, top + height / 2 - 300)).toBeLessThan(15);
  expect(width / height).toBeCloseTo(2, 1);
  expect(seenTowards(new Vector3(x, 3, 99))).toEqual([]);
});
