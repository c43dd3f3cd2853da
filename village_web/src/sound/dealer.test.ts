import { expect, test } from "vitest";
import { seeded } from "./chance";
import { Dealer } from "./dealer";

function deal(count: number, times: number, seed = 1): number[] {
  const dealer = new Dealer(count, seeded(seed));
  return Array.from({ length: times }, () => dealer.deal());
}

test.each([2, 3, 4, 7])("each round holds all %i, and none comes twice running", (count) => {
  const dealt = deal(count, count * 200);
  for (let from = 0; from < dealt.length; from += count) {
    expect(new Set(dealt.slice(from, from + count)).size).toBe(count);
  }
  expect(dealt.filter((card, index) => card === dealt[index - 1])).toEqual([]);
});

test("the rounds come in every order", () => {
  const rounds = deal(3, 300).join("").match(/.../g);
  expect(new Set(rounds).size).toBe(6);
});

test("a single card is dealt again and again", () => {
  expect(deal(1, 3)).toEqual([0, 0, 0]);
});
