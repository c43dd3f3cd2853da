import type { CaseView } from "../../wire.gen";
import { open } from "../parts";
import { useIsOwner } from "./requests";

/** On the card of a robot whose plan is waiting. */
export function ReviewLink({ about }: { about: CaseView | undefined }) {
  const isOwner = useIsOwner();
  if (!isOwner || about?.state !== "decision") return null;
  return (
    <button
      type="button"
      class="button"
      onClick={() => open({ kind: "case", number: about.number })}
    >
      Review plan
    </button>
  );
}
