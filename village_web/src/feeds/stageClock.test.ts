import { expect, test } from "vitest";
import { StageClock } from "./stageClock";

test("with up to 200 ms of uneven delay, stage time is smooth and never ahead of the server", () => {
  const clock = new StageClock();
  const serverAhead = 1000;
  clock.reset(serverAhead - 0.2, 0);
  let before = clock.read(0);
  for (let frame = 1; frame <= 3600; frame++) {
    const local = frame / 60;
    const delay = 0.02 + 0.18 * Math.abs(Math.sin(frame));
    if (frame % 120 === 0) clock.hear(serverAhead + local - delay, local);
    const time = clock.read(local);
    expect(Math.abs((time - before) * 60 - 1)).toBeLessThan(0.051);
    expect(time).toBeLessThan(serverAhead + local);
    before = time;
  }
  expect(serverAhead + 60 - before).toBeLessThan(0.06);
});

test("after the device has slept, the clock jumps instead of hurrying", () => {
  const clock = new StageClock();
  clock.reset(0, 0);
  clock.hear(500, 1);
  expect(clock.read(1)).toBe(500);
});
