/** What the railway says about the storage facts. */
import { counted, duration } from "../../ui/words";
import type { StorageView } from "../../wire.gen";

export const LAMPS = 10;

export interface Wording {
  title: string;
  headline: string;
  detail: string;
  /** Empty unless there are errors. */
  alarm: string;
}

export interface Walk {
  id: string | null;
  state: "parked" | "running" | "paused";
  /** How far along the track the cart is, from 0 to 1. Null if nobody knows. */
  share: number | null;
  wording: Wording;
}

export function lampsLit(share: number | null): number {
  // The allowance is for shares such as 0.7, which fall just short of their tenth in binary.
  return Math.floor((share ?? 0) * LAMPS + 1e-9);
}

function alarmOf(shown: StorageView | undefined, all: StorageView[]): string {
  if (shown?.errors) return counted(shown.errors, "error");
  const other = all.find(({ errors }) => errors);
  return other?.errors ? `${counted(other.errors, "error")}: ${other.name}` : "";
}

function parked(storage: StorageView[]): Walk {
  // With no storage in the facts there is nothing to claim, not even that nothing runs.
  const news = storage.every(({ known }) => known) ? "No check running" : "No recent report";
  const wording = {
    title: "",
    headline: "The long walk",
    detail: storage.length > 0 ? news : "",
    alarm: alarmOf(undefined, storage),
  };
  return { id: null, state: "parked", share: 0, wording };
}

function detailOf({ paused, percent, eta_seconds, errors }: StorageView): string {
  const parts = [];
  if (percent === null) parts.push("Progress unknown");
  else if (paused) parts.push("Paused");
  if (!paused && eta_seconds !== null) parts.push(`${duration(eta_seconds)} left`);
  if (errors === 0) parts.push("no errors");
  return parts.join(" · ");
}

export function walkOf(storage: StorageView[]): Walk {
  const active = storage.filter(({ known, running, paused }) => known && (running || paused));
  const shown = active.find(({ paused }) => !paused) ?? active[0];
  if (!shown) return parked(storage);
  const { id, name, paused, percent } = shown;
  const unmeasured = paused ? "Paused" : "Running";
  return {
    id,
    state: paused ? "paused" : "running",
    share: percent === null ? null : percent / 100,
    wording: {
      title: active.length > 1 ? `${name} +${active.length - 1}` : name,
      headline: percent === null ? unmeasured : `${Math.floor(percent)}%`,
      detail: detailOf(shown),
      alarm: alarmOf(shown, storage),
    },
  };
}
