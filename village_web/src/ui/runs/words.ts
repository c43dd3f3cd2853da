/** What a chart of runs shows, in words. */
import type { Run } from "../../wire.gen";
import { counted, runLength } from "../words";

export const OUTCOMES: Record<Run["outcome"], string> = {
  ok: "succeeded",
  failed: "failed",
  undelivered: "not delivered",
};

export const lengthsOf = (runs: Run[]) => runs.flatMap(({ duration }) => duration ?? []);

export function summaryOf(runs: Run[]): string {
  const tally = (["failed", "undelivered"] as const).flatMap((outcome) => {
    const count = runs.filter((run) => run.outcome === outcome).length;
    return count ? `${count} ${OUTCOMES[outcome]}` : [];
  });
  const outcomes = `${counted(runs.length, "run")}, ${tally.join(" and ") || "none failed"}.`;
  const lengths = lengthsOf(runs).sort((a, b) => a - b);
  const [usual, longest] = [lengths[(lengths.length - 1) >> 1], lengths.at(-1)];
  if (usual === undefined || longest === undefined || lengths.length < 2) return outcomes;
  return `${outcomes} Usually ${runLength(usual)}, at most ${runLength(longest)}.`;
}
