/** Which time the page shows. */
import { computed, signal } from "@preact/signals";

export interface Visit {
  /** The wall time that was asked for. The past plays on from there. */
  at: number;
}

export const visit = signal<Visit | null>(null);
export const isPast = computed(() => visit.value !== null);
