import { isPast } from "../../past/moment";
import type { CaseView } from "../../wire.gen";
import { usePage, useTime } from "../page";
import { Rows } from "../parts";
import { caseRow } from "../rows";
import { SignInAsOwner } from "../SignIn";

/** What anyone but the owner sees of cases. */
export function OwnerOnly({ cases }: { cases: CaseView[] }) {
  const isDemo = usePage().player.demo.value;
  const { wall } = useTime();
  const rows = cases.map((item) => {
    const { opens: _, ...row } = caseRow(item, wall);
    return row;
  });
  if (isPast.value) {
    return (
      <>
        <Rows rows={rows} />
        <p class="note">Go back to now to read this case or settle it.</p>
      </>
    );
  }
  return (
    <>
      <Rows rows={rows} />
      <p class="note">
        {isDemo
          ? "In your own village, this is where you read a case and settle it."
          : "What a case is about is for the owner alone."}
      </p>
      {!isDemo && <SignInAsOwner />}
    </>
  );
}
