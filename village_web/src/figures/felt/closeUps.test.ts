import { expect, test } from "vitest";
import { CloseUps } from "./closeUps";

function library() {
  const released: string[] = [];
  const pool = new CloseUps<string, string>(
    async (name) => name,
    (name) => released.push(name),
  );
  return { pool, released };
}

test("only the largest figures on screen get full-size textures", async () => {
  const { pool, released } = library();
  const sizes = { tiny: 50, small: 250, large: 500, huge: 900 };
  for (const [name, pixels] of Object.entries(sizes)) {
    pool.ask(name, pixels, 0, 2);
    await pool.settled();
  }
  expect(pool.lent()).toEqual(["large", "huge"]);
  expect(released).toEqual(["small"]);
});

test("two figures of nearly one size do not keep taking turns", async () => {
  const { pool } = library();
  pool.ask("first", 400, 0, 1);
  pool.ask("second", 430, 0, 1);
  await pool.settled();
  expect(pool.lent()).toEqual(["first"]);
});

test("a figure that has left the picture gives way, even before its textures arrive", async () => {
  const { pool, released } = library();
  pool.ask("gone", 900, 0, 1);
  pool.ask("here", 300, 5, 1);
  await pool.settled();
  expect(pool.ask("here", 300, 5.1, 1)).toBe("here");
  expect(released).toEqual(["gone"]);
});
