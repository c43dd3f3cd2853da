import { Bone, Group, Vector3 } from "three";
import { expect, test } from "vitest";
import { hangPlumb, Spring } from "./springs";

const FEEL = { rate: 3, damping: 0.3, limit: 0.5 };

function dangle(tip: Vector3, clearance = 0) {
  const [body, bone] = [new Group(), new Bone()];
  body.add(bone).position.y = 1;
  const spring = new Spring(bone, tip, FEEL, clearance);
  /** Moves the body, and returns where the tip is from its joint. */
  return (x: number, delta: number, ground = 0) => {
    body.position.x = x;
    body.updateMatrixWorld();
    bone.quaternion.identity();
    spring.update(delta, ground);
    return tip.clone().applyQuaternion(bone.quaternion);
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
  const move = dangle(new Vector3(0, -0.2, -0.2), 0.05);
  expect(1 + move(0, 0, 0.92).y).toBeGreaterThan(0.94);
});

test("a lantern hangs straight from a raised arm", () => {
  const [arm, paw, held] = [new Bone(), new Bone(), new Bone()];
  arm.add(paw.add(held));
  arm.rotation.z = 1.2;
  paw.rotation.x = -0.7;
  hangPlumb(held);
  expect(held.localToWorld(new Vector3(0, -1, 0)).y).toBeCloseTo(-1);
});
