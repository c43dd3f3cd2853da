/** A case's plan, and the owner's review of it. */
import type { Case } from "../../wire.gen";

export interface PlanPanelProps {
  /** The case as last read. It is read again every few seconds, so watch its `version`. */
  about: Case;
  /** Has the case and its timeline read again at once. Call it after a write. */
  reload: () => void;
}

/**
 * Drawn for the owner in every case's view (`#case=NUMBER`), between its facts and its timeline,
 * whatever its state. `write` in `feeds/session.ts` sends a request that passes the origin check.
 */
export function PlanPanel(_props: PlanPanelProps) {
  return null;
}
