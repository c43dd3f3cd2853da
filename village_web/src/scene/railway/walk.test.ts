import { expect, test } from "vitest";
import type { StorageView } from "../../wire.gen";
import { lampsLit, walkOf } from "./walk";

function array(fields: Partial<StorageView>): StorageView {
  const idle = { running: false, paused: false, percent: null, eta_seconds: null, errors: null };
  return { id: "array", name: "array", known: true, heard_at: 0, ...idle, ...fields };
}

test("a lamp comes on at each whole tenth, and not before", () => {
  for (let percent = 0; percent <= 100; percent += 0.5) {
    expect(lampsLit(percent / 100)).toBe(Math.floor(percent / 10));
  }
});

test("the sign gives the percentage, never rounded up, with time left and errors", () => {
  const { wording } = walkOf([
    array({ running: true, percent: 99.9, eta_seconds: 900, errors: 3 }),
  ]);
  expect(wording).toMatchObject({ headline: "99%", detail: "15 min left", alarm: "3 errors" });
});

test("the sign claims no errors only when it was told so", () => {
  const detail = (errors: number | null) =>
    walkOf([array({ running: true, percent: 5, errors })]).wording.detail;
  expect([detail(0), detail(null)]).toEqual(["no errors", ""]);
});

test.each([
  [[], ""],
  [[array({ percent: 100 })], "No check running"],
  [[array({ known: false })], "No recent report"],
  [[array({ known: false, running: true, percent: 40 })], "No recent report"],
])("with no check known to run, the cart is parked: %#", (storage, detail) => {
  expect(walkOf(storage)).toMatchObject({ state: "parked", share: 0, wording: { detail } });
});

test("a check with no percentage puts the cart nowhere", () => {
  expect(walkOf([array({ running: true })]).share).toBeNull();
});

test("a running check is shown before a paused one, whose errors still reach the sign", () => {
  const paused = array({ id: "old", name: "old", paused: true, percent: 10, errors: 1 });
  expect(walkOf([paused]).state).toBe("paused");
  expect(walkOf([paused, array({ running: true, percent: 50 })])).toMatchObject({
    share: 0.5,
    wording: { title: "array +1", alarm: "1 error: old" },
  });
});
