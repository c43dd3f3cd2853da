import { Vector2 } from "three";
import { expect, test } from "vitest";
import { clearOf } from "./tags";

const PHONE = new Vector2(390, 844);
const BUBBLE = { left: 150, top: 250, width: 200, height: 80 };

test.each([
  ["goes over another tag", { left: 300, top: 300, width: 60, height: 20 }, [150, 213]],
  ["steps aside from a toolbar", { left: 330, top: 10, width: 50, height: 340 }, [123, 250]],
  ["goes under a panel only if it must", { left: 0, top: 0, width: 390, height: 260 }, [150, 267]],
])("a bubble %s", (_, obstacle, [left, top]) => {
  expect(clearOf(BUBBLE, [obstacle], PHONE, false)).toMatchObject({ left, top });
});
