import { Matrix4, Vector3 } from "three";
import { expect, test } from "vitest";
import { restPose } from "./pose";
import { Rig } from "./rig";
import { Spring } from "./springs";

const FEEL = { rate: 3, damping: 0.3, limit: 0.5 };

function dangle(tip: Vector3, clearance = 0, height = 1) {
  const joint = { bone: 0, slot: 0, parent: undefined, children: [], at: new Vector3(0, height) };
  const rig = new Rig([joint]);
  const spring = new Spring(rig, joint, tip, FEEL, clearance);
  /** Moves the body, and returns where the tip is from its joint. */
  return (x: number, delta: number) => {
    Object.assign(rig.pose, restPose());
    spring.update(delta, new Matrix4().makeTranslation(x, 0, 0));
    return tip.clone().applyMatrix4(rig.frameOf(joint, new Matrix4())).sub(joint.at);
  };
}

test.each([30, 60, 144])("an ear lags, overshoots and settles at %i frames a second", (rate) => {
  const move = dangle(new Vector3(0, 0.2, 0));
  move(0, 0);
  const leans = Array.from({ length: 3 * rate }, (_, frame) => {
    return move(Math.min((frame + 1) / rate, 0.5), 1 / rate).x;
  });
  expect(Math.min(...leans.slice(0, rate / 4))).toBeLessThan(-0.02);
  expect(Math.max(...leans.slice(rate / 2))).toBeGreaterThan(0.02);
  expect(leans.at(-1)).toBeCloseTo(0, 3);
});

test("a seek leaves no swing behind, and a jump stays within the limit", () => {
  const move = dangle(new Vector3(0, 0.2, 0));
  move(0, 0);
  expect(move(50, 0).x).toBeCloseTo(0);
  expect(move(100, 0.016).x).toBeCloseTo(0);
  expect(move(100.9, 0.016).angleTo(new Vector3(0, 1, 0))).toBeLessThanOrEqual(FEEL.limit + 1e-6);
});

test("a tail rests on the seat instead of passing through it", () => {
  const move = dangle(new Vector3(0, -0.2, -0.2), 0.05, 0.08);
  expect(0.08 + move(0, 0).y).toBeGreaterThan(0.02);
});
