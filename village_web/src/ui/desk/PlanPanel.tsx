/** A case's plan, and the owner's review of it. */
import { useEffect, useRef, useState } from "preact/hooks";
import type { Case, Decision, PlanReview } from "../../wire.gen";
import { PlanChoices } from "./PlanChoices";
import { PlanSheet } from "./PlanSheet";
import { Problem } from "./Problem";
import { get, post } from "./requests";
import "./plan.css";

interface PlanPanelProps {
  about: Case;
  review: PlanReview;
  /** Has the case and its timeline read again at once. Call it after a write. */
  reload: () => void;
}

function titleOf({ plan, choices, needs_consent }: PlanReview): string {
  if (plan) return choices.includes("approve") ? "Review plan" : "The plan";
  return needs_consent ? "Your consent" : "The agents";
}

function standing({ state, role, stuck, present }: Case, { verdict }: PlanReview): string | null {
  if (stuck) return "Two investigations have found no plan.";
  switch (state) {
    case "triage":
      return "Waiting for the investigator.";
    case "investigating":
      return "The investigator is looking into it.";
    case "executing":
      return role
        ? "The executor is carrying out the plan."
        : "Approved. Waiting for the executor.";
    case "verifying":
      return role ? "The verifier is checking the result." : "Waiting for the verifier.";
    case "paused":
      return "Paused until the agent's model can be reached.";
    case "review":
      return verdict?.result === "fixed" && present ? "Its monitor has not confirmed this." : null;
    default:
      return null;
  }
}

export function PlanPanel({ about, review, reload }: PlanPanelProps) {
  const url = `api/cases/${about.number}/plan`;
  const [typed, setTyped] = useState<string[] | null>(null);
  const [problem, setProblem] = useState<string | null>(null);
  const panel = useRef<HTMLElement>(null);
  // What the owner has typed outlasts a change of the case, but not a change of the questions.
  useEffect(() => setTyped(null), [JSON.stringify(review.plan?.questions)]);
  if (!(review.plan || review.choices.length > 0 || review.is_capped)) return null;

  const { plan, choices } = review;
  const answers = typed ?? review.answers;
  const isToApprove = choices.includes("approve");
  const status = standing(about, review);

  async function decide(decision: Pick<Decision, "choice" | "note" | "consent">) {
    // Each step of the executor makes a new version, and an abort is meant whatever it has done.
    const latest = decision.choice === "abort" ? await get<PlanReview>(url) : null;
    const { version } = latest?.value ?? review;
    const answer = await post(url, { ...decision, version, answers });
    const isTaken = answer.problem === null;
    setProblem(answer.problem);
    if (isTaken) panel.current?.focus(); // The button that had the focus is about to go.
    reload();
    return isTaken;
  }

  const title = titleOf(review);
  return (
    <section class="plan" aria-label={title} tabIndex={-1} ref={panel}>
      <div class="plan-head">
        <h3>{title}</h3>
        {review.risk && !review.verdict && (
          <span class={`plan-stamp ${review.risk}`}>{review.risk} risk</span>
        )}
      </div>
      <p class="plan-status" role="status">
        {status}
      </p>
      {review.is_capped && <p class="plan-caution">The agents have used their tokens for today.</p>}
      {review.is_stale && (
        <p class="plan-caution">The facts have changed since. See that the plan still fits.</p>
      )}
      {review.feedback && <p class="note">You asked: {review.feedback}</p>}
      {plan && (
        <PlanSheet
          plan={plan}
          review={review}
          answers={answers}
          onAnswers={isToApprove ? setTyped : null}
        />
      )}
      <Problem says={problem} />
      <PlanChoices review={review} decide={decide} />
    </section>
  );
}
